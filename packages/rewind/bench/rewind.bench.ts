// Checkpoints and restores, beside the fastest plain git way: `add -A` and `write-tree` on a warm
// private index, plus `git restore` of just the changed paths. The two take turns on one worktree
// of 1,000, 10,000 or 100,000 files (or the sizes given as arguments), and figures are medians.
// Before each timed call, three files change and the other contender's cache is up to date.
//
// "In a host" calls the plugin's hooks and commands as the Pi and OpenCode adapters do. A turn's
// wait is the time spent in its hooks around a model that takes one second; "in Pi" clocks the
// built plugin's handlers inside the real Pi. "A hook process" and the memory figures run the
// built command, as Claude Code and Codex do. Every checkpoint and restore is checked against the
// tree that git computes. The floors time the unavoidable work alone, in the same rounds.
//
// Jujutsu has a copy of the worktree to itself, and is left out at 100,000 files to save time.
//
// Each nested repository has 100 files and an ignored .env. Git cannot snapshot those, so they have no peer.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Host } from "@pugi/host/contract/host";
import { growth } from "@pugi/testkit/bench/growth";
import { type Figure, printFigures, race } from "@pugi/testkit/bench/measure";
import { measureProcess } from "@pugi/testkit/bench/process";
import { runCommand, testHost } from "@pugi/testkit/command";
import { cleanEnvironment } from "@pugi/testkit/environment";
import { withCommas } from "@pugi/toolkit/text/format";
import { takeCheckpoint } from "../src/helpers/snapshot/checkpoints.ts";
import { openStore } from "../src/helpers/snapshot/store/store.ts";
import { plugin } from "../src/plugin.ts";
import { runCli, runHook } from "./cli.ts";
import { compare, ms, timed } from "./figures.ts";
import { BARE_HOOK, lstatAll, saveAndReplace } from "./floors.ts";
import { jujutsuFigures } from "./jujutsu.ts";
import { nestedCosts } from "./nested.ts";
import { BenchProject } from "./project.ts";
import { turnsInPi, turnsInProcess } from "./turns.ts";

const RESTORE_FLOOR = "Floor: sweep, run git twice, flush and replace";

Object.assign(process.env, cleanEnvironment());
const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000, 100_000];

for (const size of sizes) {
  const project = new BenchProject(size);
  const resident = { status() {}, async post() {} };
  const host = testHost({ cwd: project.root, resident, session: { id: "bench" } });
  const rounds = size < 100_000 ? 15 : 5;
  // Git reads every file again that is from the same second as its index, which would flatter us.
  await sleep(1000);
  project.gitSnapshot();

  const first = await runCli(project.root, "checkpoint");
  const checkpoint = await raceCheckpoints(project, host, rounds, () => project.edit(3));
  const withNewFile = await raceCheckpoints(project, host, Math.ceil(rounds / 2), () =>
    project.addFile(),
  );
  const few = await raceRestores(project, host, Math.ceil(rounds / 2), 3);
  const many = await raceRestores(project, host, size < 10_000 ? 3 : 1, 1000);
  const turn = await turnsInProcess(project, host);
  const waitInPi = await turnsInPi(project);
  const processes = await race(
    {
      async hook() {
        project.edit(3);
        return (await runHook(project.root)).ms;
      },
      node: () => timeNode(["-e", ""]),
      floor: () => timeNode(BARE_HOOK),
    },
    5,
  );
  const peak = Math.max(first.megabytes, (await runCli(project.root, "checkpoint")).megabytes);

  printFigures(`rewind, ${withCommas(size)} files`, [
    compare("Checkpoint of 3 edits, in a host", checkpoint, 2),
    compare("Checkpoint of a new file, in a host", withNewFile),
    { what: "Floor: one lstat for each path, on one thread", measured: ms(checkpoint.floor) },
    wait("Wait per turn, in a host", turn.waitMs, checkpoint.git),
    wait("Wait per turn, in Pi", waitInPi, checkpoint.git),
    {
      what: "Longest stall of the event loop",
      measured: ms(turn.stallMs),
      target: { text: "under 16 ms", met: turn.stallMs < 16 },
    },
    compare("Restore of 3 files", few, 1),
    { what: `${RESTORE_FLOOR} 3`, measured: ms(few.floor) },
    compare("Restore of 1,000 files", many),
    { what: `${RESTORE_FLOOR} 1,000`, measured: ms(many.floor) },
    ...(size < 100_000 ? await jujutsuFigures(size) : []),
    { what: "First checkpoint, as a process", measured: ms(first.ms) },
    {
      what: "A hook process",
      measured: `${ms(processes.hook)} (an empty Node: ${ms(processes.node)})`,
    },
    {
      what: "Floor, on top of a checkpoint: Node loads its own modules and reads the event",
      measured: ms(processes.floor),
    },
    memory("Peak memory of a process", peak),
    memory("The same with all files in one folder", await flatPeak(size)),
  ]);
}

printFigures("rewind in a folder of repositories", await growth(10, "repositories", nestedCosts));

async function raceCheckpoints(
  project: BenchProject,
  host: Host,
  rounds: number,
  change: () => void,
) {
  let expected = "";
  const places = project.places();
  return race(
    {
      floor: () => lstatAll(places),
      async git() {
        change();
        return timed(() => (expected = project.gitSnapshot()));
      },
      ours: () =>
        timed(async () => {
          const { tree } = await takeCheckpoint(await openStore(host), { moment: "manual" });
          assert.equal(tree, expected);
        }),
    },
    rounds,
  );
}

async function raceRestores(project: BenchProject, host: Host, rounds: number, files: number) {
  const { id, tree } = await takeCheckpoint(await openStore(host), { moment: "manual" });
  async function catchUp(): Promise<void> {
    assert.equal(project.gitSnapshot(), tree);
    await takeCheckpoint(await openStore(host), { moment: "manual" });
  }
  return race(
    {
      async git() {
        await catchUp();
        const paths = project.edit(files);
        return timed(() => {
          project.gitSnapshot();
          project.gitRestore(tree, paths);
        });
      },
      async ours() {
        await catchUp();
        project.edit(files);
        const time = await timed(() => runCommand(plugin, ["restore", id, "--yes"], host));
        assert.equal(project.gitSnapshot(), tree);
        return time;
      },
      async floor() {
        await catchUp();
        const paths = project.edit(files);
        const time = await timed(async () => {
          await takeCheckpoint(await openStore(host), { moment: "manual" });
          await saveAndReplace(project.root, paths);
        });
        project.gitRestore(tree, paths);
        return time;
      },
    },
    rounds,
  );
}

async function timeNode(args: string[]): Promise<number> {
  return (await measureProcess(args, { cwd: ".", env: process.env, input: "{}" })).ms;
}

async function flatPeak(size: number): Promise<number> {
  const project = new BenchProject(size, { isFlat: true });
  const first = await runCli(project.root, "checkpoint");
  project.edit(3);
  return Math.max(first.megabytes, (await runCli(project.root, "checkpoint")).megabytes);
}

function memory(what: string, megabytes: number): Figure {
  const target = { text: "under 150 MB", met: megabytes < 150 };
  return { what, measured: `${megabytes.toFixed(0)} MB`, target };
}

function wait(what: string, waitMs: number, gitMs: number): Figure {
  const target = {
    text: `a tenth of git's checkpoint, ${ms(gitMs / 10)}`,
    met: waitMs <= gitMs / 10,
  };
  return { what, measured: ms(waitMs), target };
}
