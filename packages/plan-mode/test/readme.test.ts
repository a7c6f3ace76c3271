import { readFileSync } from "node:fs";
import { tableUnder } from "@pugi/testkit/manual";
import { expect, test } from "vitest";
import { optionsSchema, REPOSITORY_KEYS } from "../src/config/options.ts";
import { plugin } from "../src/plugin.ts";
import { setUp } from "./setting.ts";

const README = new URL("../README.md", import.meta.url);
const commands = Object.entries(plugin.commands ?? {});

test("the manual has every command and flag", () => {
  expect(tableUnder(README, "Commands").map(([name, does]) => [name.split(" ")[0], does])).toEqual(
    commands.map(([name, { description }]) => [name, description]),
  );
  const listed = tableUnder(README, "Flags").map(
    ([flag, , meaning]) => `${/--\w+/.exec(flag)?.[0]} ${meaning}`,
  );
  const flags = commands.flatMap(([, command]) => Object.entries(command.flags));
  expect(new Set(listed)).toEqual(
    new Set(flags.map(([name, flag]) => `--${name} ${flag.description}`)),
  );
});

test("the manual has every option, its default, and whether a repository may set it", () => {
  const rows = tableUnder(README, "Options");
  const defaults = Object.fromEntries(rows.map(([name, value]) => [name, JSON.parse(value)]));
  expect(defaults).toEqual(optionsSchema.parse({}));
  expect(rows.filter((row) => row[2] === "yes").map(([name]) => name)).toEqual(REPOSITORY_KEYS);
});

test("the manual's refusal is the real one", { tags: "unix" }, async () => {
  const [, command, output] =
    /\$ plan-mode check "(.*)"\n(.*)/.exec(readFileSync(README, "utf8")) ?? [];
  expect((await setUp().run(["check", command])).text).toBe(output);
});
