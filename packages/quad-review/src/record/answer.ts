import * as z from "zod";

const tokensSchema = z.object({ inputTokens: z.number(), outputTokens: z.number() });

export const lookupSchema = z.object({
  tool: z.string(),
  input: z.unknown(),
  /** Stands for what the tool returned. */
  digest: z.string(),
});

/** How one model answered one question. */
export const answerSchema = z.object({
  reply: z
    .object({
      text: z.string(),
      /** The model that answered, as the provider names it. */
      model: z.string(),
      usage: tokensSchema,
    })
    .optional(),
  error: z.string().optional(),
  /** What to change. Absent when trying again can help. */
  advice: z.string().optional(),
  cached: z.boolean(),
  /** Replies that could not be used, as they came. */
  rejected: z.array(z.string()),
  lookups: z.array(lookupSchema).optional(),
  /** The server refused tools, so the model had the request alone. */
  toolsRefused: z.boolean().optional(),
  /** How long the reply took, once it was its turn. */
  seconds: z.number().optional(),
  /** Of every attempt. */
  usage: tokensSchema.optional(),
  /** Absent where the price is not known. */
  costUsd: z.number().optional(),
});

export type Answer = z.output<typeof answerSchema>;
export type Lookup = z.output<typeof lookupSchema>;
