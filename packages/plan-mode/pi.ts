/* oxlint-disable -- Pi's modules exist only inside Pi, so they have no types here. */
// Pi lends its own modules only to a file that it compiles, so this one passes them to the bundle.
import { existsSync } from "node:fs";
import * as ai from "@earendil-works/pi-ai";
import * as agent from "@earendil-works/pi-coding-agent";
import * as tui from "@earendil-works/pi-tui";

export default async function load(pi: unknown): Promise<void> {
  const isBuilt = existsSync(new URL("dist/pi.js", import.meta.url));
  const extension = await import(isBuilt ? "./dist/pi.js" : "../host/src/pi/unbuilt.ts");
  extension.default(pi, { ai, agent, tui });
}
