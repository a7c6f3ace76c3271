import { expect, test } from "vitest";
import { hostFiles } from "../../src/manifests/files.ts";

const main = { description: "Does it", flags: {}, run: async () => ({ status: "ok", text: "" }) };
const bare = {
  name: "sample",
  version: "1.2.3",
  main,
  slashCommands: [{ names: ["diff", "sample"], description: "Sample" }],
};
const nothing = async () => {};

function filesOf(more, config = {}) {
  return hostFiles({ plugin: { ...bare, ...more }, description: "A sample", config });
}

test("a plugin without hooks or tools starts no process in a host", async () => {
  const files = await filesOf({});
  expect(JSON.parse(files["hosts/claude-hooks.json"])).toEqual({ modules: ["./claude-module.js"] });
  expect(Object.keys(JSON.parse(files[".codex-plugin/plugin.json"]))).not.toContain("hooks");
  expect(Object.keys(files).filter((name) => name.startsWith("hosts/codex"))).toEqual([]);
});

test("only the hooks that have work get an event, and Codex gets no modules", async () => {
  const hooks = {
    beforeTool: nothing,
    afterReply: nothing,
    afterNavigate: nothing,
    shutdown: nothing,
  };
  const files = await filesOf({ hooks }, { skipHooks: ["shutdown"], editToolsOnly: true });
  const codex = JSON.parse(files["hosts/codex-hooks.json"]);
  expect(Object.keys(codex)).toEqual(["hooks"]);
  expect(Object.keys(codex.hooks)).toEqual(["PreToolUse", "Stop"]);
  expect(codex.hooks.PreToolUse[0].matcher.split("|")).toEqual(
    expect.arrayContaining(["Edit", "Write", "apply_patch"]),
  );
  expect(JSON.parse(files["hosts/claude-hooks.json"]).hooks).toEqual(codex.hooks);
});

test("a hook that may be idle also runs where there is no POSIX shell", async () => {
  const files = await filesOf({ hooks: { afterReply: nothing } }, { idleHooks: ["afterReply"] });
  const stopOf = (host) => JSON.parse(files[`hosts/${host}-hooks.json`]).hooks.Stop[0].hooks[0];
  const { command, commandWindows } = stopOf("codex");
  expect(commandWindows).toMatch(/^node "[^"]+run\.mjs" --from-host hook$/);
  expect(stopOf("claude").command).toBe(`${command}; ${commandWindows}`);
  expect(files["hosts/hook.sh"]).toContain('plugin="sample"');
});

test("a host's own command names are left to it", async () => {
  const files = await filesOf({});
  expect(files["hosts/claude-module.js"]).toContain('"names":["sample"]');
  expect(files["hosts/opencode.js"]).toContain('const COMMAND = "sample"');
});
