import * as fc from "fast-check";
import { expect, test } from "vitest";
import { stripStyles } from "../../src/terminal/row.ts";
import { TextField } from "../../src/terminal/text-field.ts";
import { graphemes, widthOf } from "../../src/terminal/width.ts";

function press(field, keys) {
  return keys.map((key) => {
    return field.handle({ type: "key", key, text: graphemes(key).length === 1 ? key : undefined });
  });
}

test.each([
  ["a👨‍👩‍👧", ["backspace"], "a"],
  ["ae\u0301", ["left", "x"], "axe\u0301"],
  ["one two ", ["ctrl+w"], "one "],
  ["one two", ["home", "alt+d", "delete"], "two"],
  ["one\ntwo", ["left", "ctrl+u"], "one\no"],
  ["one\ntwo", ["up", "home", "right", "ctrl+k"], "o\ntwo"],
  ["a\nlong", ["up", "x", "down", "y"], "ax\nloyng"],
  ["a", ["home", "backspace", "up", "alt+enter"], "\na"],
])("%j after %j", (text, keys, expected) => {
  const field = new TextField({ text, multiline: true });
  press(field, keys);
  expect(field.text).toBe(expected);
});

test("a single line takes no line break, and leaves other keys to its screen", () => {
  const field = new TextField();
  field.handle({ type: "paste", text: "a\nb" });
  expect(press(field, ["enter", "escape", "tab", "up", "ctrl+j"])).not.toContain(true);
  expect(field.text).toBe("a b");
});

test("pasted controls are kept, and drawn as stand-ins", () => {
  const field = new TextField({ text: "\x1b[31m" });
  expect([field.text, stripStyles(field.render(20)[0])]).toEqual(["\x1b[31m", "␛[31m "]);
});

test("the cursor is always in view, in rows that fit", async () => {
  const keys = [
    "a",
    "日",
    " ",
    "\t",
    "alt+enter",
    "left",
    "right",
    "up",
    "down",
    "home",
    "backspace",
    "ctrl+w",
  ];
  const session = fc.array(fc.constantFrom(...keys), { maxLength: 60, size: "max" });
  const property = fc.property(
    session,
    fc.boolean(),
    fc.integer({ min: 4, max: 9 }),
    (pressed, multiline, width) => {
      const field = new TextField({ multiline });
      press(field, pressed);
      const rows = field.render(width, 2);
      expect(rows.length).toBeLessThanOrEqual(2);
      expect(Math.max(...rows.map(widthOf))).toBeLessThanOrEqual(width);
      expect(rows.join("\n")).toMatch(/\x1b\[7m[^\x1b]/);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 500 });
});
