import { testHost } from "@pugi/testkit/command";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { complete } from "../../src/command/complete.ts";
import { freeName } from "../../src/command/names.ts";
import { executeSlash, slashWords } from "../../src/command/slash.ts";
import { plugin, slash } from "./sample.ts";

const asking = { ...slash, preset: ["ask"] };

describe("slashWords", () => {
  test.each([
    ["", []],
    ["  a \n b ", ["a", "b"]],
    [`--base "a b" --model='c d' ""`, ["--base", "a b", "--model=c d", ""]],
    [String.raw`"say \"hi\"" C:\dir`, ['say "hi"', String.raw`C:\dir`]],
    ["don't $HOME `id` * ~", ["don't", "$HOME", "`id`", "*", "~"]],
  ])("splits %j", (line, words) => {
    expect(slashWords(plugin, slash, line)).toEqual(words);
  });

  test("gives back any quoted words", async () => {
    const word = fc.string({
      unit: fc.constantFrom("a", " ", "'", '"', "=", "\n", "-", "$", "日"),
    });
    const property = fc.property(fc.array(word), (words) => {
      const line = words.map((text) => `"${text.replaceAll('"', '\\"')}"`).join(" ");
      expect(slashWords(plugin, slash, line)).toEqual(words);
    });
    await fc.assert(property, { seed: 7, numRuns: 500 });
  });

  test("an open quote is a usage error", async () => {
    const result = await executeSlash(plugin, slash, '--base "a b', testHost({ cwd: "." }));
    expect(result).toMatchObject({ exitCode: 2, text: expect.stringContaining("never closed") });
  });

  test.each([
    [`fix the user's "login --quick\n  now`, ["--", `fix the user's "login --quick\n  now`]],
    [`--quick -b "a b" 'tis so`, ["--quick", "-b", "a b", "--", "'tis so"]],
    ["-- --quick is slow", ["--", "--quick is slow"]],
    ["- first\n- second", ["--", "- first\n- second"]],
    ["stop the leak", ["--", "stop the leak"]],
    ["help users log in", ["--", "help users log in"]],
    [`--quick "it's slow"`, ["--quick", "--", "it's slow"]],
    [`"a" is not "b"`, ["--", `"a" is not "b"`]],
  ])("keeps the prose of %j", (line, words) => {
    expect(slashWords(plugin, asking, line)).toEqual(["ask", ...words]);
  });

  test("a prose command still reaches its subcommands", () => {
    const prose = { ...plugin, main: plugin.commands.ask };
    expect(slashWords(prose, slash, "stop")).toEqual(["stop"]);
    expect(slashWords(prose, slash, "stop the leak")).toEqual(["--", "stop the leak"]);
  });
});

test.each([
  [slash, "stop --nope", "See `/typed stop --help`."],
  [asking, "--help", "Usage: /typed [flags] TEXT"],
  [asking, " help ", "Usage: /typed [flags] TEXT"],
  [slash, "help stop", "Usage: /typed stop [flags]"],
])("help names the command as it was typed", async (command, line, text) => {
  const result = await executeSlash(plugin, command, line, testHost({ cwd: "." }), "typed");
  expect(result.text).toContain(text);
});

describe("complete", () => {
  test.each([
    ["st", ["staged", "stop"]],
    ["--quick st", ["--quick staged"]],
    ["staged --l", ["staged --level"]],
    ["--level ", ["--level low", "--level high"]],
    ["--quick --model a --q", []],
    ["--model a --m", ["--model a --model"]],
    ["stop --b", []],
    ["--base st", []],
    ["staged st", []],
    ["staged", []],
    ["", []],
  ])("completes %j", (line, values) => {
    expect(complete(plugin, slash, line).map(({ value }) => value)).toEqual(values);
  });

  test("follows the preset", () => {
    expect(complete(plugin, asking, "st")).toEqual([]);
  });
});

test("freeName takes the first free name, or the one that the options give", () => {
  const named = { names: ["diff", "diff-review"], description: "", nameOption: "command" };
  expect(freeName(named, (name) => name === "diff")).toBe("diff-review");
  expect(freeName(named, () => true)).toBeUndefined();
  expect(freeName(named, () => false, { command: "/look" })).toBe("look");
});
