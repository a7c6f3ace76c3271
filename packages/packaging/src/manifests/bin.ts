// Writes the host files of the named plugins, or of all, and the marketplace.

import { join } from "node:path";
import { writeMarketplace } from "./marketplace.ts";
import { pluginNames, writeHostFiles } from "./workspace.ts";

const workspace = join(import.meta.dirname, "..", "..", "..", "..");
const named = process.argv.slice(2);

for (const name of named.length > 0 ? named : await pluginNames(workspace)) {
  await writeHostFiles(join(workspace, "packages", name));
}
await writeMarketplace(workspace);
