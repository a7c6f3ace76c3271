import { existsSync, readFileSync, watch } from "node:fs";
import { join } from "node:path";
import { harnessEnvironment } from "@pugi/testkit/model/homes";
import { startModelServer } from "@pugi/testkit/model/server";
import { packPlugin } from "@pugi/testkit/pack";
import { scratchFolder } from "@pugi/testkit/scratch";
import { onSmallDisks } from "@pugi/testkit/small-disks";
import { execaNode } from "execa";
import { afterAll, expect, test } from "vitest";
import { PLANS } from "../test/setting.ts";
import { createProject, TASK } from "./scenario.ts";

const model = await startModelServer();
afterAll(() => model.close());

const bin = join((await packPlugin("plan-mode")).folder, "dist", "bin.js");
const LAST_LINE = "The end.";
const LONG_PLAN = `${PLANS.one}${"More.\n".repeat(80_000)}${LAST_LINE}`;

test("on a full disk nothing is lost or half written, and each message names the cause", async () => {
  const [home, exports] = [scratchFolder("store"), scratchFolder("exports")];
  const env = { ...(await harnessEnvironment(model.url, ["pi"])), PUGI_HOME: home };
  model.play(() => LONG_PLAN);
  const output = await onSmallDisks(
    `plan() { "${process.execPath}" "${bin}" "$@" 2>&1; echo "exit $?"; }
    step() { echo "== $1"; shift; plan "$@" | grep -E "^exit|Could not|Saved|${LAST_LINE}"; }
    step first --planner pi Task; fill $PUGI_HOME/filler; fill ${exports}/filler
    step new --planner pi Task
    step retry retry A
    seq 9999 | step save save -
    step export export -o ${exports}/plan.md; ls -A ${exports}
    rm $PUGI_HOME/filler; echo M | step later save -
    step show show A`,
    { disks: [home, exports], cwd: createProject().root, env },
  );

  expect(output.split(/^== /m).slice(1)).toEqual([
    expect.stringMatching(/^first\nThe end.\nexit 0/),
    expect.stringMatching(/^new\n.*no space left.*\nexit 3/),
    expect.stringMatching(/^retry\n.*not fully saved.*(no space|only part).*\nThe end.\nexit 0/),
    expect.stringMatching(/^save\n.*no space left.*\nexit 3/),
    expect.stringMatching(/^export\n.*no space left.*\nexit 3\nfiller\n$/),
    expect.stringMatching(/^later\nSaved plan M.\nexit 0/),
    expect.stringMatching(/^show\nThe end.\nexit 0/),
  ]);
});

test("a kill during an export leaves no part of a plan under its name", async () => {
  const { root } = createProject();
  const options = { cwd: root, env: await harnessEnvironment(model.url, ["pi"]), extendEnv: false };
  model.play(() => LONG_PLAN);
  await execaNode(bin, ["--planner", "pi", TASK], options);

  const folder = scratchFolder("exports");
  const path = join(folder, "plan.md");
  const exporting = execaNode(bin, ["export", "-o", path], { ...options, reject: false });
  const watcher = watch(folder, () => exporting.kill("SIGKILL"));
  await exporting;
  watcher.close();

  if (!existsSync(path)) await execaNode(bin, ["export", "-o", path], options);
  expect(readFileSync(path, "utf8")).toContain(LAST_LINE);
});
