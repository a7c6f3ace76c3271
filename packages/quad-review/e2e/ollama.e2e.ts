import { startOllama } from "@pugi/testkit/model/ollama";
import { createRepository } from "@pugi/testkit/repository";
import { afterAll, expect, test } from "vitest";
import { CLEAN, finding } from "../test/replies.ts";
import { report } from "./cli.ts";

const LINE = "export const total = subtotal + shipping;";

const ollama = await startOllama({ OLLAMA_CONTEXT_LENGTH: "8192" });
afterAll(() => ollama.close());
// Only `wordy` packs code into as few tokens as a real model does. For the others each byte is one.
await ollama.addModel("clean", CLEAN);
await ollama.addModel("strict", finding("P0"));
await ollama.addModel("wordy", CLEAN, LINE.split(/(?= )/));

const env = { PUGI_API_KEY: "x", PUGI_BASE_URL: ollama.url };
const seat = (id) => ["--reviewers", "claude", "--model", `claude=gateway:${id}`];
const truncations = () => ollama.log().split("truncating input prompt").length - 1;

function withLines(count) {
  const repo = createRepository({ "a.ts": "\n" });
  repo.write({ "a.ts": `${LINE}\n`.repeat(count) });
  return repo;
}

test("a small change passes, and a P0 blocks", async () => {
  expect(await report(withLines(2), seat("clean"), env)).toMatchObject({
    verdict: "PASS",
    exitCode: 0,
  });
  expect((await report(withLines(2), seat("strict"), env)).verdict).toBe("BLOCK");
});

test("a large change is split to fit the server's context, and is read in full", async () => {
  const before = truncations();
  const { verdict, reviewers } = await report(withLines(1200), seat("wordy"), env);
  expect([verdict, truncations()]).toEqual(["PASS", before]);
  expect(reviewers[0].inputTokens).toBeGreaterThan(2 * 8192);
});

test("a change that the server cuts is INCOMPLETE, and the setting is named", async () => {
  const before = truncations();
  const { verdict, gaps, exitCode } = await report(withLines(250), seat("clean"), env);
  expect([verdict, exitCode]).toEqual(["INCOMPLETE", 3]);
  expect(gaps).toEqual([expect.stringContaining("OLLAMA_CONTEXT_LENGTH")]);
  expect(truncations()).toBeGreaterThan(before);
});

test("init seats the server's models, and doctor gives their context", async () => {
  const alone = { ...env, ANTHROPIC_API_KEY: "", GEMINI_API_KEY: "" };
  const { models } = await report(withLines(1), ["init"], alone);
  expect(Object.values(models).flat()).toContain("gateway:wordy:latest");

  const { seats } = await report(withLines(1), ["doctor", "--live", ...seat("clean")], env);
  expect(seats).toMatchObject([{ ready: true, members: [{ contextTokens: 8192 }] }]);
});
