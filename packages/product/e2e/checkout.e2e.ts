// Installing all five straight from a checkout, built or not.

import { cpSync, globSync } from "node:fs";
import { join } from "node:path";
import { installClaude } from "@pugi/testkit/hosts/claude";
import { checkoutOf } from "@pugi/testkit/hosts/setup";
import { startModelServer } from "@pugi/testkit/model/server";
import { WORKSPACE } from "@pugi/testkit/pack";
import { installPi } from "@pugi/testkit/pi/install";
import { scratchFolder } from "@pugi/testkit/scratch";
import { afterAll, expect, test } from "vitest";
import { createShop, PLUGINS } from "./shop.ts";

const model = await startModelServer();
afterAll(() => model.close());
const { root } = createShop();

test("`pi install` of a built checkout gives all five", async () => {
  const pi = await installPi({ modelUrl: model.url, folders: [await checkoutOf(PLUGINS)] });
  await using rpc = pi.openRpc(root);
  for (const name of ["plan", "diff", "rewind", "review-tutor", "quad-review"]) {
    expect((await rpc.command(`/${name} --help`)).text).toContain("Usage:");
  }
});

test("`pi install` of an unbuilt checkout says what to run, once", async () => {
  const checkout = scratchFolder("checkout");
  const entries = PLUGINS.map((name) => `packages/${name}/pi.ts`);
  for (const path of ["package.json", "packages/host/src/pi/unbuilt.ts", ...entries]) {
    cpSync(join(WORKSPACE, path), join(checkout, path));
  }
  const pi = await installPi({ modelUrl: model.url, folders: [checkout] });
  const { exitCode, stderr } = await pi.run(root, "/quad-review");
  expect(exitCode).toBe(3);
  expect(stderr.match(/npx -y pnpm@12 build/g)).toHaveLength(1);
});

test("Claude Code copies a plugin's bundle, and none of the build tools", async () => {
  const { env } = await installClaude({ modelUrl: model.url, plugins: ["rewind"] });
  const [cwd] = globSync(join(env.CLAUDE_CONFIG_DIR, "plugins/cache/pugi/rewind/*"));
  expect(globSync(["dist/bin.js", "node_modules"], { cwd })).toEqual(["dist/bin.js"]);
});
