import { expect, test } from "vitest";
import { composePrompt } from "../src/transcript.ts";

test("a first question goes as it is, unless it looks like a command", () => {
  expect(composePrompt([], "Why?")).toBe("Why?");
  expect(composePrompt([], "/clear")).toBe("The user writes:\n\n/clear");
});

test("a long history keeps every turn and the newest tool results", () => {
  const calls = ["a", "b", "c"].map((letter) => {
    return { name: "read", input: { path: letter }, result: letter.repeat(90_000) };
  });
  const prompt = composePrompt([{ question: "Why?", calls, answer: "So." }], "And?");
  const lines = prompt.split("\n");
  expect(lines.filter((line) => line.startsWith("{")).map((line) => JSON.parse(line))).toEqual([
    { user: "Why?" },
    { tool: "read", input: { path: "a" }, result: null },
    { tool: "read", input: { path: "b" }, result: calls[1].result },
    { tool: "read", input: { path: "c" }, result: calls[2].result },
    { you: "So." },
  ]);
  expect(lines.at(-1)).toBe("And?");
});
