import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@pugi/testkit/scratch";
import { afterEach, expect, test, vi } from "vitest";
import { runEditor } from "../../src/terminal/editor.ts";

afterEach(() => vi.unstubAllEnvs());

/** An editor that writes down its arguments, in a folder with a space in its name. */
function recordingEditor() {
  const folder = scratchFolder();
  const script = join(folder, "my editor.cjs");
  writeFileSync(
    script,
    'fs = require("fs"); fs.writeFileSync("args", process.argv.slice(2).join("|"))',
  );
  vi.stubEnv("VISUAL", "");
  return { folder, script, args: () => readFileSync(join(folder, "args"), "utf8") };
}

test("an editor with quotes and flags runs without a shell", async () => {
  const { folder, script, args } = recordingEditor();
  vi.stubEnv("PATH", folder);
  vi.stubEnv("EDITOR", `"${process.execPath}" '${script}' --wait`);
  await runEditor("/a $(b).txt", { line: 3, cwd: folder });
  expect(args()).toBe("--wait|+3|/a $(b).txt");
});

test(
  "a setting with shell syntax is expanded, and the file's name is not",
  { tags: "unix" },
  async () => {
    const { folder, script, args } = recordingEditor();
    vi.stubEnv("SCRIPT", script);
    vi.stubEnv("EDITOR", `"${process.execPath}" "$SCRIPT"`);
    await runEditor("/a $(b).txt", { cwd: folder });
    expect(args()).toBe("/a $(b).txt");
  },
);

test("an editor that is not installed is named", async () => {
  vi.stubEnv("VISUAL", "no-such-editor");
  await expect(runEditor("/a")).rejects.toThrow(
    "no-such-editor could not be run: no-such-editor is not on PATH.",
  );
});
