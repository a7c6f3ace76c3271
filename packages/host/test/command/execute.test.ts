import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { runCommand } from "@pugi/testkit/command";
import { writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, test } from "vitest";
import { plugin } from "./sample.ts";

const cwd = scratchFolder();
const run = (line, host = {}) => runCommand(plugin, line.split(" "), { cwd, ...host });

test("parses flags of each kind, and resolves paths from where the user is", async () => {
  writeFiles(cwd, { "c.json": "{}" });
  const { text } = await run(
    "--cwd .. ask -b main --model a --model=b --quick why --config c.json --format json",
  );
  expect(JSON.parse(text)).toEqual({
    flags: { base: "main", model: ["a", "b"], quick: true },
    operands: ["why"],
    format: "json",
    cwd: join(cwd, ".."),
    configFile: join(cwd, "c.json"),
  });
});

test.each([
  ["fine", 0, false, "done"],
  ["blocked", 1, false, "done"],
  ["incomplete", 3, false, "done"],
  ["--version", 0, false, "1.2.3"],
  ["refuse", 3, true, "sample: It failed. Try this."],
  ["--nope", 2, true, "sample: Unknown option '--nope'. See `sample --help`."],
  ["--level mid", 2, true, "takes low, high, not 'mid'"],
  ["--base", 2, true, "argument missing"],
  ["stop now", 2, true, "Unexpected argument 'now'. See `sample stop --help`."],
  ["--cwd missing", 2, true, "missing is not a folder"],
  ["--config missing", 2, true, "missing does not exist. Check the --config path."],
  ["help", 0, false, "Usage: sample [flags]"],
  ["--cwd . help stop", 0, false, "Usage: sample stop [flags]"],
  ["help users", 0, false, "done"],
  ["help stop leaks", 0, false, "done"],
  ["-- help", 0, false, "done"],
])("%s exits with %i", async (line, exitCode, failed, text) => {
  expect(await run(line)).toMatchObject({ exitCode, failed, text: expect.stringContaining(text) });
});

test("an error after a cancel is reported as the cancel", async () => {
  expect((await run("refuse", { signal: AbortSignal.abort() })).text).toBe("sample: Cancelled.");
});

test("help comes from the flag table", async () => {
  const { text } = await run("--help");
  expect(text).toMatch(/Usage: sample \[flags\] \[SCOPE\][^]*ask TEXT +Ask something/);
  expect(text).toMatch(/-b, --base REF +Compare with this\n +--level low\|high/);
  expect(text).toContain("`sample COMMAND --help`");
  expect((await run("stop -h")).text).not.toMatch(/--base|COMMAND/);
});

test("code that an upgrade has removed is explained, with no stack trace", async () => {
  const missing = pathToFileURL(join(cwd, "old-chunk.js")).href;
  const upgraded = { ...plugin, main: { ...plugin.main, run: () => import(missing) } };
  expect((await runCommand(upgraded, [], { cwd })).text).toBe(
    "sample: The plugin's files changed while it was running. Restart your agent.",
  );
});
