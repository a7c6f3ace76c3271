import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { clientOf, READER } from "../../review-tutor/test/support.ts";
import { FILE, LESSON, QUESTION } from "./shop.ts";

/** Both rewind and diff-review record turns, in one log. Each moment must be there once. */
export async function expectTurnsCapturedOnce(env: Record<string, string>, turns: number) {
  function moments() {
    return globSync(join(env.PUGI_HOME, "**", "logs", "*.jsonl"))
      .flatMap((path) => readFileSync(path, "utf8").trim().split("\n"))
      .map((line) => JSON.parse(line).moment);
  }
  const expected = Array.from({ length: turns }, () => ["before", "after"]).flat();
  await expect.poll(moments, { timeout: 45_000 }).toEqual(["start", ...expected]);
}

/** Asks the tutor as its page does, and waits for the answer. */
export async function expectTutorToTeach(text: string, choice: object): Promise<void> {
  const [url] = /http:\/\/127\.0\.0\.1:\d+\/#token=[\w&=-]+/.exec(text) ?? [];
  expect(url, text).toBeDefined();
  const { call } = clientOf(url);
  try {
    expect((await call("input")).files).toMatchObject([{ path: FILE }]);
    await call("ask", { question: QUESTION, choice, reader: READER });
    const saved = async () => JSON.stringify(await call("viewModel"));
    await expect.poll(saved, { timeout: 45_000 }).toContain(LESSON);
  } finally {
    await call("quit");
  }
}
