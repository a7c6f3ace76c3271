import { expect, test } from "vitest";
import { CLEAN, finding } from "../replies.ts";
import { editedRepository, gate, model, run } from "../scene.ts";

const LOCAL = ["--reviewers", "claude", "--model", "claude=gateway:local"];

function withLines(count) {
  const repo = editedRepository();
  const lines = Array.from({ length: count }, (_, line) => `export const v${line} = f(${line});\n`);
  repo.write({ "big.ts": lines.join("") });
  return repo;
}

const reading =
  (input, text = CLEAN) =>
  () => ({ text, usage: { input, output: 5 } });

test.each([
  ["far fewer tokens than were sent", 3000, 5000],
  ["a round number of tokens that is a little too few", 400, 4096],
])("a reply that reports %s is no review, and is not cached", async (_, lines, tokens) => {
  const repo = withLines(lines);
  model.play(reading(tokens));
  const { verdict, gaps } = await gate(repo, LOCAL);
  expect([verdict, gaps]).toEqual([
    "INCOMPLETE",
    [expect.stringContaining("OLLAMA_CONTEXT_LENGTH")],
  ]);

  model.play(() => CLEAN);
  expect([(await gate(repo, LOCAL)).verdict, model.requests.length]).toEqual(["PASS", 1]);
});

test("what it found in the part that it read still counts", async () => {
  model.play(reading(5000, finding("P0")));
  expect((await gate(withLines(3000), LOCAL)).verdict).toBe("BLOCK");
});

test("a server that reports no tokens is believed, and so is a low count for long runs of a character", async () => {
  model.play(reading(0));
  expect((await gate(withLines(3000), LOCAL)).verdict).toBe("PASS");

  const repo = editedRepository();
  repo.write({ "ruled.md": `${"=".repeat(200)}\n`.repeat(200) });
  model.play(reading(3500));
  expect((await gate(repo, LOCAL)).verdict).toBe("PASS");
});

test.each([
  [[{ id: "local", max_model_len: 12_000 }], {}],
  [[{ id: "other" }, { id: "local", context_length: 12_000 }], {}],
  [[{ id: "model.gguf", meta: { n_ctx: 12_000 } }], {}],
  [undefined, { modelInfo: { "gateway:local": { contextTokens: 12_000 } } }],
])("parts fit the context that %j or %j states", async (listed, options) => {
  model.play(() => CLEAN, listed);
  expect((await gate(withLines(3000), LOCAL, options)).verdict).toBe("PASS");
  expect(
    model.requests
      .map(({ user }) => user)
      .join("")
      .match(/export const/g),
  ).toHaveLength(3000);
  expect(Math.max(...model.requests.map(({ raw }) => raw.length / 3))).toBeLessThan(12_000);
});

test("a small context splits the parts of its own seat alone", async () => {
  model.play(() => CLEAN, [{ id: "local", max_model_len: 12_000 }]);
  await gate(withLines(3000), ["--reviewers", "claude,gemini", "--model", "claude=gateway:local"]);
  expect(model.requests.filter(({ api }) => api === "gemini")).toHaveLength(1);
});

test("a change that would need too many parts names the context as the cause", async () => {
  model.play(() => CLEAN, [{ id: "local", max_model_len: 2048 }]);
  const { text, exitCode } = await run(withLines(10_000), LOCAL);
  expect([exitCode, model.requests]).toEqual([3, []]);
  expect(text).toMatch(/2,048 tokens.*OLLAMA_CONTEXT_LENGTH/s);
});
