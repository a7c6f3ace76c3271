import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, expect, test, vi } from "vitest";
import { Limiter } from "../../src/models/limiter.ts";

vi.mock("node:timers/promises", () => {
  // The fake clock does not reach this module's own timers.
  return { setTimeout: (ms) => new Promise((resolve) => setTimeout(resolve, ms)) };
});
afterEach(() => vi.useRealTimers());

/** Each takes the time of a request, and returns how long until one is allowed. */
const SERVERS = {
  "a sliding window": () => {
    const accepted = [];
    return (now) => {
      const wait = (accepted.at(-5) ?? -Infinity) + 2000 - now;
      if (wait <= 0) accepted.push(now);
      return wait;
    };
  },
  "a fixed window": () => {
    const counts = [];
    return (now) => {
      const window = Math.floor(now / 2000);
      counts[window] = (counts[window] ?? 0) + 1;
      return counts[window] > 5 ? 2000 - (now % 2000) : 0;
    };
  },
  "a window that counts refusals": () => {
    const all = [];
    return (now) => (all.push(now), (all.at(-6) ?? -Infinity) + 2000 > now ? 2000 : 0);
  },
};

const cases = Object.keys(SERVERS).flatMap((server) => {
  return [5, 700, 8000].flatMap((replyMs) => [true, false].map((says) => [server, replyMs, says]));
});

test.each(cases)(
  "200 questions get through %s of five in two seconds (%i ms each, wait given: %s)",
  async (server, replyMs, givesWait) => {
    vi.useFakeTimers();
    const waitAt = SERVERS[server]();
    const limiter = new Limiter(32);
    let requests = 0;
    async function send(sentAt) {
      requests++;
      const wait = waitAt(sentAt);
      await sleep(wait > 0 ? 5 : replyMs);
      if (wait <= 0) limiter.speedUp();
      else limiter.slowDown(sentAt, "busy", givesWait ? Math.ceil(wait / 1000) * 1000 : undefined);
      return wait <= 0;
    }
    async function question(signal) {
      if (!(await limiter.runRequest(signal, send))) await question(signal);
    }
    const all = Array.from({ length: 200 }, () => {
      const { signal } = new AbortController();
      return limiter.runQuestion(signal, () => question(signal));
    });
    await vi.runAllTimersAsync();
    await Promise.all(all);
    expect(requests).toBeLessThanOrEqual(240);
  },
);
