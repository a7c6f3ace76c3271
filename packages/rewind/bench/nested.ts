import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { type Figure, race } from "@pugi/testkit/bench/measure";
import { runCommand, testHost } from "@pugi/testkit/command";
import { TestRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { plugin } from "../src/plugin.ts";
import { ms, timed } from "./figures.ts";
import { BenchProject } from "./project.ts";

export async function nestedFigures(repositories: number): Promise<Figure[]> {
  const cwd = scratchFolder("nested");
  for (let index = 0; index < repositories; index++) {
    const root = join(cwd, `repository-${index}`);
    renameSync(new BenchProject(100, { name: root }).root, root);
    new TestRepository(root).write({ ".gitignore": ".env", ".env": `KEY=${index}` });
  }
  const host = testHost({ cwd, resident: { status() {}, async post() {} } });
  async function run(...words: string[]) {
    const { exitCode, text } = await runCommand(plugin, [...words, "--format", "json"], host);
    assert.equal(exitCode, 0, text);
    return JSON.parse(text) as { id: string; files: unknown[] };
  }

  let id = "";
  let edits = 0;
  const one = new TestRepository(join(cwd, "repository-0"));
  const first = await timed(async () => ({ id } = await run("checkpoint")));
  const later = await race(
    {
      edit() {
        one.write({ "dir0/0.ts": `// edit ${edits++}` });
        return timed(() => run("checkpoint"));
      },
      commit() {
        one.commit("Add", { [`added-${edits++}`]: "" });
        return timed(() => run("checkpoint"));
      },
      restore() {
        one.write({ ".env": null });
        return timed(async () => assert.ok((await run("restore", id, "--yes")).files.length >= 1));
      },
    },
    5,
  );
  return [
    { what: "First checkpoint, in a host", measured: ms(first) },
    { what: "Checkpoint of an edit", measured: ms(later.edit) },
    { what: "Checkpoint after a commit in one repository", measured: ms(later.commit) },
    { what: "Restore, with a deleted .env", measured: ms(later.restore) },
  ];
}
