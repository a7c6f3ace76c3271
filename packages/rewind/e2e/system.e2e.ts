import { join } from "node:path";
import { packPlugin } from "@pugi/testkit/pack";
import { scratchFolder } from "@pugi/testkit/scratch";
import { onSmallDisks } from "@pugi/testkit/small-disks";
import { systemProgram } from "@pugi/testkit/system-programs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { expectRoundTrip, Project } from "../test/project.ts";

const bin = join((await packPlugin("rewind")).folder, "dist", "bin.js");

const PRELUDE = `
  rewind() { "${process.execPath}" "${bin}" "$@" 2>&1; }
  save() { rewind checkpoint | grep -oE '[0-9a-f]{12}'; }
  git init -q; echo filler > .gitignore`;

/** The project is on one small disk, and the store on another. */
function inSmallProject(script: string): Promise<string> {
  const [project, home] = [scratchFolder("project"), scratchFolder("store")];
  const setting = { disks: [project, home], cwd: project, env: { PUGI_HOME: home } };
  return onSmallDisks(`${PRELUDE}\n${script}`, setting);
}

test("files under Git LFS come back as their content", async () => {
  systemProgram("git-lfs");
  await expectRoundTrip({
    setup: `git lfs install --local; git lfs track '*.bin'; head -c 5000 /dev/urandom > x.bin
      git add -A; git commit -qm lfs; git gc -q`,
    change: "head -c 5000 /dev/urandom > x.bin",
  });
});

test("when the project's disk fills in mid-restore, files are whole and the restore can finish", async () => {
  const output = await inSmallProject(`
    echo old > a; seq 100000 > z; git add -A; git -c user.name=T -c user.email=t@example.com commit -qm start; git gc -q
    id=$(save); echo new > a; echo short > z; echo new > added; fill filler
    rewind restore $id --yes; echo "exit $?"; echo "files: $(cat a z | xargs)" $(ls -A)
    rm filler; rewind finish --yes; echo "lines: $(wc -l < z)"`);
  expect(output).toMatch(
    /stopped part way.*no space left[^]*exit 3\nfiles: old short .git .gitignore a filler z\n/,
  );
  expect(output).toMatch(/lines: 100000$/);
});

test("when the store's disk is full, a checkpoint and a restore both refuse, and later work", async () => {
  const output = await inSmallProject(`
    echo old > a; id=$(save); echo new > a; fill $PUGI_HOME/filler
    rewind checkpoint; rewind restore $id --yes; echo "exit $?: $(cat a)"
    rm $PUGI_HOME/filler; rewind restore $id --yes > /dev/null; cat a`);
  expect(output).toMatch(/no space left.*\n.*no space left.*\nexit 3: new\nold$/);
});

test("a folder that cannot be written is named, and the rest is restored", async () => {
  const project = Project.create({ a: "old", "mounted/b": "old", z: "old" });
  const id = await project.checkpoint();
  project.write({ a: "new", "mounted/b": "new", z: "new" });
  const readOnly = [
    "--dev-bind",
    "/",
    "/",
    "--ro-bind",
    project.path("mounted"),
    project.path("mounted"),
  ];
  const command = [process.execPath, bin, "restore", id, "--yes", "--cwd", project.root];

  const { exitCode, stdout } = await execa(systemProgram("bwrap"), [...readOnly, ...command], {
    reject: false,
  });
  expect([exitCode, stdout]).toEqual([
    3,
    expect.stringContaining("mounted/b (read-only file system)"),
  ]);
  expect(["a", "mounted/b", "z"].map((name) => project.read(name))).toEqual(["old", "new", "old"]);
});

test("unreadable paths are named and left, and a read-only folder is no obstacle", async () => {
  const output = await inSmallProject(`
    mkdir locked src; echo 1 | tee locked/x secret src/a > /dev/null; id=$(save)
    echo 2 | tee locked/x secret src/a > /dev/null; chmod 0 locked secret; chmod 555 src
    rewind restore $id --yes; chmod 700 locked secret; echo $(cat locked/x secret src/a; stat -c %a src)`);
  expect(output).toMatch(/locked\/ \(not readable.*\n {2}secret \(not readable/);
  expect(output).toMatch(/2 2 1 755$/);
});
