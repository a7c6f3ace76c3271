/** A tool that a model can call. */
export interface Tool<Context = { signal: AbortSignal }> {
  description: string;
  /** A JSON Schema for an object. Not every host checks it, so `run` validates its input. */
  parameters: { type: "object"; properties: Record<string, object>; required?: string[] };
  /** The text goes back to the model; a thrown error becomes a failed tool call. */
  run(input: unknown, context: Context): Promise<string>;
}
