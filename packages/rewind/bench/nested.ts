import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { type Costs, medianCost } from "@pugi/testkit/bench/growth";
import { runCommand, testHost } from "@pugi/testkit/command";
import { TestRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { plugin } from "../src/plugin.ts";
import { runCli, runHook } from "./cli.ts";
import { timed } from "./figures.ts";
import { BenchProject } from "./project.ts";

export async function nestedCosts(repositories: number): Promise<Costs> {
  const cwd = scratchFolder("nested");
  for (let index = 0; index < repositories; index++) {
    const root = join(cwd, `repository-${index}`);
    renameSync(new BenchProject(100, { name: root }).root, root);
    new TestRepository(root).write({ ".gitignore": ".env", ".env": `KEY=${index}` });
  }
  const host = testHost({ cwd, resident: { status() {}, async post() {} } });
  async function inHost(...words: string[]): Promise<{ files: unknown[] }> {
    const { exitCode, text } = await runCommand(plugin, [...words, "--format", "json"], host);
    assert.equal(exitCode, 0, text);
    return JSON.parse(text) as { files: unknown[] };
  }

  let edits = 0;
  const one = new TestRepository(join(cwd, "repository-0"));
  const edit = () => one.write({ "dir0/0.ts": `// edit ${edits++}` });
  const first = await runCli(cwd, "checkpoint", "--format", "json");
  const { id } = JSON.parse(first.stdout) as { id: string };
  return {
    "First checkpoint, as a process": first,
    "A hook process, after an edit": await medianCost(() => {
      edit();
      return runHook(cwd);
    }),
    "Checkpoint of an edit, in a host": await medianCost(async () => {
      edit();
      return { ms: await timed(() => inHost("checkpoint")) };
    }),
    "The same after a commit in one repository": await medianCost(async () => {
      one.commit("Add", { [`added-${edits++}`]: "" });
      return { ms: await timed(() => inHost("checkpoint")) };
    }),
    "Restore of a deleted .env, in a host": await medianCost(async () => {
      one.write({ ".env": null });
      const restore = async () =>
        assert.ok((await inHost("restore", id, "--yes")).files.length > 0);
      return { ms: await timed(restore) };
    }),
  };
}
