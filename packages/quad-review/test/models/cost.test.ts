import { expect, test } from "vitest";
import { costUsd } from "../../src/models/catalog.ts";
import { CLEAN } from "../replies.ts";
import { editedRepository, gate, model, run } from "../scene.ts";
import { SMALL_PARTS, withParts } from "./parts.ts";

const CLAUDE = ["--reviewers", "claude"];
const LOCAL = [...CLAUDE, "--model", "claude=gateway:local"];
/** A dollar for each output token. */
const DEAR = { modelInfo: { "gateway:local": { inputPrice: 0, outputPrice: 1e6 } } };

test.each([
  ["anthropic", "claude-sonnet-5-6", { inputTokens: 1e6, outputTokens: 1e5 }, 3],
  ["openrouter", "anthropic/claude-sonnet-5.6", { inputTokens: 1e6, outputTokens: 0 }, 2],
  [
    "anthropic",
    "claude-sonnet-5-6",
    { inputTokens: 1e6, outputTokens: 0, cacheReadTokens: 1e6 },
    0.1,
  ],
  ["google", "gemini-pro-latest", { inputTokens: 1e5, outputTokens: 0 }, 0.2],
  ["google", "gemini-pro-latest", { inputTokens: 5e5, outputTokens: 1e6 }, 20],
  ["gateway", "qwen3-coder", { inputTokens: 1e6, outputTokens: 0 }, undefined],
  ["gateway", "constructor", { inputTokens: 1e6, outputTokens: 0 }, undefined],
])("%s:%s with %j costs %s", (provider, id, tokens, usd) => {
  expect(costUsd({ provider, id }, tokens, {})).toBe(usd);
});

test("the report counts rejected replies too, and a cached run is free", async () => {
  const repo = editedRepository();
  const usage = { input: 10_000, output: 1000 };
  model.play(() => ({ text: model.requests.length === 1 ? "Looks fine." : CLEAN, usage }));
  expect((await gate(repo, CLAUDE)).cost).toEqual({ usd: 0.06, isPartial: false });
  expect((await run(repo, CLAUDE)).text).toContain("$0.00");
});

test("a model without a price is unknown until the options give one", async () => {
  model.play(() => ({ text: CLEAN, usage: { input: 5000, output: 2 } }));
  expect((await run(editedRepository(), [...LOCAL, "--dry-run"])).text).toContain("unknown");
  expect((await run(editedRepository(), [...LOCAL, "--fresh"])).text).toContain("unknown");
  const { text } = await run(editedRepository(), [...LOCAL, "--fresh", "--max-cost", "5000"], DEAR);
  expect(text).toContain("$2.00");
});

test("an estimate past the limit is refused before any call, unless the answers are cached", async () => {
  const repo = editedRepository();
  const { cost } = await gate(repo, ["--dry-run"]);
  const limit = ["--max-cost", (cost.usd * 0.9).toFixed(6)];
  expect(await run(repo, limit)).toMatchObject({
    exitCode: 3,
    text: expect.stringContaining("--max-cost"),
  });
  expect(model.requests).toEqual([]);

  await gate(repo);
  expect((await gate(repo, ["--max-cost", "0"])).verdict).toBe("PASS");
});

test("a run that reaches the limit asks no more, and running again carries on", async () => {
  const repo = withParts(30);
  model.play(() => ({ text: CLEAN, usage: { input: 5000, output: 2_000_000 } }));
  const { verdict, gaps } = await gate(repo, CLAUDE, SMALL_PARTS);
  const asked = model.requests.length;

  expect([verdict, gaps.at(-1)]).toEqual([
    "INCOMPLETE",
    expect.stringContaining("limit of $10.00"),
  ]);
  expect(asked).toBeLessThanOrEqual(12);
  model.play(() => CLEAN);
  expect((await gate(repo, CLAUDE, SMALL_PARTS)).verdict).toBe("PASS");
  expect(model.requests).toHaveLength(30 - asked);
});

test.each(["ten", "1e3", "1,50", ""])("--max-cost %j is a usage error", async (value) => {
  expect((await run(editedRepository(), ["--max-cost", value])).exitCode).toBe(2);
});
