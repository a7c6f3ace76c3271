// A policy check is timed in this process, once for each command of the test cases, beside the
// regular expressions of Pi's example plan mode and of pi-plan-mode. Screens run on a 180 by 50
// pseudo-terminal, timed from the key until their title is written; in Pi that is the first /plan
// after its start. A redraw is the board's own work for one frame while a planner streams beside a
// finished plan. Planners are the real harnesses on a scripted model that takes 2 s, started by the
// packed CLI. The checked shell runs in a generated repository, beside Bash; its floor is the
// sandbox, and the listing that each command needs. Figures are medians.

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Figure, percentile, printFigures, race } from "@pugi/testkit/bench/measure";
import { Pty } from "@pugi/testkit/bench/pty";
import { harnessEnvironment } from "@pugi/testkit/model/homes";
import { startModelServer } from "@pugi/testkit/model/server";
import { packPlugin } from "@pugi/testkit/pack";
import { installPi } from "@pugi/testkit/pi/install";
import { scratchFolder } from "@pugi/testkit/scratch";
import { openBoundary } from "@pugi/toolkit/reading/boundary";
import { execa, execaNode } from "execa";
import { checkScript } from "../src/shell/check.ts";
import { findSandbox } from "../src/shell/policy/sandbox.ts";
import { openShell, readCases } from "../test/shell/fixture.ts";
import { longPlan, project } from "./fixtures.ts";
import { piExample, piPlanMode } from "./peers.ts";
import { redrawTimes } from "./redraw.ts";

const MODEL_MS = 2000;
const SETTLE_MS = 700;
const SHELL_COMMANDS = [
  "git log --oneline -5",
  "git show HEAD:src/part7/file7.ts",
  "sed -n 1p src/part7/file7.ts",
  "grep -rn value77 . | wc -l",
];
const PI_IS_READY = /\x1b\]0;π/;

process.env.PUGI_HOME = scratchFolder("pugi");
const bin = join((await packPlugin("plan-mode")).folder, "dist", "bin.js");
const model = await startModelServer(() => sleep(MODEL_MS, longPlan(20)));
const env = await harnessEnvironment(model.url);
const pi = await installPi({ plugins: ["plan-mode"], modelUrl: model.url });
const small = project(200);
const figures: Figure[] = [];

function ms(time: number): string {
  return `${time < 1 ? time.toPrecision(2) : time.toFixed(time < 10 ? 1 : 0)} ms`;
}

function report(what: string, time: number, limit: number, more = ""): void {
  figures.push({
    what,
    measured: ms(time) + more,
    target: { text: `${limit} ms`, met: time <= limit },
  });
}

/** A contender that keeps no clock of its own. */
function untimed(work: () => Promise<unknown>): () => Promise<void> {
  return async () => {
    await work();
  };
}

function cli(...args: string[]): () => Promise<void> {
  return untimed(() => execaNode(bin, args, { cwd: small, env, extendEnv: false }));
}

async function policy(): Promise<void> {
  const rules = { root: small, boundary: await openBoundary(small), grants: [] };
  const commands = [...readCases("allowed"), ...readCases("refused")].map(({ command }) => command);
  const timeEach = (check: (command: string) => unknown) =>
    commands.map((command) => {
      const times = [0, 1, 2, 3, 4].map(() => {
        const start = performance.now();
        check(command);
        return performance.now() - start;
      });
      return percentile(times, 50);
    });

  const ours = timeEach((command) => checkScript(command, rules));
  const median = (times: number[]) => ms(percentile(times, 50));
  const [example, peer] = [timeEach(await piExample()), timeEach(await piPlanMode())];
  const medians = `; median ${median(ours)}, Pi's example ${median(example)}, pi-plan-mode ${median(peer)}`;
  report("Policy check, 99th percentile", percentile(ours, 99), 1, medians);
  const { check, version, node } = await race({
    check: cli("check", "git log | head"),
    version: cli("--version"),
    node: untimed(() => execa(process.execPath, ["-e", ""], { env, extendEnv: false })),
  });
  figures.push({
    what: "`plan-mode check`, whole process",
    measured: `${ms(check)}; \`--version\` ${ms(version)}, Node alone ${ms(node)}`,
  });
}

async function screens(): Promise<void> {
  const [tools, board]: [number[], number[]] = [[], []];
  const times = await race(
    {
      inPi: () =>
        Pty.run(pi.program, { cwd: small, env: pi.env }, async (pty) => {
          await pty.time("\r", PI_IS_READY);
          await sleep(SETTLE_MS);
          await pty.time("\x1b[200~/plan A task\x1b[201~", /A task/);
          const settings = await pty.time("\r", /Settings/);
          await sleep(SETTLE_MS);
          tools.push(await pty.time("\r", /Tools/));
          await sleep(SETTLE_MS);
          board.push(await pty.time("\r", /esc close/));
          return settings;
        }),
      inShell: () =>
        Pty.run(`${process.execPath} ${bin} task`, { cwd: small, env: pi.env }, async (pty) => {
          const settings = await pty.time("\r", /Settings/);
          // Only a process that ends by itself saves Node's compile cache, as it does for a user.
          await pty.time("\x03", /Nothing was planned/);
          await sleep(SETTLE_MS);
          return settings;
        }),
      node: () =>
        Pty.run(`${process.execPath} -p 6*7`, { cwd: small, env }, (pty) => pty.time("\r", /42/)),
    },
    5,
  );
  report("Settings screen in Pi", times.inPi, 100);
  report("Tools screen in Pi", percentile(tools, 50), 100);
  report("Live screen in Pi", percentile(board, 50), 100);
  report("Settings screen in a shell", times.inShell, 100, `; Node alone ${ms(times.node)}`);

  for (const steps of [40, 400]) {
    const frames = await redrawTimes(small, steps);
    const slowest = `; slowest ${ms(percentile(frames, 100))}`;
    report(`Redraw, plans of ${steps} steps, 99th percentile`, percentile(frames, 99), 16, slowest);
  }
}

/** The board of a saved run, whose plan M is a revision: both versions are laid out and compared. */
async function reviewing(steps: number): Promise<void> {
  const file = join(scratchFolder("plan"), "plan.md");
  await cli("--planner", "pi", "A task")();
  for (const text of [longPlan(steps), longPlan(steps).replaceAll("0` so", "0` such")]) {
    await writeFile(file, text);
    await cli("save", file)();
  }
  const [search, comment]: [number[], number[]] = [[], []];
  const open = () =>
    Pty.run(`${process.execPath} ${bin}`, { cwd: small, env }, async (pty) => {
      const time = await pty.time("\r", /esc close/);
      await sleep(SETTLE_MS);
      search.push(await pty.time(`/value${steps}\r`, /Match 1/));
      comment.push(await pty.time("cWhy?\r", /draft/));
      await pty.time("\x03", /Run \d/);
      await sleep(SETTLE_MS);
      return time;
    });
  const { board } = await race({ board: open }, 5);
  const keys = `; a search ${ms(percentile(search, 50))}, a comment ${ms(percentile(comment, 50))}`;
  report(`Board in a shell, a revision of ${steps} steps`, board, 100, keys);
}

async function planners(): Promise<void> {
  const { a, b, both } = await race(
    {
      a: cli("--planner", "pi", "A task"),
      b: cli("--planner", "claude", "A task"),
      both: cli("--planner", "pi", "--planner", "claude", "A task"),
    },
    3,
  );
  const slower = Math.max(a, b);
  report(
    "Two planners, beyond the slower alone",
    Math.max(0, both - slower),
    1000,
    ` (${ms(both)} against ${ms(slower)})`,
  );
}

async function shell(size: number): Promise<void> {
  const root = project(size);
  const run = openShell(root, { sandbox: await findSandbox(root, []) });
  for (const command of SHELL_COMMANDS) {
    const { ours, bash } = await race(
      {
        ours: untimed(() => run(command)),
        bash: untimed(() => execa("bash", ["-c", command], { cwd: root })),
      },
      5,
    );
    const what = `Checked shell, ${size} files: \`${command.replace("|", "\\|")}\``;
    figures.push({ what, measured: `${ms(ours)}; Bash ${ms(bash)}` });
  }
  const { start, list } = await race(
    { start: untimed(() => run("uname")), list: untimed(() => openBoundary(root)) },
    5,
  );
  figures.push({
    what: `Checked shell, ${size} files: the floor`,
    measured: `${ms(start)} to start a program in the sandbox; ${ms(list)} to list what may be read`,
  });
}

await policy();
await screens();
await reviewing(40);
await reviewing(400);
await planners();
await shell(2000);
await shell(20_000);
await model.close();
printFigures("plan-mode", figures);
