import { chmodSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, onTestFinished, test, vi } from "vitest";
import { findSandbox } from "../../src/shell/policy/sandbox.ts";
import { setUp } from "../setting.ts";
import { createProject, openShell } from "./fixture.ts";

function pretendToBe(platform: string) {
  const spy = vi.spyOn(process, "platform", "get").mockReturnValue(platform);
  onTestFinished(() => spy.mockRestore());
}

test("an absolute path may reach the repository through a link", { tags: "unix" }, async () => {
  const { root } = createProject();
  const alias = join(scratchFolder("links"), "project");
  symlinkSync(root, alias);
  const shell = openShell(root);
  expect(await shell(`cat ${alias}/docs/guide.md`)).toBe("How to add.\n");
  for (const path of [".env", "outside/file", "../project/../x"]) {
    expect(await shell(`cat ${alias}/${path}`)).toMatch(/^Refused/);
  }
});

test(
  "on macOS, ls takes no flag that would hide a path as its value",
  { tags: "unix" },
  async () => {
    pretendToBe("darwin");
    vi.resetModules();
    const fresh = await import("./fixture.ts");
    const shell = fresh.openShell(createProject().root);
    expect(await shell("ls -w ..")).toMatch(/^Refused: `-w`/);
    expect(await shell("ls -I ..")).toMatch(/^Refused: `-I`/);
  },
);

test(
  "on macOS, the sandbox starts Xcode's git directly, and is used only if git works in it",
  { tags: "unix" },
  async () => {
    const { root } = createProject();
    const bin = scratchFolder("bin");
    const scripts = {
      xcrun: `echo ${bin}/xcode-git`,
      "xcode-git": "",
      "sandbox-exec": 'shift 4; [ "$1" != git ] && exec "$@"',
    };
    for (const [name, script] of Object.entries(scripts)) {
      writeFiles(bin, { [name]: `#!/bin/sh\n${script}\n` });
      chmodSync(join(bin, name), 0o755);
    }
    const path = process.env.PATH;
    vi.stubEnv("PATH", [bin, "/usr/bin"].join(delimiter));
    onTestFinished(() => void vi.stubEnv("PATH", path));
    pretendToBe("darwin");

    const sandbox = await findSandbox(root, []);
    expect(sandbox?.wrap(["git", "log"], root).slice(-2)).toEqual([`${bin}/xcode-git`, "log"]);
    writeFiles(bin, { "xcode-git": "#!/bin/sh\nexit 1\n" });
    expect(await findSandbox(root, [])).toBeUndefined();
  },
);

test("on Windows, planners work without the shell, and the user is told", async () => {
  const { run, seen, ui } = setUp({ screens: true });
  pretendToBe("win32");
  await run(["--print", "A task"]);
  expect(Object.keys(seen.asked[0].setup.tools)).toEqual(["read", "grep", "find", "ls"]);
  expect((await run(["check", "ls"])).text).toContain("no shell tool on Windows");

  const running = run([]);
  await ui.waitFor("no shell tool on Windows");
  ui.press("q");
  await running;
});
