import type * as z from "zod";
import { LIMITS } from "../config/limits.ts";
import { HttpError } from "./access.ts";

/** One thing that the page can ask for, as JSON in and JSON out. */
export interface Route<Body = unknown, Reply = unknown> {
  schema: z.ZodType<unknown, Body>;
  maxBytes: number;
  run(body: unknown): Promise<Reply>;
}

export function route<Body, Checked, Reply>(
  schema: z.ZodType<Checked, Body>,
  handle: (body: Checked) => Promise<Reply> | Reply,
  maxBytes = LIMITS.requestBytes,
): Route<Body, Reply> {
  async function run(body: unknown): Promise<Reply> {
    const { data, error } = schema.safeParse(body);
    if (!error) return handle(data);
    const [issue] = error.issues;
    throw new HttpError(400, `The ${issue?.path.join(" ")} is not valid (${issue?.message}).`);
  }
  return { schema, maxBytes, run };
}
