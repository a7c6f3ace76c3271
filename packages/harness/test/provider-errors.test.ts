import { expect, test } from "vitest";
import { adviceFor, withoutJson } from "../src/provider-errors.ts";

test.for([
  [
    '429 {"error":{"type":"rate_limit_error","message":"Slow down"}}',
    "429 Slow down",
    "Wait a minute",
  ],
  [
    '429 {"error":{"code":"insufficient_quota","message":"No funds"}}',
    "429 No funds",
    "the credit",
  ],
  ['API Error: 529 {"error":{"message":"Overloaded"}}', "API Error: 529 Overloaded", "has a fault"],
  [
    '400 {"message":"prompt is too long: 512 tokens over"}',
    "400 prompt is too long: 512 tokens over",
    "larger context",
  ],
  ['401 {"error":"Bad key"} (id 7)', "401 Bad key (id 7)", "`pi` is logged in"],
  ["Connection error.", "Connection error.", "the network"],
  ["no model {x}", "no model {x}", "answers with that model"],
])("%s is told in words, with advice for its cause", ([reason, words, advice]) => {
  expect(withoutJson(reason)).toBe(words);
  expect(adviceFor(reason, "pi")).toContain(advice);
});
