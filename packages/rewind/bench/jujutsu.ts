import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { type Figure, race } from "@pugi/testkit/bench/measure";
import { systemProgram } from "@pugi/testkit/system-programs";
import { ms, timed } from "./figures.ts";
import { BenchProject } from "./project.ts";

/** Jujutsu records the working files at each command, and so can restore them too. */
export async function jujutsuFigures(size: number): Promise<Figure[]> {
  const project = new BenchProject(size);
  const program = systemProgram("jj");
  function jj(...args: string[]): string {
    return execFileSync(program, args, { cwd: project.root, encoding: "utf8", stdio: "pipe" });
  }

  jj("git", "init");
  const tree = project.gitSnapshot();
  const times = await race({
    async checkpoint() {
      project.edit(3);
      const time = await timed(() => jj("util", "snapshot"));
      jj("restore");
      return time;
    },
    async restore() {
      project.edit(3);
      const time = await timed(() => jj("restore"));
      assert.equal(project.gitSnapshot(), tree);
      return time;
    },
  });
  return [
    { what: "Jujutsu: checkpoint of 3 edits, as a process", measured: ms(times.checkpoint) },
    { what: "Jujutsu: restore of 3 files, as a process", measured: ms(times.restore) },
  ];
}
