import { tableUnder } from "@pugi/testkit/manual";
import { expect, test } from "vitest";
import { OPTION_RULES, optionsSchema } from "../src/config/options.ts";
import { plugin } from "../src/plugin.ts";

const README = new URL("../README.md", import.meta.url);

test("the manual has every command and flag", () => {
  expect(tableUnder(README, "Commands").map(([name]) => name)).toEqual(
    Object.keys(plugin.commands),
  );
  expect(
    tableUnder(README, "Flags").map(([flag, meaning]) => [flag.split(" ")[0], meaning]),
  ).toEqual(
    Object.entries(plugin.main.flags).map(([name, { description }]) => [`--${name}`, description]),
  );
});

test("the manual has every option, its default, and whether a repository may set it", () => {
  const rows = tableUnder(README, "Options");
  const defaults = optionsSchema.parse({});
  expect(rows.map(([name]) => name)).toEqual(Object.keys(optionsSchema.shape));
  expect(rows.filter((row) => row[2] === "yes").map(([name]) => name)).toEqual(
    OPTION_RULES.repositoryKeys,
  );
  for (const [name, value] of rows.filter((row) => row[1] !== "")) {
    expect(JSON.parse(value)).toEqual(defaults[name]);
  }
});
