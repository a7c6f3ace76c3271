import { tableUnder } from "@pugi/testkit/manual";
import { expect, test } from "vitest";
import { schema } from "../src/options.ts";
import { plugin } from "../src/plugin.ts";
import { SCOPES } from "../src/scopes/scope.ts";
import { KEYMAP, shownKeys } from "../src/viewer/keymap.ts";

const README = new URL("../README.md", import.meta.url);

test("the manual has every key", () => {
  const bindings = Object.values(KEYMAP).flat();
  expect(tableUnder(README, "Keys")).toEqual(
    bindings.map((binding) => [shownKeys(binding).join(" "), binding.does]),
  );
});

test("the manual has every scope and command", () => {
  expect(tableUnder(README, "Scopes").map(([scope]) => scope.split(" ")[0])).toEqual([
    ...Object.keys(SCOPES),
    "FROM...TO",
  ]);
  expect(tableUnder(README, "Commands")).toEqual(
    Object.entries(plugin.commands).map(([name, { operands = "", description }]) => [
      `${name} ${operands}`.trim(),
      description,
    ]),
  );
});

test("the manual has every option and its default", () => {
  const listed = tableUnder(README, "Options").map(([name, value]) => [name, JSON.parse(value)]);
  expect(Object.fromEntries(listed)).toEqual(schema.parse({}));
});
