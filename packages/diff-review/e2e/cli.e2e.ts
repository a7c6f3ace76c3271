import { cleanEnvironment } from "@pugi/testkit/environment";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { onSmallDisks } from "@pugi/testkit/small-disks";
import { systemProgram } from "@pugi/testkit/system-programs";
import { openTerminal } from "@pugi/testkit/terminal";
import { execa } from "execa";
import { expect, test } from "vitest";
import { bin } from "./round-trip.ts";

function project(env = {}) {
  const repository = createRepository({ "a.ts": "const a = 1;\n" });
  repository.write({ "a.ts": "const a = 2;\n" });
  const place = { cwd: repository.root, env: cleanEnvironment(env) };
  const cli = (...words) =>
    execa(process.execPath, [bin, ...words], {
      ...place,
      extendEnv: false,
      stripFinalNewline: false,
    });
  return {
    repository,
    cli,
    open: (wrapper: string[] = []) => openTerminal([...wrapper, process.execPath, bin], place),
    comments: async () => JSON.parse((await cli("--format", "json")).stdout).comments,
  };
}

test("without a terminal it prints a patch that git accepts, though its input stays open", async () => {
  const { repository, cli } = project();
  repository.write({ "café.txt": "new\r\n" });
  const { stdout } = await cli();
  await execa("git", ["apply", "--reverse"], { cwd: repository.root, input: stdout });
  expect(repository.git("status", "--porcelain")).toBe("");
});

test("a viewer that is killed while it writes has lost nothing that it showed as typed", async () => {
  const { open, comments } = project();
  await using terminal = await open();
  await terminal.waitFor("viewed");
  await terminal.type("GcKeep this");
  await expect.poll(comments, { timeout: 60_000 }).toMatchObject([{ text: "Keep this" }]);
  const pid = Number(await terminal.tmux(["display-message", "-p", "#{pane_pid}"]));
  await terminal.type(" and more".repeat(200));
  process.kill(pid, "SIGKILL");

  await using again = await open();
  expect(await again.waitFor("Keep this")).toContain("1 draft");
  await again.type("ZZ");
  expect(await again.exitCode()).toBe(0);
  expect(await again.tmux(["capture-pane", "-p", "-S", "-50"])).toMatch(/### c\w+ `a.ts`, line 1/);
});

test("an editor gets the terminal and gives it back", async () => {
  const { open } = project({ EDITOR: `sh -c 'echo EDITING; read line; echo "$line" >> "$1"'` });
  await using terminal = await open();
  await terminal.waitFor("viewed");
  await terminal.press("e");
  await terminal.waitFor("EDITING");
  await terminal.type("typed in the editor");
  await terminal.press("Enter");
  expect(await terminal.waitFor("+ typed in the editor")).toContain("Changes since HEAD");
});

test("on a full disk a comment or a send is refused by its cause, and no draft is lost", async () => {
  const { repository } = project();
  const home = scratchFolder("store");
  const output = await onSmallDisks(
    `review() { "${process.execPath}" "${bin}" "$@" 2>&1; }
    review comment a.ts:1 Kept; fill $PUGI_HOME/filler
    review comment a.ts:1 Refused; echo "exit $?"; review send; echo "exit $?"
    rm $PUGI_HOME/filler; review send; echo "files: $(ls $PUGI_HOME/*/*/notes | wc -l)"`,
    { disks: [home], cwd: repository.root, env: { PUGI_HOME: home } },
  );
  expect(output).toMatch(/no space left.*\nexit 3\n.*no space left.*\nexit 3\n/);
  expect(output).toMatch(/have 1 comment[^]*Kept\nfiles: 1$/);
});

test("processes that comment at once lose nothing", async () => {
  const { cli, comments } = project();
  await Promise.all([1, 2, 3, 4, 5, 6].map((number) => cli("comment", "a.ts:1", `From ${number}`)));
  expect(await comments()).toHaveLength(6);
});

test("a change to a file that cannot be written is not rejected, and the agent hears of none", async () => {
  const { repository, open, comments } = project();
  const file = repository.path("a.ts");
  const readOnly = ["--dev-bind", "/", "/", "--ro-bind", file, file];
  await using terminal = await open([systemProgram("bwrap"), ...readOnly]);
  await terminal.waitFor("viewed");
  await terminal.type("R");
  await terminal.waitFor("a.ts is read-only. Nothing was changed.");
  expect(await comments()).toEqual([]);
});
