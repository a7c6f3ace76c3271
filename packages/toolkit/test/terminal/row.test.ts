import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { clip, fit, slice, spread, stripStyles, wrap, wrapWords } from "../../src/terminal/row.ts";
import { palette, RESET, sgr } from "../../src/terminal/style.ts";
import { graphemes, graphemeWidth, quickWidth, widthOf } from "../../src/terminal/width.ts";

const FAMILY = "👨‍👩‍👧";
const CHARACTERS = ["a", "b", " ", "日", "e\u0301", FAMILY, "🇳🇿", "👍🏽", "❤️"];
const red = sgr("31", "39");
const seeded = { seed: 7, numRuns: 400 };

function textOf(parts) {
  return fc
    .array(fc.constantFrom(...parts), { maxLength: 40, size: "max" })
    .map((list) => list.join(""));
}

const anyRow = textOf([
  ...CHARACTERS,
  "\t",
  "\r",
  "\x1b[2J",
  "\u202e",
  "\x1b[31m",
  "\x1b[1m",
  RESET,
]);
const anyWidth = fc.integer({ min: 1, max: 30 });

describe("widthOf", () => {
  test.each([
    ["plain", 5],
    [red("red"), 3],
    ["日本語", 6],
    ["cafe\u0301", 4],
    ["\u1112\u1161\u11ab", 2],
    [FAMILY, 2],
    ["🇳🇿🇳🇿", 4],
    ["1️⃣", 2],
    ["❤", 1],
    ["❤️", 2],
    ["a\u200bb", 2],
    ["a\tb", 5],
    ["\r", 1],
  ])("%j takes %i cells", (text, width) => {
    expect(widthOf(text)).toBe(width);
  });

  test("finds the characters that Intl.Segmenter finds", async () => {
    const segmenter = new Intl.Segmenter();
    const property = fc.property(textOf(CHARACTERS), (text) => {
      expect(graphemes(text)).toEqual(
        Array.from(segmenter.segment(text), ({ segment }) => segment),
      );
    });
    await fc.assert(property, seeded);
  });

  test("the quick path agrees with the tables", () => {
    const characters = Array.from({ length: 0x3000 }, (_, code) => String.fromCharCode(code));
    const narrow = characters.filter((character) => quickWidth(character) === 1);
    expect(narrow).toContain("│");
    expect(narrow.filter((character) => graphemeWidth(character) !== 1)).toEqual([]);
  });

  test("counts tab stops in cells, not in styles or code units", () => {
    expect(clip(`${red("日")}\tx\ty`, 80)).toBe(`${red("日")}  x   y`);
  });
});

describe("cutting", () => {
  test("never splits a character", () => {
    expect(fit("a日本", 4)).toBe("a日 ");
    expect(clip(`a${FAMILY}`, 2)).toBe("a");
    expect(slice("日本語", 1, 4)).toBe(" 本");
  });

  test("adds the ellipsis only to a row that lost something", () => {
    expect(["abc", "abcd"].map((text) => clip(text, 3, "…"))).toEqual(["abc", "ab…"]);
  });

  test("keeps the styles that began to the left, and closes those it cuts", () => {
    expect(slice(red("abcdef"), 2, 2)).toBe(`\x1b[31mcd${RESET}`);
  });

  test("spread keeps its right end", () => {
    expect([spread("left", "9/9", 10), spread("left", "9/9", 7)]).toEqual([
      "left   9/9",
      "le… 9/9",
    ]);
  });

  test("any row fits any width and holds no control", async () => {
    const property = fc.property(
      anyRow,
      anyRow,
      anyWidth,
      fc.nat(20),
      (row, other, width, from) => {
        const exact = [fit(row, width), fit(row, width, "…"), spread(row, other, width)];
        const bounded = [slice(row, from, width), ...wrap(row, width), ...wrapWords(row, width)];
        for (const result of exact) expect(widthOf(result)).toBe(width);
        for (const result of bounded) expect(widthOf(result)).toBeLessThanOrEqual(width);
        expect(stripStyles([...exact, ...bounded].join(""))).not.toMatch(/[\p{Cc}\u202e]/u);
      },
    );
    await fc.assert(property, seeded);
  });
});

describe("wrapping", () => {
  test("loses nothing but the spaces at a break", async () => {
    const property = fc.property(
      textOf(CHARACTERS),
      fc.integer({ min: 2, max: 30 }),
      (text, width) => {
        expect(wrap(text, width).flatMap(graphemes)).toEqual(graphemes(text));
        expect(wrapWords(text, width).join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
      },
    );
    await fc.assert(property, seeded);
  });

  test("breaks prose between words, and keeps indents and empty lines", () => {
    expect(wrapWords("  one two three\n\nunbreakable", 9)).toEqual([
      "  one two",
      "three",
      "",
      "unbreakab",
      "le",
    ]);
  });

  test("carries a style on to the next row", () => {
    expect(wrap(red("abcd"), 2)[1]).toMatch(/^\x1b\[31mcd/);
  });

  test("keeps rows short on a huge line of many styles", () => {
    const rows = wrap(red("ab").repeat(100_000), 80);
    expect(rows).toHaveLength(2500);
    expect(rows.at(-1).length).toBeLessThan(600);
  });
});

describe("styles", () => {
  test("an outer style resumes after an inner one", () => {
    expect(red(`a${sgr("32", "39")("b")}c`)).toBe("\x1b[31ma\x1b[32mb\x1b[39m\x1b[31mc\x1b[39m");
  });

  test("the plain palette has no colour", () => {
    for (const style of Object.values(palette("plain"))) expect(style("x")).not.toMatch(/\[[34]\d/);
  });
});
