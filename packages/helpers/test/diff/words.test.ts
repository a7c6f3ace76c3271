import { expect, test } from "vitest";
import { changedWords } from "../../src/diff/words.ts";

function marked(old, current) {
  const spans = changedWords(old, current);
  return [
    spans.old.map(({ start, end }) => old.slice(start, end)),
    spans.new.map(({ start, end }) => current.slice(start, end)),
  ];
}

test("only the words that differ are marked", () => {
  expect(marked("const total = sum(prices);", "const total = sum(café, 2);")).toEqual([
    ["prices"],
    ["café, 2"],
  ]);
});

test("a change of indentation is marked", () => {
  expect(marked("  go();", "\tgo();")).toEqual([["  "], ["\t"]]);
});

test("unrelated lines and enormous lines get no marks", () => {
  expect(marked("import fs from 'fs';", "while (queue.length) drain();")).toEqual([[], []]);
  expect(marked(`${"a ".repeat(100_000)}b`, `${"a ".repeat(100_000)}c`)).toEqual([[], []]);
});
