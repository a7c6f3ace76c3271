import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { CLEAN, httpError } from "../replies.ts";
import { gate, editedRepository, model } from "../scene.ts";
import { SMALL_PARTS, withParts } from "./parts.ts";

const CLAUDE = ["--reviewers", "claude"];

const RETRY_INFO = { "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "3600s" };

test.each([
  [
    "claude",
    { status: 429, headers: { "retry-after": new Date(Date.now() + 3.6e6).toUTCString() } },
  ],
  [
    "gemini",
    {
      status: 429,
      body: {
        error: { code: 429, status: "RESOURCE_EXHAUSTED", message: "Quota", details: [RETRY_INFO] },
      },
    },
  ],
])(
  "the wait that %s gives is read, and one past the deadline is not sat out",
  async (seat, reply) => {
    model.play(() => reply);
    const { gaps } = await gate(editedRepository(), ["--reviewers", seat]);
    expect([gaps, model.requests.length]).toEqual([[expect.stringMatching(/wait of 3\d{3} s/)], 1]);
  },
);

const OVERLOADED = `event: error\ndata: {"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}\n\n`;

test.each([
  [httpError(429), 6],
  [httpError(529), 4],
  [{ status: 200, headers: { "content-type": "text/event-stream" }, body: OVERLOADED }, 2],
])("%j is sat out %i times, and the same request is sent again", async (reply, times) => {
  model.play(() => (model.requests.length <= times ? reply : CLEAN));
  expect((await gate(editedRepository(), CLAUDE)).verdict).toBe("PASS");
  expect(new Set(model.requests.map(({ raw }) => raw)).size).toBe(1);
});

test("a server that stays busy meets the deadline, and is named as the cause", async () => {
  model.play(() => httpError(429, "Slow down"));
  const { reviewers, gaps } = await gate(editedRepository(), CLAUDE, { timeoutSeconds: 2 });
  expect(reviewers[0].problem).toMatch(/within 2 s.*busy: HTTP 429 \(Slow down\)/);
  expect(gaps).toEqual([expect.stringContaining("Run again")]);
});

test("seats on one destination share its limit", async () => {
  let running = 0;
  let most = 0;
  model.play(async () => {
    most = Math.max(most, ++running);
    await sleep(300);
    running--;
    return CLEAN;
  });
  await gate(withParts(8), ["--reviewers", "claude,lens"], SMALL_PARTS);
  expect(model.requests).toHaveLength(16);
  expect(most).toBeLessThanOrEqual(13);
});

test("time in a server's queue does not count against the deadline", async () => {
  let queue = Promise.resolve();
  model.play(() => (queue = queue.then(() => sleep(150))).then(() => CLEAN));
  const { verdict } = await gate(withParts(20), CLAUDE, { ...SMALL_PARTS, timeoutSeconds: 2 });
  expect([verdict, model.requests.length]).toEqual(["PASS", 20]);
});

test("a refused key is not tried on every part", async () => {
  model.play(() => httpError(401));
  await gate(withParts(30), CLAUDE, SMALL_PARTS);
  expect(model.requests.length).toBeLessThanOrEqual(12);
});

test("a server whose requests share one context is asked one at a time", async () => {
  let running = 0;
  model.play(async () => {
    const isCrowded = ++running > 1;
    await sleep(50);
    running--;
    return isCrowded ? httpError(500, "Context size has been exceeded.") : CLEAN;
  });
  expect((await gate(withParts(6), CLAUDE, SMALL_PARTS)).verdict).toBe("PASS");
});
