import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { WORKSPACE } from "@pugi/testkit/pack";
import { scratchFolder } from "@pugi/testkit/scratch";
import { build } from "tsup";

/** A package laid out as a real plugin is, with the fixture as its own separate bundle. */
export async function buildProbe(name) {
  const folder = join(scratchFolder("probe"), name);
  const entry = { pi: join(import.meta.dirname, "fixtures", "probe.ts") };
  const outDir = join(folder, "dist");
  const outExtension = () => ({ js: ".js" });
  await build({
    entry,
    outDir,
    outExtension,
    format: "esm",
    noExternal: [/./],
    removeNodeProtocol: false,
    config: false,
    silent: true,
  });
  cpSync(join(WORKSPACE, "packages", "quad-review", "pi.ts"), join(folder, "pi.ts"));
  const manifest = { name, type: "module", pi: { extensions: ["./pi.ts"] } };
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  return folder;
}

/** Where the probes record their hooks. */
export function hookLog() {
  const path = join(scratchFolder("log"), "hooks.jsonl");
  writeFileSync(path, "");
  return {
    env: { PROBE_LOG: path },
    read(hook?, plugin = "one") {
      const records = readFileSync(path, "utf8")
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line));
      return records.filter(
        (record) => record.plugin === plugin && (!hook || record.hook === hook),
      );
    },
  };
}
