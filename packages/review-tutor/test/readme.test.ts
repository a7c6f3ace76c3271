import { tableUnder } from "@pugi/testkit/manual";
import { expect, test } from "vitest";
import { FLAGS } from "../src/config/flags.ts";
import { optionsSchema } from "../src/config/options.ts";

const README = new URL("../README.md", import.meta.url);

test("the manual has every flag", () => {
  expect(
    tableUnder(README, "Flags").map(([flag, meaning]) => [flag.split(" ")[0], meaning]),
  ).toEqual(Object.entries(FLAGS).map(([name, { description }]) => [`--${name}`, description]));
});

test("the manual has every option and its default", () => {
  const listed = tableUnder(README, "Options").map(([name, value]) => [name, JSON.parse(value)]);
  expect(Object.fromEntries(listed)).toEqual(optionsSchema.parse({}));
});
