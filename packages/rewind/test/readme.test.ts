import { readFileSync } from "node:fs";
import { tableUnder } from "@pugi/testkit/manual";
import { expect, test } from "vitest";
import { OPTION_RULES } from "../src/config/options.ts";
import { LIMITS, MEBIBYTE } from "../src/helpers/snapshot/base/limits.ts";
import { plugin } from "../src/plugin.ts";

const README = new URL("../README.md", import.meta.url);
const commands = Object.entries(plugin.commands ?? {});

test("the manual has every command and flag", () => {
  expect(tableUnder(README, "Commands")).toEqual(
    commands.map(([name, { operands = "", description }]) => [
      `${name} ${operands}`.trim(),
      description,
    ]),
  );
  const documented = tableUnder(README, "Flags").flatMap(([flag, names, meaning]) => {
    return names.split(", ").map((name) => `${name} ${flag.split(/[ ,]/)[0]} ${meaning}`);
  });
  const real = commands.flatMap(([name, { flags }]) => {
    return Object.entries(flags).map(
      ([flag, { description }]) => `${name} --${flag} ${description}`,
    );
  });
  expect(documented.sort()).toEqual(real.sort());
});

test("the manual has every option and limit", () => {
  const { schema, repositoryKeys } = OPTION_RULES;
  expect(tableUnder(README, "Options").map((row) => row.slice(0, 3))).toEqual(
    Object.entries(schema.parse({})).map(([name, value]) => {
      return [name, JSON.stringify(value), repositoryKeys.includes(name) ? "yes" : "no"];
    }),
  );
  const manual = readFileSync(README, "utf8");
  expect(manual).toContain(`over ${LIMITS.untrackedFileBytes / MEBIBYTE} MiB`);
  expect(manual).toContain(
    `over ${LIMITS.ignoredFileBytes / MEBIBYTE} MiB, or past ${LIMITS.ignoredFolderBytes / MEBIBYTE} MiB`,
  );
  expect(manual).toContain(`| ${LIMITS.nestedFiles.toLocaleString("en")} tracked`);
  expect(manual).toContain(`| ${LIMITS.untrackedTotalBytes / MEBIBYTE} MiB`);
});
