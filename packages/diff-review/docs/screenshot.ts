// Makes viewer.png: the real viewer in tmux, at the second review of a small made-up project.

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { cleanEnvironment } from "@pugi/testkit/environment";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { screenshot } from "@pugi/testkit/screenshot";
import { openTerminal } from "@pugi/testkit/terminal";
import { execaNode } from "execa";

const BIN = join(import.meta.dirname, "..", "src", "bin.ts");
const RETRY = `import { setTimeout as sleep } from "node:timers/promises";

const MAX_ATTEMPTS = 5;

/** Sends a request again for as long as the server is overloaded. */
export async function withRetry(send: () => Promise<Response>): Promise<Response> {
  for (let attempt = 1; ; attempt++) {
    const response = await send();
    if (response.status !== 503 || attempt === MAX_ATTEMPTS) return response;
    await sleep(1000);
  }
}
`;
const ORDERS = `import { withRetry } from "./retry.ts";

export function placeOrder(order: Order): Promise<Response> {
  const body = JSON.stringify(order);
  return withRetry(() => fetch("/orders", { method: "POST", body }));
}
`;

const repository = createRepository({ "src/retry.ts": RETRY, "src/orders.ts": ORDERS });
const place = { cwd: repository.root, env: cleanEnvironment() };
const cli = async (...words: string[]): Promise<string> =>
  (await execaNode(BIN, words, { ...place, extendEnv: false })).stdout;

const id = await cli(
  "comment",
  "src/orders.ts:5",
  "A retried POST could charge the customer twice.",
);
await cli("send");
await cli("reply", id, "Each order now has an idempotency key, which every attempt repeats.");
repository.write({
  "src/orders.ts": ORDERS.replace(
    "  return",
    '  const headers = { "Idempotency-Key": order.id };\n  return',
  ).replace("body })", "headers, body })"),
  "src/retry.ts": RETRY.replace("sleep(1000)", "sleep(250 * 2 ** attempt)"),
  "test/orders.test.ts":
    'test("an order is placed once", async () => {\n  expect(await chargesAfterOutage()).toHaveLength(1);\n});\n',
});

const report = join(scratchFolder("report"), "lint.sarif");
const result = {
  level: "warning",
  message: { text: "chargesAfterOutage is not defined." },
  locations: [
    {
      physicalLocation: {
        artifactLocation: { uri: "test/orders.test.ts" },
        region: { startLine: 2 },
      },
    },
  ],
};
await writeFile(
  report,
  JSON.stringify({ runs: [{ tool: { driver: { name: "ESLint" } }, results: [result] }] }),
);

const terminal = await openTerminal([process.execPath, BIN, "--findings", report], {
  ...place,
  width: 124,
  height: 34,
});
try {
  await terminal.waitFor("viewed");
  await terminal.type("]f10GcAdd jitter, or every client comes back at the same moment.");
  await terminal.press("Enter");
  await terminal.waitFor(":w send");
  await screenshot(await terminal.styled(), join(import.meta.dirname, "viewer.png"));
} finally {
  await terminal.close();
}
