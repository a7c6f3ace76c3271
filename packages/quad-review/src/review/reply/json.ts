import { findJson } from "@pugi/toolkit/text/find-json";
import type * as z from "zod";
import { UnusableReply } from "../../models/failure.ts";

/** What kind of reply a question wants. */
export interface ReplyFormat {
  /** Throws `UnusableReply`. `rejected` has the earlier replies to the same question. */
  check(text: string, attempt: { rejected: string[]; isLast: boolean }): void;
  /** Asks for the reply again. */
  reminder: string;
  /** The provider is asked to hold the second reply to this. */
  schema: z.ZodType;
}

const THINKING_START = /^\s*<think(?:ing)?>/;
const THINKING_END = /<\/think(?:ing)?>/;
/** Some servers put the opening tag in the prompt, so that only this one is in the reply. */
const LONE_THINKING_END = /^<\/think>$/m;

/** A reply that holds one JSON object of this shape. Read it with `readJsonReply`. */
export function jsonFormat(schema: z.ZodType): ReplyFormat {
  return {
    check: (text) => void readJsonReply(text, schema),
    reminder: "Answer again with the one JSON object that was asked for, and nothing else.",
    schema,
  };
}

/** The object of this shape in a reply, repaired if need be. Throws `UnusableReply`. */
export function readJsonReply<Value>(reply: string, schema: z.ZodType<Value>): Value {
  const found = findJson(withoutThinking(reply) ?? "");
  if (found.some(({ isWhole }) => !isWhole)) {
    throw new UnusableReply("its JSON is cut off or malformed");
  }
  const values = found.map(({ value }) => schema.safeParse(value)).filter(({ success }) => success);
  const [first] = values;
  if (!first?.success) throw new UnusableReply("it has no JSON of the form that was asked for");
  if (new Set(values.map(({ data }) => JSON.stringify(data))).size > 1) {
    throw new UnusableReply("it gives more than one answer");
  }
  return first.data;
}

/** Open-weight models put their reasoning first. Undefined if nothing comes after it. */
export function withoutThinking(reply: string): string | undefined {
  const isOpened = THINKING_START.test(reply);
  const end = (isOpened ? THINKING_END : LONE_THINKING_END).exec(reply);
  if (!end) return isOpened ? undefined : reply;
  return reply.slice(end.index + end[0].length).trim() || undefined;
}
