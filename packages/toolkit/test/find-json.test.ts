import { expect, test } from "vitest";
import { findJson } from "../src/text/find-json.ts";

test.each([
  ['Use {braces} so:\n```json\n{"a":"}"}\n```', { a: "}" }],
  ['{"a":[1,2,],}', { a: [1, 2] }],
  ["{a: 'b', c: True}", { a: "b", c: true }],
  ['{"a":"tab\there\nand a line"}', { a: "tab\there\nand a line" }],
  ['[{"a":1},{"a":2}] is the list', [{ a: 1 }, { a: 2 }]],
  ['{"a":"\\u00e9 \\/ \\\\n"}', { a: "é / \\n" }],
])("%j is whole", (text, value) => {
  expect(findJson(text)).toMatchObject([{ value, isWhole: true }]);
});

test.each(['{"a":[', '{"a":"cut of', '{"a":"first","a":""}', '{"a":1 /* half read */}'])(
  "%j is found, but is not whole",
  (text) => {
    expect(findJson(text)).toMatchObject([{ isWhole: false }]);
  },
);

test("values come in order, with their places", () => {
  expect(findJson('x {"a":1} y {"b":{"c":2}}')).toMatchObject([
    { start: 2, end: 9 },
    { start: 12, end: 25 },
  ]);
});

test.each(['{"', '{"a":', '[{"a":"', "{a:'", '{"a":"b" "'])("a flood of %j ends", (piece) => {
  expect(findJson(piece.repeat(30_000 / piece.length)).some(({ isWhole }) => isWhole)).toBe(false);
});
