import * as fc from "fast-check";
import { h } from "preact";
import { renderToString } from "preact-render-to-string";
import { expect, test } from "vitest";
import { fileNamesOf } from "../../src/change/file-names.ts";
import { describeLocation } from "../../src/change/location.ts";
import { parser } from "../../src/page/text/markdown-parser.ts";
import { renderMarkdown } from "../../src/page/text/render-markdown.ts";

const AWKWARD = 'x" onclick="<b>.ts';
const paths = ["src/a.ts", "lib/a.ts", "pkg/__init__.py", "_x/y_.py", "my docs/b.md", AWKWARD];
const names = fileNamesOf(paths.map((path) => ({ path })));
const cite = (place, label) => h("cite", { title: describeLocation(place) }, label);
const htmlOf = (text) =>
  renderToString(h("div", null, renderMarkdown(text, { parser, names, cite })));

test("renders Markdown, with citations in prose and in code spans", () => {
  const html = htmlOf("**Bold** `src/a.ts:1` lib/a.ts:2 [src/a.ts:3](https://example.com)");
  expect(html).toContain("<strong>Bold</strong>");
  expect(html.match(/<cite/g)).toHaveLength(2);
});

test.for([
  ["`src/a.ts:83-88` (old)", "src/a.ts:83-88 (old)", "src/a.ts:83-88 (old)"],
  ["**src/a.ts:3** (old)", "src/a.ts:3 (old)", "src/a.ts:3 (old)"],
  ["`src/a.ts`, line 3", "src/a.ts:3", "src/a.ts, line 3"],
  ["pkg/__init__.py:904", "pkg/__init__.py:904", "pkg/__init__.py:904"],
  ["_x/y_.py:2 and __str__", "_x/y_.py:2", "_x/y_.py:2 and __str__"],
  ["_see src/a.ts:3_", "src/a.ts:3", "see src/a.ts:3"],
  ["[the loop](src/a.ts#L60-L63)", "src/a.ts:60-63", "the loop"],
  ["[a.ts:3](src/a.ts) (old)", "src/a.ts:3 (old)", "a.ts:3 (old)"],
  ["[a.ts](/tmp/work/lib/a.ts:7)", "lib/a.ts:7", "a.ts"],
  ["[docs](my%20docs/b.md)", "my docs/b.md", "docs"],
  ["| a |\n|---|\n| src/a.ts:3 |", "src/a.ts:3", "asrc/a.ts:3"],
])("%j leads to %s", ([text, place, shown]) => {
  const html = htmlOf(text);
  expect(/<cite title="(.*?)"/.exec(html)?.[1]).toBe(place);
  expect(html.replace(/<.*?>/g, "")).toBe(shown);
});

test.for([
  "[gone](nowhere.ts#L1)",
  "It calls handlers[i](request) first.",
  "A vector<std::string> from <t@example.com>",
  "2*3*4 is a*b*c",
  "[1]: src/x.ts",
  "One line\nand another",
])("%j loses no character", (text) => {
  const html = htmlOf(text).replaceAll("<br/>", "\n");
  expect(html.replace(/<.*?>/g, "").replaceAll("&lt;", "<")).toBe(text);
});

test("no input yields a tag, an attribute or an address beyond the harmless ones", async () => {
  const fragments = fc.constantFrom(
    "<script>",
    "<img src=x>",
    "![a](https://example.com/a.png)",
    "[a](javascript:x)",
    "[a](data:text/html,x)",
    '<https://example.com/"x>',
    "[a](https://example.com 't\"')",
    "```",
    '```"><b',
    "`",
    "\n",
    "\n\n",
    "|a|\n|:-:|\n|b|",
    `${AWKWARD}:1`,
    "&lt;",
    "2. ",
    "    ",
    "# ",
    "[r]: //example.com",
    "![r]",
  );
  const harmless =
    /<\/?(p|em|strong|code|pre|ul|li|h\d|blockquote|table|thead|tbody|tr|th|td|hr|br|ol|a|div|cite)\/?>|<div class="table" tabindex="0">|<ol start="\d+">|<a href="https?:[^"<]*" title="[^"<]*" target="_blank" rel="noreferrer">|<cite title="[^"<]*">/g;
  const property = fc.property(fc.array(fragments), (parts) => {
    expect(htmlOf(parts.join("")).replace(harmless, "")).not.toContain("<");
  });
  await fc.assert(property, { seed: 7, numRuns: 1000 });
});
