// What a plugin's `pi.ts` loads from a checkout that has no build. It can import no package.
import { fileURLToPath } from "node:url";
import type { Pi } from "./api.ts";

const CHECKOUT = fileURLToPath(new URL("../../../..", import.meta.url));
const ADVICE = `A Pugi plugin is not built. Run \`pnpm install && pnpm build\` in ${CHECKOUT} and restart Pi.`;

export default function unbuilt(pi: Pi): void {
  pi.on("session_start", (_, { hasUI, ui }) => {
    if (hasUI) ui.notify(ADVICE, "error");
    else process.stderr.write(`${ADVICE}\n`);
  });
  // Pi would send the missing command to the model and exit with 0, which reads as a pass.
  pi.on("input", ({ text }, { hasUI }) => {
    const name = /^\/([\w-]+)(?:\s|$)/.exec(text)?.[1];
    if (hasUI || !name || pi.getCommands().some((command) => command.name === name)) {
      return undefined;
    }
    process.exitCode = 3;
    return { action: "handled" };
  });
}
