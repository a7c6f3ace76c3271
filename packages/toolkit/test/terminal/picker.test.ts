import { TestUi } from "@pugi/testkit/screen";
import { expect, test } from "vitest";

const choices = Array.from({ length: 50 }, (_, value) => {
  return { label: `row ${value}`, detail: value % 2 ? "odd" : "even", value };
});

test("scrolls to keep the choice in view", async () => {
  const ui = new TestUi({ height: 10 });
  const chosen = ui.select("Pick", choices);
  ui.press("up", "end", "pageUp");
  ui.wheel(-3);
  expect(ui.text()).toMatch(/› row 42 {2}even[^]*43\/50/);
  ui.press("enter");
  expect(await chosen).toBe(42);
});

test("filters on label and detail, and takes nothing from an empty list", async () => {
  const ui = new TestUi();
  const chosen = ui.select("Pick", choices);
  ui.type("ODD 3x");
  ui.press("enter");
  expect(ui.text()).toContain("Nothing matches.");
  ui.press("backspace", "down", "enter");
  expect(await chosen).toBe(13);
});

test("a cursor key in the filter keeps the choice", async () => {
  const ui = new TestUi();
  const chosen = ui.select("Pick", choices);
  ui.press("down", "left", "enter");
  expect(await chosen).toBe(1);
});

test("Space starts no filter, and keeps the choice", async () => {
  const ui = new TestUi();
  const chosen = ui.select("Pick", choices);
  ui.press("down", " ");
  expect(ui.text()).not.toContain("Filter");
  ui.press("enter");
  expect(await chosen).toBe(1);
});

test.each(["escape", "ctrl+c"])("%s backs out", async (key) => {
  const ui = new TestUi();
  const chosen = ui.select("Pick", choices);
  ui.press(key);
  expect(await chosen).toBeUndefined();
});

test("untrusted text fits at every size, and a long title leaves room for the list", () => {
  const ui = new TestUi();
  void ui.select(`\x1b[2J${"line\n".repeat(99)}`, [{ label: "日本\n\x1b[31m", value: 1 }]);
  expect(ui.text()).toContain("› 日本␊␛[31m");
  for (let size = 1; size < 30; size++) expect(() => ui.resize(size, size)).not.toThrow();
});

test("a screen that throws closes and rejects", async () => {
  const ui = new TestUi();
  const shown = ui.show(() => ({ render: () => [], handle: () => JSON.parse("{") }));
  ui.press("j");
  await expect(shown).rejects.toThrow(SyntaxError);
  expect(ui.isOpen).toBe(false);
});
