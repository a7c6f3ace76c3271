import * as z from "zod";

/** A tool that a model can call. */
export interface Tool<Context = { signal: AbortSignal }> {
  description: string;
  /** A JSON Schema for an object. Not every host checks it, so `run` validates its input. */
  parameters: { type: "object"; properties: Record<string, object>; required?: string[] };
  /** The text goes back to the model; a thrown error becomes a failed tool call. */
  run(input: unknown, context: Context): Promise<string>;
}

/** A tool whose parameters and validation both come from one schema. */
export function tool<Input, Context = { signal: AbortSignal }>(
  description: string,
  schema: z.ZodType<Input>,
  run: (input: Input, context: Context) => Promise<string> | string,
): Tool<Context> {
  const { properties, required } = z.toJSONSchema(schema, { io: "input" }) as Tool["parameters"];
  return {
    description,
    parameters: { type: "object", properties, required },
    async run(input, context) {
      const { data, error } = schema.safeParse(withoutNulls(input));
      if (error) throw new Error(z.prettifyError(error));
      return run(data, context);
    },
  };
}

/** Some models give `null` for each parameter that they mean to leave out. */
function withoutNulls(input: unknown): unknown {
  if (typeof input !== "object" || input === null) return input;
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
}
