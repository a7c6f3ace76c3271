import { createRepository, type TestRepository } from "@pugi/testkit/repository";

const BEFORE = {
  "README.md": "# Gateway\n\nRequests are limited to 100 a minute for each client.\n",
  "src/clock.ts": `export type Clock = { now(): number };
export const systemClock: Clock = { now: () => Date.now() };
`,
  "src/limits/limiter.ts": `import type { Clock } from "../clock";

export interface Decision {
  allowed: boolean;
}

/** Counts requests in fixed windows of one minute. */
export class Limiter {
  private readonly counts = new Map<string, number>();

  constructor(
    private readonly clock: Clock,
    private readonly limit = 100,
  ) {}

  take(client: string): Decision {
    const window = Math.floor(this.clock.now() / 60_000);
    const count = this.counts.get(\`\${client}:\${window}\`) ?? 0;
    this.counts.set(\`\${client}:\${window}\`, count + 1);
    return { allowed: count < this.limit };
  }
}
`,
  "src/server.ts": `import { createServer } from "node:http";
import { systemClock } from "./clock";
import { Limiter } from "./limits/limiter";
import { route } from "./routes";

const limiter = new Limiter(systemClock);

export const server = createServer((request, response) => {
  const client = request.socket.remoteAddress ?? "unknown";
  const decision = limiter.take(client);
  if (!decision.allowed) {
    response.writeHead(503).end();
    return;
  }
  route(request, response);
});

server.keepAliveTimeout = 5_000;
server.listen(8080);
`,
  "src/limits/windows.ts": "export const WINDOW_MS = 60_000;\n",
};

const AFTER = {
  "README.md":
    "# Gateway\n\nRequests are limited to 100 a minute for each client, without bursts.\n",
  "src/limits/bucket.ts": `export interface Bucket {
  tokens: number;
  updated: number;
}

/** Adds the tokens earned since the last request. */
export function refill(bucket: Bucket, now: number, limit: number) {
  const earned = ((now - bucket.updated) / 60_000) * limit;
  return { tokens: Math.min(limit, bucket.tokens + earned), updated: now };
}
`,
  "src/limits/limiter.ts": `import type { Clock } from "../clock";
import { type Bucket, refill } from "./bucket";

export interface Decision {
  allowed: boolean;
  retryAfter?: number;
}

/** Gives each client a bucket that refills over one minute. */
export class Limiter {
  private readonly buckets = new Map<string, Bucket>();

  constructor(
    private readonly clock: Clock,
    private readonly limit = 100,
  ) {}

  take(client: string): Decision {
    const now = this.clock.now();
    const last = this.buckets.get(client) ?? { tokens: this.limit, updated: now };
    const bucket = refill(last, now, this.limit);
    if (bucket.tokens < 1) {
      return { allowed: false, retryAfter: Math.ceil(60 / this.limit) };
    }
    this.buckets.set(client, { ...bucket, tokens: bucket.tokens - 1 });
    return { allowed: true };
  }
}
`,
  "src/server.ts": BEFORE["src/server.ts"].replace(
    "503)",
    '429, { "retry-after": decision.retryAfter })',
  ),
  "src/limits/windows.ts": null,
  "test/limiter.test.ts": `test("refuses the request after the last token", () => {
  const limiter = new Limiter({ now: () => 0 }, 1);
  expect(limiter.take("a").allowed).toBe(true);
  expect(limiter.take("a").allowed).toBe(false);
});
`,
};

/** A repository whose working tree replaces a fixed-window rate limiter with a token bucket. */
export function sampleRepository(): TestRepository {
  const repository = createRepository(BEFORE);
  repository.write(AFTER);
  return repository;
}

export const ANSWER = `Each client now owns a **bucket of tokens** that fills steadily, so a burst can no longer straddle two windows.

1. \`refill\` adds what was earned since the last request (src/limits/bucket.ts:8-9), by the wall clock (src/clock.ts:2).
2. With less than one token left, the request is refused and the server answers 429 (src/server.ts:12).

Nothing is ever removed from \`buckets\`, so memory grows with the number of clients.`;

const TOUR = {
  summary:
    "The gateway's fixed-window counter becomes a **token bucket**, and refusals say when to retry.",
  steps: [
    {
      title: "How a bucket refills",
      path: "src/limits/bucket.ts",
      start: 7,
      end: 10,
      why: "Tokens are earned in proportion to the time that has passed, so no timer is needed.",
      check: "A clock that jumps backwards makes `earned` negative.",
    },
    {
      title: "Spending a token",
      path: "src/limits/limiter.ts",
      start: 19,
      end: 26,
      why: "A request passes only if a whole token is there.",
      check: "Buckets are never evicted.",
    },
    {
      title: "Telling the client",
      path: "src/server.ts",
      start: 12,
      end: 12,
      why: "429 means too many requests; 503 blamed the server.",
      check: "Clients that retry only on 503.",
    },
  ],
};

const QUIZ = {
  questions: [
    {
      prompt: "A client is idle for an hour. How many requests can it then make at once?",
      choices: ["100", "6,000", "1", "60"],
      answer: "100",
      explanation: "The bucket is capped at `limit` (src/limits/bucket.ts:9).",
      path: "src/limits/bucket.ts",
      start: 9,
    },
    {
      prompt: "Why can memory grow without bound?",
      answer: "Buckets are never removed.",
      explanation: "See src/limits/limiter.ts:25.",
    },
  ],
};

/** A scripted tutor for that change, which knows each task by the reply that it asks for. */
export function sampleTutor({ user }: { user: string }) {
  if (user.includes('{"verdict"')) {
    return '{"verdict": "right", "feedback": "Yes: nothing evicts them."}';
  }
  if (user.includes('{"questions"')) return JSON.stringify(QUIZ);
  if (user.includes('{"summary"')) return `\`\`\`json\n${JSON.stringify(TOUR)}\n\`\`\``;
  return { text: ANSWER.split(/(?<=\n)/) };
}
