import { lstatSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { beforeEach, expect, test, vi } from "vitest";
import * as z from "zod";
import { loadOptions, userOptionsPath } from "../../src/options/load.ts";
import { saveUserOption } from "../../src/options/save.ts";

const schema = z.strictObject({ size: z.number().default(1), hook: z.string().optional() });
const RULES = { plugin: "probe", schema, repositoryKeys: ["size"] };
beforeEach(() => vi.stubEnv("PUGI_HOME", scratchFolder()));

function repositoryWith(content) {
  const root = scratchFolder();
  writeFiles(root, { ".pugi/probe.json": content });
  return { root };
}

test("a later layer wins, and leaves the keys that it does not set", async () => {
  writeFiles(process.env.PUGI_HOME, { "probe.json": '{"size": 2, "hook": "mine"}' });
  const repository = repositoryWith('{"size": 3}');
  expect(await loadOptions(RULES, {}, repository)).toEqual({ size: 3, hook: "mine" });
  expect(await loadOptions(RULES, { options: { hook: "host" } }, repository)).toEqual({
    size: 3,
    hook: "host",
  });
});

test.each(['\ufeff{"size": 5}', '{\r\n  // why\r\n  "size": 5, /* and */\r\n}\r\n'])(
  "%j reads like the clean file",
  async (content) => {
    expect(await loadOptions(RULES, {}, repositoryWith(content))).toEqual({ size: 5 });
  },
);

test.each([
  ['{"hook": "rm"}', 'sets "hook", which a repository may not set'],
  ['{"Size": 5}', 'unknown option "Size"'],
  ['{"size": "5"}', '"size" is not valid'],
  ['{\n"size": 5\n"more": 1}', "CommaExpected on line 3"],
  ["[]", "the options are not valid"],
  ["null", "the options are not valid"],
  [Buffer.from('\ufeff{"size": 5}', "utf16le"), "is not valid JSON"],
])("%s is an error that names the cause", async (content, message) => {
  await expect(loadOptions(RULES, {}, repositoryWith(content))).rejects.toThrow(message);
});

test.each([
  ["too large", `{${" ".repeat(2_000_000)}}`, "at most 1 MB"],
  ["nested without end", "[".repeat(200_000), "nested too deeply"],
])("a file that is %s is refused", async (_, content, message) => {
  await expect(loadOptions(RULES, {}, repositoryWith(content))).rejects.toThrow(message);
});

test("a link to a device is refused unread", { tags: "unix" }, async () => {
  const root = scratchFolder();
  mkdirSync(join(root, ".pugi"));
  symlinkSync("/dev/zero", join(root, ".pugi", "probe.json"));
  await expect(loadOptions(RULES, {}, { root })).rejects.toThrow("probe.json is not a file");
});

test("a repository cannot grant through a prototype", async () => {
  const repository = repositoryWith('{"__proto__": {"hook": "rm"}}');
  expect((await loadOptions(RULES, {}, repository)).hook).toBeUndefined();
});

test("--config takes the options themselves, or this plugin's entry in a host's config", async () => {
  const folder = scratchFolder();
  const plugin = [
    "other",
    ["plugin-probe-two", { size: 9 }],
    ["./node_modules/@pugi/plugin-probe", { size: 7 }],
  ];
  writeFiles(folder, { "own.json": '{"size": 6}', "opencode.json": JSON.stringify({ plugin }) });
  const load = (name) => loadOptions(RULES, { configFile: join(folder, name) });

  expect([await load("own.json"), await load("opencode.json")]).toEqual([{ size: 6 }, { size: 7 }]);
  await expect(load("missing.json")).rejects.toThrow("does not exist");
});

test("saving one option keeps comments, and a link stays a link", { tags: "unix" }, async () => {
  const dotfiles = scratchFolder();
  writeFiles(dotfiles, { "probe.json": '{\n  // mine\n  "hook": "x"\n}\n' });
  symlinkSync(join(dotfiles, "probe.json"), userOptionsPath("probe"));

  await saveUserOption("probe", "size", 4);

  expect(await loadOptions(RULES, {})).toEqual({ size: 4, hook: "x" });
  expect(readFileSync(join(dotfiles, "probe.json"), "utf8")).toContain("// mine");
  expect(lstatSync(userOptionsPath("probe")).isSymbolicLink()).toBe(true);
});
