import { expect, test } from "vitest";
import { placeFinding } from "../../src/publish/anchors.ts";

const patch = [
  "@@ -1,2 +1,3 @@",
  " one",
  "+two",
  " three",
  "@@ -9,2 +10,1 @@ f()",
  " ten",
  "-last",
];
const files = [{ path: "a.ts", oldPath: "old.ts", patch: patch.join("\n") }];

function place(line, text, more = {}, isSameCommit = true) {
  return placeFinding({ file: "a.ts", line, code: [{ line, text }], ...more }, files, isSameCommit);
}

test.each([
  ["an added line", 2, "two", { oldLine: undefined, newLine: 2 }],
  ["an unchanged line", 3, "three", { oldLine: 2, newLine: 3 }],
  ["a line removed from the end", 11, "last", { oldLine: 10, newLine: undefined }],
])("%s has the numbers that a forge wants", (_, line, text, numbers) => {
  expect(place(line, text).anchor).toEqual({
    path: "a.ts",
    oldPath: "old.ts",
    linesAbove: 0,
    ...numbers,
  });
});

test("a line between the forge's hunks, or in a file that it does not list, has no place", () => {
  expect([place(6, "six"), place(2, "two", { file: "b.ts" })]).toEqual([undefined, undefined]);
});

test("where another commit was reviewed, only the same text has a place", () => {
  expect(place(2, "two", {}, false)).toBeDefined();
  expect(place(2, "edited since", {}, false)).toBeUndefined();
});

test("a suggestion is offered only if one hunk has all of its lines", () => {
  const replacing = (startLine, endLine) => place(2, "two", { suggestion: { startLine, endLine } });
  expect(replacing(1, 3)).toMatchObject({
    fitsSuggestion: true,
    anchor: { newLine: 3, linesAbove: 2 },
  });
  expect(replacing(2, 4)).toMatchObject({
    fitsSuggestion: false,
    anchor: { newLine: 2, linesAbove: 0 },
  });
});
