import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { codeBlock, prose, proseLine } from "../../src/report/prose.ts";

const renderer = new MarkdownIt({ html: true });

test("code stays code, and words stay readable in the source", () => {
  const text =
    "`cache_file` is stale since PR#4176, see load_cache.\n```py\nif x:\n    y()\n```\nDone.";
  expect(prose(text)).toBe(
    "`cache_file` is stale since PR#4176, see load_cache.\n\n```py\nif x:\n    y()\n```\n\nDone.",
  );
});

test("a list keeps its items, and a block in it loses only the list's indent", () => {
  expect(prose("1. Check:\n   ```\n   if (a)\n     b();\n   ```\n- Then stop")).toBe(
    "1. Check:\n\n```\nif (a)\n  b();\n```\n\n- Then stop",
  );
});

test("a block that is never closed is closed", () => {
  expect(prose("Use:\n```js\nf(`a`)")).toBe("Use:\n\n```js\nf(`a`)\n```");
});

test("an empty block has no line, so that as a suggestion it deletes", () => {
  expect(codeBlock("", "suggestion")).toBe("```suggestion\n```");
});

test("a model cannot offer a commit, draw a diagram or give a link", () => {
  expect(prose("```suggestion\nx\n```\n```mermaid\ny\n```")).toBe("```\nx\n```\n\n```\ny\n```");
  expect(proseLine("See https://a.example/x?y=1, or www.b.example.")).toBe(
    "See `https://a.example/x?y=1`, or `www.b.example`.",
  );
});

test("whatever a model writes renders as text, lists and code alone", async () => {
  const pieces = [
    ["`", "``", "```", "~~~", "\n", "\n\n", "\r", " ", "    ", "\t", "\\", "a", "_", "*", "# "],
    ["- ", "-", "1. ", "> ", "=", "|", ":", "<b>", "<!--", "![a](b)", "[a]: b", "&#64;"],
    ["@team", "/merge", "http://a.example", "suggestion"],
  ].flat();
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 16 }).map((all) => all.join(""));
  const property = fc.property(texts, (text) => {
    const markdown = `${prose(text)}\n\n${proseLine(`. ${text}`)}\n\nEND`;
    const html = renderer.render(markdown);
    expect(html).toMatch(/<p>END<\/p>\n$/);
    expect(html).not.toMatch(/<(?!\/?(?:p|ul|ol|li|pre|code)\b)|language-suggestion/);
    expect(html.replace(/<code[^]*?<\/code>/g, "")).not.toMatch(/(?<!\w)@team|\bhttp:\/\/a/);
    expect(markdown).not.toMatch(/^\/merge/m);
  });
  await fc.assert(property, { seed: 1, numRuns: 3000 });
});
