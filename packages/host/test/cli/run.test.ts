import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { openSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { themeFromAnswer, themeFromEnvironment } from "../../src/cli/theme.ts";

const bin = join(import.meta.dirname, "fixtures", "bin.ts");

function run(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  return { status, stdout, stderr };
}

test("a result goes to stdout and a fault to stderr, each with its exit code", () => {
  expect(run(bin, "blocked")).toEqual({ status: 1, stdout: "done\n", stderr: "" });
  expect(run(bin, "refuse")).toEqual({
    status: 3,
    stdout: "",
    stderr: "sample: It failed. Try this.\n",
  });
});

test("a command that crashes or never finishes is neither done nor blocked", () => {
  expect(run(bin, "crash")).toMatchObject({ status: 3, stderr: expect.stringContaining("Oops") });
  expect(run(bin, "stall").status).toBe(3);
});

test("a result that cannot be written is a fault", { tags: "linux" }, () => {
  const stdio = ["ignore", openSync("/dev/full", "w"), "pipe"];
  const { status, stderr } = spawnSync(process.execPath, [bin], { stdio, encoding: "utf8" });
  expect([status, stderr]).toEqual([3, "sample: ENOSPC: no space left on device, write\n"]);
});

test("Ctrl-C lets a command clean up, even while it has a child", { tags: "unix" }, async () => {
  const child = spawn(process.execPath, [join(import.meta.dirname, "fixtures", "slow-bin.ts")]);
  await once(child.stderr, "data");
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([3, null]);
});

test("an old Node gets a message that names the version needed", () => {
  const pretend = 'Object.defineProperty(process.versions, "node", { value: "20.18.3" })';
  const { status, stderr } = run("--import", `data:text/javascript,${pretend}`, bin);
  expect([status, stderr]).toEqual([3, expect.stringContaining("needs Node 20.19 or later")]);
});

test("the theme comes from the environment, then from the terminal's answer", () => {
  const environments = [{}, { COLORFGBG: "0;15" }, { COLORFGBG: "0;15", NO_COLOR: "1" }];
  expect(environments.map(themeFromEnvironment)).toEqual(["dark", "light", "plain"]);
  const answers = ["\x1b]11;rgb:fdfd/f6f6/e3e3\x07", "\x1b]11;rgb:00/2b/36\x1b\\", "j"];
  expect(answers.map(themeFromAnswer)).toEqual(["light", "dark", undefined]);
});
