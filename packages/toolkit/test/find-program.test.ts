import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, onTestFinished, test, vi } from "vitest";
import { findProgram, gitProgram } from "../src/find-program.ts";

const FILE = process.platform === "win32" ? "tool.cmd" : "tool";

function folderWithTool() {
  const folder = scratchFolder();
  writeFileSync(join(folder, FILE), "", { mode: 0o755 });
  return folder;
}

test("the first program on PATH is found, and a folder of its name is passed over", () => {
  const [decoy, first, second] = [scratchFolder(), folderWithTool(), folderWithTool()];
  mkdirSync(join(decoy, FILE));
  const PATH = [decoy, first, second].join(delimiter);
  expect(findProgram("tool", { PATH })).toBe(join(first, FILE));
  expect(findProgram(FILE, { PATH })).toBe(join(first, FILE));
  expect(findProgram("other", { PATH })).toBeUndefined();
});

test("a program in the working folder is never taken for one on PATH", () => {
  const [start, folder] = [process.cwd(), folderWithTool()];
  process.chdir(folder);
  onTestFinished(() => process.chdir(start));
  expect(findProgram("tool", { PATH: ["", "."].join(delimiter) })).toBeUndefined();
});

test("a missing git is called missing", () => {
  vi.stubEnv("PATH", scratchFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(gitProgram).toThrow("git is not on PATH");
});
