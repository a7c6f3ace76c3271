import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startModelServer } from "@pugi/testkit/model/server";
import { scratchFolder } from "@pugi/testkit/scratch";
import { waitUntil } from "@pugi/testkit/wait";
import { build } from "tsup";
import { afterAll } from "vitest";
import { expectedFiles, writeAll } from "../../src/manifests/workspace.ts";

const SOURCE = join(import.meta.dirname, "..", "fixtures", "probe");

/** The fixture as a checkout holds it before a build. */
export async function unbuiltProbe() {
  const folder = scratchFolder("probe");
  cpSync(join(SOURCE, "package.json"), join(folder, "package.json"));
  await writeAll(folder, await expectedFiles(SOURCE));
  return { name: "probe", folder };
}

/** The built fixture, a scripted model, and the record of the fixture's hooks. */
export async function probeSetup() {
  const probe = await unbuiltProbe();
  await build({
    entry: ["bin", "opencode", "opencode-tui"].map((name) => join(SOURCE, "src", `${name}.ts`)),
    outDir: join(probe.folder, "dist"),
    outExtension: () => ({ js: ".js" }),
    format: "esm",
    noExternal: [/./],
    removeNodeProtocol: false,
    banner: {
      js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
    },
    config: false,
    silent: true,
  });
  const model = await startModelServer(() => "Done.");
  afterAll(() => model.close());

  const path = join(scratchFolder("log"), "hooks.jsonl");
  writeFileSync(path, "");
  function hooks(session, hook?) {
    const records = readFileSync(path, "utf8")
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
    return records.filter((record) => {
      return (!session || record.session === session) && (!hook || record.hook === hook);
    });
  }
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
  const setup = { plugins: [probe], modelUrl: model.url, env: { PROBE_LOG: path } };
  return { setup, model, hooks, waitForHook, waitForRequest };
}
