import { expect, test } from "vitest";
import { redact } from "../../src/process/redact.ts";

test.each([
  ["bad plain-words-secret", "bad [redacted]"],
  ["Authorization: Bearer abc.def-ghi", "Authorization: Bearer [redacted]"],
  ["Incorrect API key provided: hunter2hunter2", "Incorrect API key provided: [redacted]"],
  ['{"api_key": "hunter2hunter2"}', '{"api_key": "[redacted]"}'],
  ["GET /v1?key=hunter2hunter2&alt=sse", "GET /v1?key=[redacted]&alt=sse"],
  ["via http://me:pass@proxy.test", "via http://[redacted]@proxy.test"],
  ["wrong sk-ant-api03-abcdef", "wrong [redacted]"],
  [`wrong ${"a1".repeat(20)}`, "wrong [redacted]"],
  ["401 on qwen/qwen3-coder-30b-a3b-instruct", "401 on qwen/qwen3-coder-30b-a3b-instruct"],
])("%s", (text, expected) => {
  expect(redact(text, { MY_TOKEN: "plain-words-secret", SHORT_KEY: "on" })).toBe(expected);
});
