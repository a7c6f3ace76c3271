import { expect, test } from "vitest";
import { count, truncate } from "../../src/text/format.ts";
import { escapeMarkdown, fenced, inlineCode } from "../../src/text/markdown.ts";
import { printable, printableLine } from "../../src/text/printable.ts";

test("control characters get visible stand-ins", () => {
  expect(printable("a\x1b[2J\r\u202e\x9b\t\n日")).toBe("a␛[2J␍<U+202E><U+009B>\t\n日");
  expect(printableLine("a\tb\nc")).toBe("a␉b␊c");
});

test("untrusted text opens nothing in Markdown", () => {
  expect(escapeMarkdown("![x](y) <b>\n# `z` @team")).toBe(
    "!\\[x\\](y) \\<b\\> \\# \\`z\\` @\u2060team",
  );
  expect(inlineCode("a`b")).toBe("`` a`b ``");
  expect(fenced("````\nx")).toBe("`````\n````\nx\n`````");
});

test("counts read naturally", () => {
  expect([count(1, "file"), count(1_234_567, "match", "matches")]).toEqual([
    "1 file",
    "1,234,567 matches",
  ]);
});

test("truncated text fits its length, marker included, and keeps whole characters", () => {
  expect(truncate("abcd", 4)).toBe("abcd");
  expect(truncate("abcde", 4)).toBe("abc…");
  expect(truncate("ab😀de", 4)).toBe("ab…");
  expect(truncate("abcdefghij", 8, " [cut]")).toBe("ab [cut]");
});
