// Each program runs on a 180 by 50 pseudo-terminal, and the clock stops when it has written the
// first added line. They take turns, and the figure is the median. Standalone programs are timed
// from their start. In Pi a scripted agent makes the edits, and the clock starts at the Enter after
// /diff: once for the first /diff of a fresh Pi, and once for a later one. A key is timed from
// being sent until the end of the frame that it causes. Memory is the process's peak resident size.
// Keys are pressed in three fresh processes: times are the median of those, and memory the highest.
// In a session, the hooks have run as Claude Code runs them, so the new files are in a checkpoint.

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Figure, percentile, printFigures, race } from "@pugi/testkit/bench/measure";
import { Pty } from "@pugi/testkit/bench/pty";
import { startModelServer } from "@pugi/testkit/model/server";
import { installPi } from "@pugi/testkit/pi/install";
import { installProgram } from "@pugi/testkit/programs";
import { type Files, type TestRepository, writeFiles } from "@pugi/testkit/repository";
import { systemProgram } from "@pugi/testkit/system-programs";
import { env, hook, LOADED, ours } from "./cli.ts";
import { addThreads, createProject, manyFiles, MARKER, sarifFor } from "./fixtures.ts";

const END_OF_FRAME = /\x1b\[\?2026l/;
/** Pi sets the window's title when it has started. */
const PI_IS_READY = /\x1b\]0;π/;
const THINKING_MS = 700;
const KEYS = ["j", "j", "j", "j", "j", "\x04", "]c", "]c", "\x15", "k"];
const RUNS = 3;
const SIZES = [
  { label: "5 files", files: 5, speedUp: 4, rounds: 7 },
  { label: "500 files", files: 500, speedUp: 10, rounds: 3 },
];

writeFiles(env.HOME ?? "", {
  ".config/lazygit/config.yml": "disableStartupPopups: true\nupdate:\n  method: never\n",
});
const difit = `${await installProgram("difit")} . --tui`;
const delta = `git -c core.pager='${systemProgram("delta")} --dark' diff`;
const model = await startModelServer(() => "");
const pi = await installPi({ plugins: ["diff-review"], modelUrl: model.url });
const figures: Figure[] = [];
const ms = (time: number): string => `${time.toFixed(time < 10 ? 1 : 0)} ms`;

function firstLine(command: string, { root }: TestRepository): Promise<number> {
  return Pty.run(command, { cwd: root, env }, (pty) => pty.time("\r", MARKER));
}

function inPi(repository: TestRepository, edits: Files): Promise<[number, number]> {
  repository.git("checkout", "--quiet", ".");
  model.play(async () => {
    await sleep(THINKING_MS);
    repository.write(edits);
    // A model has to answer after its last tool call. Files younger than a tick of the clock at the
    // end of a turn would be read a second time.
    await sleep(THINKING_MS / 4);
    return "EDITED";
  });
  return Pty.run(pi.program, { cwd: repository.root, env: pi.env }, async (pty) => {
    await pty.time("\r", PI_IS_READY);
    await sleep(THINKING_MS / 2);
    await pty.time("\x1b[200~Edit\x1b[201~\r", /EDITED/);
    return [await openDiff(pty), await openDiff(pty)];
  });
}

async function openDiff(pty: Pty): Promise<number> {
  await sleep(THINKING_MS);
  await pty.time("\x1b[200~/diff\x1b[201~", /\/diff/);
  await sleep(THINKING_MS / 2);
  const time = await pty.time("\r", MARKER);
  await pty.time("Q", /%\/\d+/);
  return time;
}

async function timeKeys(pty: Pty, rounds: number): Promise<number[]> {
  await sleep(THINKING_MS);
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) {
    for (const key of KEYS) {
      times.push(await pty.time(key, END_OF_FRAME));
    }
  }
  return times;
}

async function pressKeys({ root }: TestRepository, rounds: number, flags: string) {
  return Pty.run(`${ours} ${flags}`, { cwd: root, env }, async (pty) => {
    const loaded = await pty.time("\r", LOADED);
    const times = await timeKeys(pty, rounds);
    const [median, p95] = [percentile(times, 50), percentile(times, 95)];
    return { loaded, median, p95, memory: pty.peakMegabytes };
  });
}

async function keys(
  label: string,
  repository: TestRepository,
  rounds = 20,
  flags = "",
): Promise<void> {
  const runs: Awaited<ReturnType<typeof pressKeys>>[] = [];
  while (runs.length < RUNS) runs.push(await pressKeys(repository, rounds, flags));
  const middle = (figure: keyof (typeof runs)[number]): number =>
    percentile(
      runs.map((run) => run[figure]),
      50,
    );
  const [loaded, median, p95] = [middle("loaded"), middle("median"), middle("p95")];
  const memory = Math.max(...runs.map((run) => run.memory));
  figures.push(
    { what: `${label}: all read`, measured: ms(loaded) },
    {
      what: `${label}: key to frame`,
      measured: `${ms(median)}, p95 ${ms(p95)}`,
      target: { text: "4 ms", met: p95 <= 4 },
    },
    {
      what: `${label}: peak memory after ${rounds * KEYS.length} keys`,
      measured: `${memory.toFixed(0)} MB`,
      target: { text: "150 MB", met: memory < 150 },
    },
  );
}

for (const { label, files, speedUp, rounds } of SIZES) {
  const { repository, edits } = createProject(files);
  const later: number[] = [];
  const beside = await race(
    {
      async first() {
        const [first, second] = await inPi(repository, edits);
        later.push(second);
        return first;
      },
      lazygit: () => firstLine(systemProgram("lazygit"), repository),
    },
    5,
  );
  for (const [which, time] of [
    ["first", beside.first],
    ["later", percentile(later, 50)],
  ] as const) {
    figures.push({
      what: `${label}: ${which} /diff in Pi`,
      measured: `${ms(time)}; lazygit ${ms(beside.lazygit)}`,
      target: { text: "half of lazygit", met: time <= beside.lazygit / 2 },
    });
  }

  const alone = await race(
    {
      ours: () => firstLine(ours, repository),
      difit: () => firstLine(difit, repository),
      delta: () => firstLine(delta, repository),
      node: () => firstLine(`${process.execPath} -p '"${MARKER.source}"'`, repository),
    },
    rounds,
  );
  const ratio = alone.difit / alone.ours;
  figures.push({
    what: `${label}: standalone`,
    measured: `${ms(alone.ours)}, ${ratio.toFixed(1)} times as fast as difit (${ms(alone.difit)}); delta ${ms(alone.delta)}; empty Node ${ms(alone.node)}`,
    target: { text: `${speedUp} times difit`, met: ratio >= speedUp },
  });
  if (files > 5) {
    await keys(label, repository);
    await keys(`${label}, a long review`, repository, 300);
  }
}

const frames = `${process.execPath} ${join(import.meta.dirname, "frames.ts")}`;
const floor = await Pty.run(frames, { cwd: import.meta.dirname, env }, async (pty) => {
  await pty.time("\r", END_OF_FRAME);
  return timeKeys(pty, 20);
});
figures.push({
  what: "Floor: key to a ready-made frame",
  measured: `${ms(percentile(floor, 50))}, p95 ${ms(percentile(floor, 95))}`,
});

const { repository, edits } = createProject(5);
repository.write({ ...edits, "a-bundle.js": `${"call(1), ".repeat(22_222)}\n` });
await keys("A 200,000-character line", repository);
repository.write({ ...manyFiles(), "a-bundle.js": null });
figures.push({
  what: "100,000 untracked files: first line",
  measured: ms(await firstLine(ours, repository)),
});
await keys("100,000 untracked files", repository);

const inSession = createProject(5);
await hook("SessionStart", inSession.repository);
inSession.repository.write({ ...inSession.edits, ...manyFiles() });
await hook("Stop", inSession.repository);
await keys("100,000 new files in a session", inSession.repository);

const commented = createProject(100);
commented.repository.write(commented.edits);
await addThreads(commented.repository, Object.keys(commented.edits));
await keys("1,000 answered comments in 100 files", commented.repository);

const reported = createProject(100);
reported.repository.write({
  ...reported.edits,
  ".git/lint.sarif": sarifFor(Object.keys(reported.edits)),
});
await keys("10,000 findings in 100 files", reported.repository, 20, "--findings .git/lint.sarif");

const switched = createProject(500);
switched.repository.git("switch", "--quiet", "--create", "other");
switched.repository.commit("Theirs", switched.edits);
switched.repository.git("switch", "--quiet", "main");
await hook("SessionStart", switched.repository);
switched.repository.git("switch", "--quiet", "other");
figures.push({
  what: "A checkout of 500 files is set apart",
  measured: ms(
    await Pty.run(ours, { cwd: switched.repository.root, env }, (pty) =>
      pty.time("\r", /set apart/),
    ),
  ),
});

await model.close();
printFigures("diff-review: time to the first diff line", figures);
