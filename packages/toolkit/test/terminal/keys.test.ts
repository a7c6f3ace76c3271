import * as fc from "fast-check";
import { expect, test } from "vitest";
import { decodeInput, isUnfinished } from "../../src/terminal/keys.ts";

const NAMED = [
  ["\r", "enter"],
  ["\n", "ctrl+j"],
  ["\t", "tab"],
  ["\x7f", "backspace"],
  ["\x03", "ctrl+c"],
  ["\x1bb", "alt+b"],
  ["\x1b\r", "alt+enter"],
  ["\x1b[A", "up"],
  ["\x1bOB", "down"],
  ["\x1b[1;5C", "ctrl+right"],
  ["\x1b[Z", "shift+tab"],
  ["\x1b[3~", "delete"],
  ["\x1b[6~", "pageDown"],
  ["\x1b[27;2;13~", "shift+enter"],
  ["\x1b[27u", "escape"],
  ["\x1b[100;5u", "ctrl+d"],
  ["\x1b[100;133u", "ctrl+d"],
  ["\x1b[1089::99;5u", "ctrl+c"],
  ["\x1b[57414u", "enter"],
];
const TYPED = [
  ["j", "j"],
  ["é", "é"],
  ["😀", "😀"],
  ["\x1b[106u", "j"],
  ["\x1b[106;1:2u", "j"],
  ["\x1b[122:90;2u", "Z"],
  ["\x1b[59:58;2u", ":"],
  ["\x1b[57400u", "1"],
];
const IGNORED = [
  "\x1b[106;1:3u",
  "\x1b[57441;2u",
  "\x1b[<0;3;4m",
  "\x1b[<2;3;4M",
  "\x1b[I",
  "\x1b]11;rgb:00/00/00\x07",
];

test.each([...NAMED, ["\x1b", "escape"]])("%j is %s", (raw, key) => {
  expect(decodeInput(raw)).toEqual([{ type: "key", key }]);
});

test.each(TYPED)("%j types %s", (raw, text) => {
  expect(decodeInput(raw)).toEqual([{ type: "key", key: text, text }]);
});

test.each(IGNORED)("%j is no input", (raw) => {
  expect(decodeInput(raw)).toEqual([]);
});

test("a press of the left button is a click, counted from 0", () => {
  expect(decodeInput("\x1b[<0;3;4M")).toEqual([{ type: "click", row: 3, column: 2 }]);
});

test("a paste is one input, whatever it holds", () => {
  expect(decodeInput("\x1b[200~:q\r\x1b[A\r\n\x1b[201~")).toEqual([
    { type: "paste", text: ":q\n\x1b[A\n" },
  ]);
});

test("the wheel scrolls both ways", () => {
  expect(decodeInput("\x1b[<64;1;1M\x1b[<65;1;1M").map((input) => input.rows)).toEqual([-3, 3]);
});

test("a read that ends inside a sequence waits, and a lone Esc does not", () => {
  const reads = ["\x1b[200~half", "\x1b[1;", "\x1b]11;rgb:ff", "\x1b", "\x1b[A"];
  expect(reads.map(isUnfinished)).toEqual([true, true, true, false, false]);
});

test("sequences that arrive together read as they do alone", async () => {
  const sequences = [...[...NAMED, ...TYPED].map(([raw]) => raw), ...IGNORED];
  const property = fc.property(fc.array(fc.constantFrom(...sequences)), (list) => {
    expect(decodeInput(list.join(""))).toEqual(list.flatMap(decodeInput));
  });
  await fc.assert(property, { seed: 7, numRuns: 300 });
});

test("no noise gives a typed control character", async () => {
  const noise = fc.array(
    fc.constantFrom("\x1b", "\x1b[", ";", ":", "0", "27", "9999999", "u", "~", "\x9b"),
  );
  const property = fc.property(noise, (parts) => {
    for (const input of decodeInput(parts.join(""))) {
      expect(input.text ?? "").not.toMatch(/\p{Cc}/u);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 1000 });
});
