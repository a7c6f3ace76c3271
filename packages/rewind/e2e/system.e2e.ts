import { join } from "node:path";
import { packPlugin } from "@pugi/testkit/pack";
import { scratchFolder } from "@pugi/testkit/scratch";
import { systemProgram } from "@pugi/testkit/system-programs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { expectRoundTrip } from "../test/project.ts";

const bin = join((await packPlugin("rewind")).folder, "dist", "bin.js");

/** Runs shell lines with no privileges, in a project on a 4 MB disk, with the store on another. */
async function onSmallDisks(script: string): Promise<string> {
  const [project, home] = [scratchFolder("project"), scratchFolder("store")];
  const disks = [project, home].flatMap((folder) => ["--size", "4194304", "--tmpfs", folder]);
  const prelude = `
    rewind() { "${process.execPath}" "${bin}" "$@" 2>&1; }
    save() { rewind checkpoint | grep -oE '[0-9a-f]{12}'; }
    fill() { cat /dev/zero > "$1" 2>/dev/null; }
    git init -q; echo filler > .gitignore`;
  const sandbox = ["--dev-bind", "/", "/", ...disks, "--cap-drop", "ALL", "--chdir", project];
  const options = { env: { PUGI_HOME: home } };
  return (
    await execa(systemProgram("bwrap"), [...sandbox, "sh", "-c", `${prelude}\n${script}`], options)
  ).stdout;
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
  const output = await onSmallDisks(`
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
  const output = await onSmallDisks(`
    echo old > a; id=$(save); echo new > a; fill $PUGI_HOME/filler
    rewind checkpoint; rewind restore $id --yes; echo "exit $?: $(cat a)"
    rm $PUGI_HOME/filler; rewind restore $id --yes > /dev/null; cat a`);
  expect(output).toMatch(/no space left.*\n.*no space left.*\nexit 3: new\nold$/);
});

test("unreadable paths are named and left, and a read-only folder is no obstacle", async () => {
  const output = await onSmallDisks(`
    mkdir locked src; echo 1 | tee locked/x secret src/a > /dev/null; id=$(save)
    echo 2 | tee locked/x secret src/a > /dev/null; chmod 0 locked secret; chmod 555 src
    rewind restore $id --yes; chmod 700 locked secret; echo $(cat locked/x secret src/a; stat -c %a src)`);
  expect(output).toContain("locked (not readable)\n  secret (not readable)");
  expect(output).toMatch(/2 2 1 755$/);
});
