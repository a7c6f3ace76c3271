// How diff-review's time and memory grow from a usual job to one of ten times the size. The viewer
// runs on a 180 by 50 pseudo-terminal, and a command as a whole process. Figures are medians of
// three. A file has ten findings, or ten threads. Each nested repository has one changed file.

import { renameSync } from "node:fs";
import { join } from "node:path";
import { FINDING_TITLE, gateFindings } from "@pugi/testkit/bench/findings";
import { type Cost, type Costs, growth, medianCost } from "@pugi/testkit/bench/growth";
import { printFigures } from "@pugi/testkit/bench/measure";
import { Pty } from "@pugi/testkit/bench/pty";
import { writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { openBranch } from "../src/helpers/findings/branch.ts";
import { writeLatestFindings } from "../src/helpers/findings/latest.ts";
import { openRepository } from "../src/helpers/git/repository.ts";
import { env, hook, LOADED, ours, runCli } from "./cli.ts";
import { addThreads, createProject, MARKER } from "./fixtures.ts";

function inViewer({ root }: { root: string }, time: (pty: Pty) => Promise<number>): Promise<Cost> {
  return medianCost(() =>
    Pty.run(ours, { cwd: root, env }, async (pty) => {
      return { ms: await time(pty), megabytes: pty.peakMegabytes };
    }),
  );
}

async function findings(count: number): Promise<Costs> {
  const { repository, edits } = createProject(count / 10);
  repository.write(edits);
  const latest = gateFindings(repository, Object.keys(edits), "reduce");
  await writeLatestFindings(await openBranch(await openRepository(repository.root)), latest);
  const drawn = new RegExp(FINDING_TITLE);
  return {
    "The first finding is drawn": await inViewer(repository, (pty) => pty.time("\r", drawn)),
    "`--format json`": await medianCost(() => runCli(repository, ["--format", "json"])),
  };
}

async function threads(count: number): Promise<Costs> {
  const { repository, edits } = createProject(count / 10);
  repository.write(edits);
  const paths = Object.keys(edits);
  await addThreads(repository, paths);
  return {
    "All is read": await inViewer(repository, (pty) => pty.time("\r", LOADED)),
    "`T` lists them": await inViewer(repository, async (pty) => {
      await pty.time("\r", LOADED);
      return pty.time("T", /Threads/);
    }),
    "`comment`": await medianCost(() => runCli(repository, ["comment", `${paths[0]}:2`, "Why?"])),
  };
}

async function nestedRepositories(count: number): Promise<Costs> {
  const folder = { root: scratchFolder("nested") };
  const nested = Array.from({ length: count }, (_, index) => {
    const { repository, edits } = createProject(1);
    const root = join(folder.root, `repository-${index}`);
    renameSync(repository.root, root);
    return { root, edits };
  });
  await hook("SessionStart", folder);
  for (const { root, edits } of nested) writeFiles(root, edits);
  await hook("Stop", folder);
  return {
    "The first line is drawn": await inViewer(folder, (pty) => pty.time("\r", MARKER)),
    "`R` rejects a hunk": await inViewer(folder, async (pty) => {
      await pty.time("\r", LOADED);
      return pty.time("]cR", /Rejected/);
    }),
  };
}

printFigures("diff-review at ten times the size", [
  ...(await growth(20, "findings of the gate", findings)),
  ...(await growth(20, "threads", threads)),
  ...(await growth(10, "nested repositories", nestedRepositories)),
]);
