// What a plugin's `pi.ts` loads from a checkout that has no build. It can import no package.

import { fileURLToPath } from "node:url";
import type { Pi } from "./api.ts";

const CHECKOUT = fileURLToPath(new URL("../../../..", import.meta.url));
const ADVICE = `A Pugi plugin is not built. Run \`npx -y pnpm@12 build\` in ${CHECKOUT} and restart Pi.`;

/** Pi loads this file afresh for each plugin, and one piece of advice serves them all. */
const ADVISED = Symbol.for("pugi.unbuilt.advised");

export default function unbuilt(pi: Pi): void {
  pi.on("session_start", (_, { hasUI, ui }) => {
    if (ADVISED in globalThis) return;
    Object.assign(globalThis, { [ADVISED]: true });
    if (hasUI) ui.notify(ADVICE, "error");
    else process.stderr.write(`${ADVICE}\n`);
  });
  // Pi would send the missing command to the model, whose answer or exit code 0 reads as a pass.
  pi.on("input", ({ text }, { hasUI, ui }) => {
    const name = /^\/([\w-]+)(?:\s|$)/.exec(text)?.[1];
    if (!name || pi.getCommands().some((command) => command.name === name)) return undefined;
    if (hasUI) ui.notify(`There is no /${name}. ${ADVICE}`, "error");
    else process.exitCode = 3;
    return { action: "handled" };
  });
}
