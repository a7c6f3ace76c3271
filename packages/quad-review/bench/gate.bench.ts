// The built CLI beside `codex exec review`, as whole processes on the same working tree and against
// the same scripted model on loopback. They take turns, and the figures are medians. Memory is the
// peak resident size of the gate's process.

import { setTimeout as sleep } from "node:timers/promises";
import { type Figure, printFigures, race } from "@pugi/testkit/bench/measure";
import { harnessEnvironment } from "@pugi/testkit/model/homes";
import { createRepository, type TestRepository } from "@pugi/testkit/repository";
import { execa } from "execa";
import { BIN, CLEAN, KEYS, model, runGate } from "./cli.ts";

const env = { ...(await harnessEnvironment(model.url, ["codex"])), ...KEYS };

function source(file: number, lines: number, offset: number): string {
  const line = (index: number) =>
    `export const value${file}_${index} = compute("key ${index}", ${index + offset});\n`;
  return Array.from({ length: lines }, (_, index) => line(index)).join("");
}

/** Every line of these files has changed since the last of 20 commits. */
function changedRepository(files: number, lines: number): TestRepository {
  const version = (offset: number) => {
    return Object.fromEntries(
      Array.from({ length: files }, (_, file) => [`src/f${file}.ts`, source(file, lines, offset)]),
    );
  };
  const repository = createRepository(version(0));
  for (let commit = 1; commit < 20; commit++) {
    repository.commit(`fix: adjust a value (#${commit})`, {
      [`src/f${commit % files}.ts`]: source(commit % files, lines, commit),
    });
  }
  repository.write(version(1000));
  return repository;
}

async function run(repository: TestRepository, program: string, args: string[]): Promise<void> {
  await execa(program, args, { cwd: repository.root, env, extendEnv: false, stdin: "ignore" });
}

const gate = (repository: TestRepository, ...args: string[]) =>
  run(repository, "node", [BIN, ...args]);
const ms = (time: number) => `${Math.round(time)} ms`;

async function besideThePeer(): Promise<Figure[]> {
  const small = changedRepository(3, 10);
  const times = await race(
    {
      peer: () => run(small, "codex", ["exec", "review", "--uncommitted"]),
      fresh: () => gate(small, "--fresh"),
      cached: () => gate(small),
      node: () => run(small, "node", ["-e", "0"]),
    },
    15,
  );
  model.play(() => CLEAN);
  await gate(small);
  const requests = model.requests.length;
  const ratio = (time: number) => `${ms(time)}, ${(time / times.peer).toFixed(2)} of the peer`;

  model.play(() => sleep(2000, CLEAN));
  const { slow } = await race({ slow: () => gate(small, "--fresh") }, 3);
  return [
    { what: "`codex exec review`, one reviewer, instant reply", measured: ms(times.peer) },
    { what: "An empty Node process", measured: ratio(times.node) },
    {
      what: "Four seats, instant replies",
      measured: ratio(times.fresh),
      target: { text: "1.5 of the peer", met: times.fresh <= 1.5 * times.peer },
    },
    {
      what: "An unchanged diff",
      measured: `${ratio(times.cached)}, ${requests} requests`,
      target: {
        text: "0.5 of the peer, no request",
        met: times.cached <= times.peer / 2 && requests === 0,
      },
    },
    {
      what: "Four seats, replies that take 2 s",
      measured: ms(slow),
      target: { text: "2,500 ms", met: slow <= 2500 },
    },
  ];
}

async function largeDiff(): Promise<Figure[]> {
  const large = changedRepository(100, 190);
  const megabytes = (large.git("diff").length / 1e6).toFixed(1);
  model.play(() => CLEAN);
  const { ms: time, megabytes: peak } = await runGate(large, [], { env });
  const all = model.requests.length;

  model.play(() => CLEAN);
  large.write({ "src/f50.ts": source(50, 190, 1001) });
  await gate(large);
  const again = model.requests.length;
  return [
    {
      what: `A ${megabytes} MB diff`,
      measured: `${Math.round(peak)} MB, ${ms(time)}`,
      target: { text: "200 MB", met: peak < 200 },
    },
    {
      what: "The same after editing one file",
      measured: `${again} of ${all} requests`,
      target: { text: "one part for each of six models", met: again === 6 },
    },
  ];
}

printFigures("quad-review", [...(await besideThePeer()), ...(await largeDiff())]);
await model.close();
