import { expect, test } from "vitest";
import { inTreeOrder } from "../../src/change/files.ts";
import { hunksOf } from "../../src/change/lines.ts";
import { endingOf, piecesOf } from "../../src/page/diff/pieces.ts";
import { rowsOf } from "../../src/page/diff/rows.ts";
import { treeRows } from "../../src/page/frame/tree-rows.ts";

function rows(patch, layout = "unified") {
  return rowsOf({ path: "a.ts", status: "modified", hunks: hunksOf({ patch }) }, layout);
}

const cellsOf = (patch) => rows(patch).map(({ cells }) => cells[0]);

test("split rows pair a removed line with its replacement, below the gap", () => {
  const [gap, ...lines] = rows("@@ -5,2 +5,3 @@\n-a\n+b\n+c\n d\n", "split");
  expect(gap.gap.length).toBe(4);
  expect(lines.map(({ cells }) => cells.map((cell) => cell?.line.text))).toEqual([
    ["a", "b"],
    [undefined, "c"],
    ["d", "d"],
  ]);
});

test("a changed word is marked and keeps its colour", () => {
  const [, added] = cellsOf('@@ -1 +1 @@\n-say("good day")\n+say("good night")\n');
  const lexer = (lines) =>
    lines.map((line) =>
      line.split(/(".*")/).map((text, at) => ({ text, kind: at === 1 ? "string" : "" })),
    );
  const marked = piecesOf(added, lexer).filter(({ isMarked }) => isMarked);
  expect(marked).toEqual([{ isMarked: true, tokens: [{ text: "night", kind: "string" }] }]);
});

test("what the eye would miss is spelt out", () => {
  expect(cellsOf("@@ -1 +1 @@\n-a\r\n+a\n").map(endingOf)).toEqual(["CRLF", "LF"]);
  expect(cellsOf("@@ -1 +1 @@\n-a\n+a\n\\ No newline\n").map(endingOf)).toEqual([
    undefined,
    "No newline at end of file",
  ]);
  const [hiding, long] = cellsOf(`@@ -0,0 +1,2 @@\n+a\u202eb\x1b\n+${"x".repeat(200_000)}\n`);
  expect(piecesOf(hiding)[0].tokens[0].text).toBe("a<U+202E>b␛");
  const lengthOf = (showing) =>
    piecesOf(long, undefined, showing)[0]
      .tokens.map(({ text }) => text)
      .join("").length;
  expect([lengthOf({}), lengthOf({ isWhole: true })]).toEqual([5000, 200_000]);
  expect(piecesOf(cellsOf("@@ -0,0 +1 @@\n+a\u200b\n")[0])[0].tokens[0].text).toBe("a<U+200B>");
});

test("equal lines, which git lists in a rewrite, get a label only if bytes were lost", () => {
  const endings = (text) => cellsOf(`@@ -1 +1 @@\n-${text}\n+${text}\n`).map(endingOf);
  expect(endings("}")).toEqual([undefined, undefined]);
  expect(endings("caf\ufffd")).toEqual(["Not UTF-8", "Not UTF-8"]);
});

test("the tree lists folders first, joins lone folders and hides closed ones", () => {
  const files = inTreeOrder(
    ["a.md", "src/z.ts", "src/x/y/b.ts", "Src/c.ts", "src/a.ts"].map((path) => ({ path })),
  );
  const outline = (closed) =>
    treeRows(files, new Set(closed)).map(({ depth, name }) => "-".repeat(depth) + name);
  expect(outline([])).toEqual(["Src", "-c.ts", "src", "-x/y", "--b.ts", "-a.ts", "-z.ts", "a.md"]);
  expect(outline(["src/"])).toEqual(["Src", "-c.ts", "src", "a.md"]);
  expect(treeRows(files, new Set()).flatMap(({ file }) => file ?? [])).toEqual(files);
});
