import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { WORKSPACE } from "@pugi/testkit/pack";
import { installProgram } from "@pugi/testkit/programs";
import { writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { execa } from "execa";
import { expect, test } from "vitest";

// Left out are the overloaded `on`, and the calls that hand Pi's own objects back to it, of which we declare only a part.
const CHECK = `
import type * as agent from "@earendil-works/pi-coding-agent";
import type * as ai from "@earendil-works/pi-ai";
import type * as tui from "@earendil-works/pi-tui";
import type * as ours from "${join(WORKSPACE, "packages/host/src/pi/api.ts")}";

type Fits<Real extends Ours, Ours> = Real;
type Events = { [Name in keyof ours.Events]: Extract<agent.ExtensionEvent, { type: Name }> };
type Context = Omit<ours.CommandContext, "modelRegistry">;

export type Checks = [
  Fits<agent.ExtensionAPI, Omit<ours.Pi, "on" | "registerCommand">>,
  Fits<agent.ExtensionCommandContext, Context>,
  Fits<agent.ModelRegistry, Omit<ours.Context["modelRegistry"], "streamSimple">>,
  Fits<Events, ours.Events>,
  Fits<tui.TUI, ours.Tui>,
  Fits<typeof ai, ours.PiModules["ai"]>,
  Fits<typeof agent, ours.PiModules["agent"]>,
  Fits<typeof tui, Omit<ours.PiModules["tui"], "Markdown">>,
];
`;

test("Pi's own declarations fit the ones that the adapter is written against", async () => {
  const cwd = scratchFolder("types");
  symlinkSync(join(await installProgram("pi"), "..", ".."), join(cwd, "node_modules"));
  const config = {
    extends: join(WORKSPACE, "tsconfig.base.json"),
    compilerOptions: { typeRoots: [join(WORKSPACE, "node_modules", "@types")] },
  };
  writeFiles(cwd, { "check.mts": CHECK, "tsconfig.json": JSON.stringify(config) });
  const tsc = join(WORKSPACE, "node_modules", ".bin", "tsc");
  expect(await execa(tsc, { cwd, reject: false })).toMatchObject({ exitCode: 0, stdout: "" });
});
