// What isolation costs. One question to an instant scripted model goes through each harness, with
// the reading tools on offer, and to the same program run plainly. Then the tools are timed on a
// generated repository, from a cold start each time. Figures are medians of interleaved rounds.

import { type Figure, printFigures, race } from "@pugi/testkit/bench/measure";
import { harnessEnvironment } from "@pugi/testkit/model/homes";
import { startModelServer } from "@pugi/testkit/model/server";
import { createRepository } from "@pugi/testkit/repository";
import { readingTools } from "@pugi/toolkit/reading/tools";
import { execa } from "execa";
import { harness } from "../src/harness.ts";
import { DEFAULT_MODEL, HARNESS_NAMES } from "../src/names.ts";

const ROUNDS = 5;
const FILES = 10_000;
const PLAIN = { pi: ["-p"], claude: ["-p"], codex: ["exec", "-"] };

const { signal } = new AbortController();
const model = await startModelServer();
const env = await harnessEnvironment(model.url);
const figures: Figure[] = [];
const ms = (time: number) => `${Math.round(time)} ms`;

const { root } = createRepository({ "app.ts": "export {};\n" });
for (const name of HARNESS_NAMES) {
  const setup = { model: DEFAULT_MODEL, instructions: "Answer.", repository: root };
  const times = await race(
    {
      async child() {
        const child = await harness(name, { env }).start(setup);
        await child.ask("Hello", { signal });
      },
      async plain() {
        await execa(name, PLAIN[name], { cwd: root, env, extendEnv: false, input: "Hello" });
      },
      async discovery() {
        await harness(name, { env }).models(signal);
      },
    },
    ROUNDS,
  );
  figures.push(
    { what: `${name}: one answer`, measured: `${ms(times.child)} (plain: ${ms(times.plain)})` },
    { what: `${name}: discovery`, measured: ms(times.discovery) },
  );
}

const sources = Array.from({ length: FILES }, (_, index) => {
  return [
    `src/${index % 500}/${index}.ts`,
    `export const value = ${index};\n`.repeat(100),
  ] as const;
});
const large = createRepository(Object.fromEntries(sources)).root;
const calling = (tool: "read" | "find" | "grep", input: object) => async () => {
  await readingTools(large)[tool].run(input, { signal });
};
const tools = await race(
  {
    read: calling("read", { path: "src/0/0.ts" }),
    find: calling("find", { pattern: "9*.ts" }),
    grep: calling("grep", { pattern: "absent" }),
  },
  ROUNDS,
);
for (const [tool, time] of Object.entries(tools)) {
  figures.push({ what: `${tool} in ${FILES} files of 100 lines`, measured: ms(time) });
}

await model.close();
printFigures("Harnesses", figures);
