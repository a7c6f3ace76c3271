/**
 * Planners have no shell tool on Windows.
 * @module-tag unix
 */

import { openBoundary } from "@pugi/toolkit/reading/boundary";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkScript } from "../../src/shell/check.ts";
import { parseGrant } from "../../src/shell/policy/grants.ts";
import { createProject, readCases } from "./fixture.ts";

const boundary = await openBoundary(createProject().root);
const check = (command: string, grants: string[] = []) =>
  checkScript(command, { root: boundary.root, boundary, grants: grants.map(parseGrant) });

const allowed = readCases("allowed");
const refused = readCases("refused");

test.each(allowed)("allows $command", ({ command }) => {
  expect(check(command)).toMatchObject({ allowed: true });
});

test.each(refused)("refuses $command", ({ command, word }) => {
  expect(check(command)).toMatchObject({
    allowed: false,
    reason: expect.stringContaining(word),
    instead: expect.stringMatching(/\w/),
  });
});

describe("grants", () => {
  test.each([
    ["npx tsc --noEmit", "npx  'tsc' \"--noEmit\" | head", true],
    ["npx tsc --noEmit", "npx tsc --noEmit --outDir x", false],
    ["npx tsc --noEmit", "npx tsc --noEmit; rm f", false],
    ["npx tsc --noEmit", "npx tsc --noEmit > f", false],
    ["npm test ...", "npm test", true],
    ["npm test ...", "timeout 9 npm test -- --run", true],
    ["npm test ...", "npm test-and-publish", false],
    ["npm test ...", "npm test $(rm f)", false],
    ["npm test ...", "NODE_OPTIONS=-r./x npm test", false],
    ["CI=1 npm test", "CI=1 npm test", true],
    ["gh issue view *", "gh issue view 12", true],
    ["gh issue view *", "gh issue view --web", false],
    ["gh issue view *", 'gh issue view "$x"', false],
    ["pytest tests/**", "pytest tests/../../x.py", false],
  ])("%s against %s", (grant, command, isAllowed) => {
    expect(check(command, [grant]).allowed).toBe(isAllowed);
  });

  test("a decision names the grants that it needed", () => {
    expect(check("ls | npm test", ["npm test", "ls"])).toMatchObject({ grants: ["npm test"] });
  });

  test.each(["", "...", "* ...", "a; b", "a | b", "a $x", "a > f"])("%j is no grant", (grant) => {
    expect(() => parseGrant(grant)).toThrow(/plain command|redirect/);
  });
});

test.each([
  ["a long command", `echo ${"a".repeat(20_000)}`, "characters long"],
  ["deep nesting", `${"echo $(".repeat(200)}ls${")".repeat(200)}`, "nested"],
  ["deep groups", `${"( ".repeat(3000)}ls${" )".repeat(3000)}`, "nest"],
  ["a brace bomb", `echo ${"{a,b}".repeat(40)}`, "more than 1000 words"],
  ["a long range", "echo {1..999999999}", "more than 1000 words"],
  ["a doubling variable", `x=aaaa; ${"x=$x$x; ".repeat(60)}`, "1000000 characters"],
  ["nested loops", "for a in {1..999}; do for b in {1..999}; do :; done; done", "5000 commands"],
  ["many braces", `echo ${"{1..999} ".repeat(1500)}`, "20000 words"],
  ["braces in a loop", "for a in {1..999}; do echo {1..999}; done", "20000 words"],
  ["deep paths in a loop", `for a in {1..999}; do ls ${"a/".repeat(1900)}; done`, "characters"],
  ["a long sum", `echo $((${"1+".repeat(5000)}1))`, "500 characters"],
  ["stacked wrappers", `${"/bin/env ".repeat(1500)}ls`, "wraps too many"],
  ["trimming a long value", `x=${"a".repeat(5000)}; echo \${x%a*b}`, "longer than any path"],
  ["a long chain", `${"ls&&".repeat(3000)}ls`, "joins over 200"],
  ["a long pipe", `${"ls|".repeat(3000)}ls`, "joins over 200"],
  ["a NUL", "ls \0", "NUL"],
])("refuses %s by its limit", (_name, command, reason) => {
  expect(check(command)).toMatchObject({ reason: expect.stringContaining(reason) });
});

test.each(["[]", "[^]", "[a]", "\\", "[[:a:]"])("an open pattern of many %s is judged", (unit) => {
  expect(check(`awk '/${unit.repeat(2000)} system()'`).allowed).toBe(false);
  expect(check(`sed 's/${unit.repeat(2000)}'`).allowed).toBe(false);
});

describe("generated commands", () => {
  const settings = { seed: 8, numRuns: 600 };
  const commandOf = (cases: typeof allowed) =>
    fc.constantFrom(...cases.map(({ command }) => command).filter((each) => !/#|<</.test(each)));

  test("a refused command is refused wherever it is put", async () => {
    const wrappers = [
      (inner: string, other: string) => `(${other}) && { ${inner}\n}`,
      (inner: string, other: string) => `(${other}) | (${inner}\n)`,
      (inner: string) => `echo "$( ${inner}\n)"`,
      (inner: string) => `cat <( ${inner}\n)`,
      (inner: string) => `if false; then ${inner}\nfi`,
      (inner: string) => `for each in a; do ${inner}\ndone 2>/dev/null`,
    ];
    const layers = fc.array(fc.tuple(fc.constantFrom(...wrappers), commandOf(allowed)), {
      maxLength: 4,
    });
    const wellFormed = refused.filter(({ word }) => word !== "not valid");
    await fc.assert(
      fc.property(commandOf(wellFormed), layers, (command, around) => {
        const script = around.reduce((inner, [wrap, other]) => wrap(inner, other), command);
        expect(check(script).allowed).toBe(false);
      }),
      settings,
    );
  });

  test("a damaged command gets a decision, never a crash", async () => {
    const noise = fc.constantFrom(
      ...Array.from("'\"`\\$(){}[]<>|&;*?~#=!-/ \n\té"),
      "$(",
      "${",
      "''",
    );
    const edits = fc.array(fc.tuple(fc.nat(80), fc.nat(3), noise), { minLength: 1, maxLength: 4 });
    await fc.assert(
      fc.property(commandOf([...allowed, ...refused]), edits, (command, changes) => {
        const damaged = changes.reduce(
          (text, [at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut),
          command,
        );
        expect(check(damaged)).toHaveProperty("allowed");
      }),
      { ...settings, numRuns: 2000 },
    );
  });
});
