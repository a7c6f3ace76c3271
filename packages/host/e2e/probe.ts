// One fixture plugin, which uses every part of the contract, serves the tests of every adapter.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PLUGIN_ENTRIES, pluginBundle } from "@pugi/packaging/bundle/plugin-bundle";
import { expectedFiles, writeAll } from "@pugi/packaging/manifests/workspace";
import { startModelServer } from "@pugi/testkit/model/server";
import { WORKSPACE } from "@pugi/testkit/pack";
import { scratchFolder } from "@pugi/testkit/scratch";
import { waitUntil } from "@pugi/testkit/wait";
import { build } from "rolldown";
import { afterAll } from "vitest";

const SOURCE = join(import.meta.dirname, "fixtures", "probe");

/** The fixture as a checkout holds it before a build. */
export async function unbuiltProbe() {
  const folder = scratchFolder("probe");
  cpSync(join(SOURCE, "package.json"), join(folder, "package.json"));
  cpSync(join(WORKSPACE, "packages", "quad-review", "pi.ts"), join(folder, "pi.ts"));
  await writeAll(folder, await expectedFiles(SOURCE));
  return { name: "probe", folder };
}

/** Only Pi can load one under another name, as the other hosts' files say "probe". */
export async function buildProbe(name = "probe") {
  const { folder } = await unbuiltProbe();
  const entries = PLUGIN_ENTRIES.map((entry) => join(SOURCE, entry));
  const bundle = pluginBundle({ entries, outputFolder: join(folder, "dist") });
  const define = { "process.env.PROBE_NAME": JSON.stringify(name) };
  await build({ ...bundle, transform: { ...bundle.transform, define } });
  return { name, folder };
}

/** Where the probes record their hooks, given `env`. */
export function hookLog() {
  const path = join(scratchFolder("log"), "hooks.jsonl");
  writeFileSync(path, "");
  /** The records that have all of these fields. */
  function read(wanted = {}) {
    const fields = Object.entries({ plugin: "probe", ...wanted }).filter(([, value]) => value);
    const lines = readFileSync(path, "utf8").split("\n").slice(0, -1);
    return lines
      .map((line) => JSON.parse(line))
      .filter((record) => fields.every(([field, value]) => record[field] === value));
  }
  return { env: { PROBE_LOG: path }, read };
}

/** The built fixture, a scripted model, and the record of the fixture's hooks. */
export async function probeSetup() {
  const model = await startModelServer(() => "Done.");
  afterAll(() => model.close());
  const { env, read } = hookLog();
  const hooks = (session, hook?) => read({ session, hook });

  function waitForHook(session, hook, count = 1) {
    return waitUntil(
      () => hooks(session, hook)[count - 1],
      () => `${hook} among ${JSON.stringify(hooks(session))}`,
    );
  }
  function waitForRequest(text) {
    return waitUntil(
      () => model.requests.find(({ raw }) => raw.includes(text)),
      () => `a model request with "${text}"`,
    );
  }
  const setup = { plugins: [await buildProbe()], modelUrl: model.url, env };
  return { setup, model, hooks, waitForHook, waitForRequest };
}
