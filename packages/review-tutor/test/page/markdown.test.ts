import * as fc from "fast-check";
import { expect, test } from "vitest";
import { findCitations, namesOf } from "../../src/page/text/citations.ts";
import { parser } from "../../src/page/text/markdown-parser.ts";
import { renderMarkdown } from "../../src/page/text/render-markdown.ts";

const AWKWARD = 'x" onclick="<b>.ts';
const names = namesOf(["src/a.ts", "lib/a.ts", "src/only.ts", "my docs/read me.md", AWKWARD]);

test.for([
  ["see src/a.ts:3.", "src/a.ts", "new", 3, 3],
  ["(./lib/a.ts:L3-L5)", "lib/a.ts", "new", 3, 5],
  ["only.ts:7–9 (old)", "src/only.ts", "old", 7, 9],
  ["in my docs/read me.md:2", "my docs/read me.md", "new", 2, 2],
  ["这在src/a.ts:4里", "src/a.ts", "new", 4, 4],
])("finds the citation in %s", ([text, path, side, start, end]) => {
  expect(findCitations(text, names)).toMatchObject([
    { place: { path, lines: { side, start, end } } },
  ]);
});

test("an ambiguous name, another file and a port are no citations", () => {
  expect(findCitations("a.ts:1, test/only.ts:2, not-only.ts:3 and localhost:80", names)).toEqual(
    [],
  );
});

test("renders Markdown, with citations in prose and in code spans", () => {
  const html = renderMarkdown(
    "**Bold** `src/a.ts:1` lib/a.ts:2 [src/a.ts:3](https://example.com)",
    { parser, names },
  );
  expect(html).toContain("<strong>Bold</strong>");
  expect(html.match(/class="citation"/g)).toHaveLength(2);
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
    /<\/?(p|em|strong|code|pre|ul|li|h\d|blockquote|table|thead|tbody|tr|th|td|hr|br|ol|a)>|<ol start="\d+">|<a href="https?:[^"<]*" title="[^"<]*" target="_blank" rel="noreferrer">|<a class="citation" href="#[^"<]*" data-place="[^"<]*">/g;
  const property = fc.property(fc.array(fragments), (parts) => {
    expect(renderMarkdown(parts.join(""), { parser, names }).replace(harmless, "")).not.toContain(
      "<",
    );
  });
  await fc.assert(property, { seed: 7, numRuns: 1000 });
});
