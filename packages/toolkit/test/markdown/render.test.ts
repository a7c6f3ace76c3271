import * as fc from "fast-check";
import { expect, test } from "vitest";
import { markdownBlocks, markdownRows } from "../../src/markdown/render.ts";
import { stripStyles } from "../../src/terminal/row.ts";
import { palette } from "../../src/terminal/style.ts";
import { widthOf } from "../../src/terminal/width.ts";

const colors = palette("dark");
const drawn = (markdown, width = 40) =>
  markdownRows(markdown, width, colors)
    .map((row) => stripStyles(row).trimEnd())
    .join("\n");

test.each([
  ["## Goal\n\nOne\ntwo.\n\nThree  \nfour.", "Goal\nOne two.\n\nThree\nfour."],
  ["**a** _b_ ~~c~~ `d_*_` \\*e &amp; Array<T>", "a b c d_*_ *e & Array<T>"],
  ["[docs](http://a.test) <http://b.test>", "docs (http://a.test) http://b.test"],
  ["[a]: http://a.test", "[a]: http://a.test"],
  ["- [ ] one\n- [x] two\n  1. [ ] three\n-", "☐ one\n☑ two\n  1. ☐ three\n•"],
  ["3. a\n3. b\n   ```ts\n   c\n   ```", "3. a\n4. b\n   ▏ c"],
  ["> a\n> > b", "│ a\n│ │ b"],
  ["| a | bb |\n|-|-|\n| `x` | y<br>z |", "a │ bb\n──┼────\nx │ y\n  │ z"],
  ["| a | b |\n|-|-|\n| `x|y` | z |", "a  │ b\n───┼───\n`x|y` | z"],
  ["a\x1b[2J&#x202e; `\x07`\r\n\r\n    \x1b", "a␛[2J<U+202E> ␇\n\n▏ ␛"],
])("draws %j", (markdown, expected) => {
  expect(drawn(markdown)).toBe(expected);
});

test("a wrapped item hangs under its own text", () => {
  expect(drawn("10. one two three four five", 20)).toBe("10. one two three\n    four five");
});

test("a wide table wraps its widest column, and becomes records where that is not enough", () => {
  const table = "| File | Why |\n|-|-|\n| a.ts | it holds the limit for each route |";
  expect(drawn(table, 28).split("\n").slice(2)).toEqual([
    "a.ts │ it holds the limit",
    "     │ for each route",
  ]);
  expect(drawn(table, 18)).toContain("File: a.ts\nWhy: it holds the\nlimit for each");
});

test("each block knows its lines in the source", () => {
  const markdown = "# T\r\n\r\n- a\r\n  b\r\n- c\n\n```\nd\ne\n```\n| f |\n|-|\n| g |";
  const lines = markdownBlocks(markdown, 40, colors).map(({ start, end }) => `${start}-${end}`);
  expect(lines).toEqual(["1-1", "3-4", "5-5", "8-8", "9-9", "11-11", "13-13"]);
});

test.each(["*", "**a ", "> ", "- ", "[", "`", "| a "])("%j can repeat without end", (piece) => {
  const middle = `${piece.repeat(20_000)}x${piece.repeat(20_000)}`;
  expect(drawn(`${middle}\n\nThe end`)).toContain("The end");
});

test("any text fits any width, holds no control, and loses no letter", async () => {
  const marks = ["\n", "\n\n", "# ", "- ", "1. ", "> ", "**", "`", "| ", "\n|-|-|\n", "\t", "\x1b"];
  const pieces = fc.array(fc.constantFrom(...marks, "Q", "Q Q ", "日本", "[ ] "), { size: "+1" });
  await fc.assert(
    fc.property(pieces, fc.integer({ min: 1, max: 50 }), (parts, width) => {
      const markdown = parts.join("");
      const rows = markdownRows(markdown, width, colors);
      expect(rows.filter((row) => widthOf(row) > width)).toEqual([]);
      const text = rows.map(stripStyles).join("");
      expect(text).not.toMatch(/\p{Cc}/u);
      if (width < 3 || markdown.includes("```")) return;
      expect(text.split("Q").length).toBeGreaterThanOrEqual(markdown.split("Q").length);
    }),
    { seed: 18, numRuns: 500 },
  );
});
