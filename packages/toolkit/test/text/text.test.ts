import { expect, test } from "vitest";
import { count, truncate } from "../../src/text/format.ts";
import { escapeMarkdown, fenced, inlineCode } from "../../src/text/markdown.ts";
import { printable, printableLine, revealInvisible } from "../../src/text/printable.ts";

test("control characters get visible stand-ins", () => {
  expect(printable("a\x1b[2J\r\u202e\x9b\t\n日")).toBe("a␛[2J␍<U+202E><U+009B>\t\n日");
  expect(printableLine("a\tb\nc")).toBe("a␉b␊c");
});

test("characters that take no room are spelt out, but for those that emoji and scripts need", () => {
  expect(revealInvisible('\ufeffa\u200d\u3164 = "\u{e0041}\ufe0f"')).toBe(
    '<U+FEFF>a<U+200D><U+3164> = "<U+E0041><U+FE0F>"',
  );
  const spelling = "👩\u200d💻 ❤\ufe0f\u200d🔥 ⚠\ufe0f می\u200cروم";
  expect(revealInvisible(spelling)).toBe(spelling);
  expect(revealInvisible("⚠\ufe0f\ufe0f\u{e0101}")).toBe("⚠\ufe0f<U+FE0F><U+E0101>");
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
