// The programs pass on a provider's error as they got it: a status, and often a JSON body.

import { parseJson } from "@pugi/toolkit/text/json";
import * as z from "zod";

const message = z.object({ message: z.string() }).transform((body) => body.message);
const errorBody = z.union([
  z.object({ error: z.union([message, z.string()]) }).transform((body) => body.error),
  z.object({ detail: z.string() }).transform((body) => body.detail),
  message,
]);

/** The first that matches is given, so the more exact causes come first. */
const ADVICE: [cause: RegExp, next: string][] = [
  [
    /insufficient.quota|credit balance|billing|usage limit|\b402\b/i,
    "Check the plan or the credit of that account, or choose another model.",
  ],
  [
    /\b429\b|rate.?limit|too many requests/i,
    "Wait a minute and try again, or choose another model.",
  ],
  [
    /context.(length|window)|prompt is too long|too many tokens|\b413\b/i,
    "Ask about less at once, or choose a model with a larger context.",
  ],
  [/cut short|did not finish/i, "Try again with a narrower question."],
  [/answer was empty/i, "Try again, or choose another model."],
  [
    /\b5\d\d\b|overloaded|high demand/i,
    "The provider has a fault. Try again in a moment, or choose another model.",
  ],
  [
    /ECONN|ENOTFOUND|ETIMEDOUT|connection|disconnected|fetch failed|unable to connect/i,
    "Check the network and any proxy, then try again.",
  ],
];

export function adviceFor(reason: string, program: string): string {
  const login = `Check that \`${program}\` is logged in and answers with that model, then try again.`;
  if (/\b40[13]\b/.test(reason)) return login;
  return ADVICE.find(([cause]) => cause.test(reason))?.[1] ?? login;
}

/** The reason with an error's JSON body replaced by the message in it. */
export function withoutJson(reason: string): string {
  const [start, end] = [reason.indexOf("{"), reason.lastIndexOf("}") + 1];
  const { data } = errorBody.safeParse(parseJson(reason.slice(start, end)));
  return data === undefined ? reason : reason.slice(0, start) + data + reason.slice(end);
}
