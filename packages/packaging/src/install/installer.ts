import { existsSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { join } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import { type Args, defineCommand, type Outcome, type Plugin } from "@pugi/host/contract/plugin";
import { explain, UserError } from "@pugi/toolkit/errors";
import { findProgram } from "@pugi/toolkit/find-program";
import { printable } from "@pugi/toolkit/text/printable";
import manifest from "../../../../package.json" with { type: "json" };
import { pluginNames } from "../manifests/workspace.ts";
import { marketplaceSteps, piSteps } from "./commands.ts";
import { openCodeSteps } from "./opencode.ts";
import type { Action, Checkout, Step } from "./step.ts";

const HOSTS: Record<
  string,
  { label: string; steps(action: Action, checkout: Checkout): Promise<Step[]> }
> = {
  pi: { label: "Pi", steps: piSteps },
  opencode: { label: "OpenCode", steps: openCodeSteps },
  claude: { label: "Claude Code", steps: (...args) => marketplaceSteps("claude", ...args) },
  codex: { label: "Codex", steps: (...args) => marketplaceSteps("codex", ...args) },
};

const FLAGS = {
  host: {
    description: "Only this host; may be repeated",
    value: "NAME",
    choices: Object.keys(HOSTS),
    multiple: true,
  },
  yes: { description: "Make the changes without asking" },
} as const;

/** A plugin only in form, which gives it the flags, help and exit codes of the others. */
export const installer: Plugin = {
  name: "install-plugins",
  version: manifest.version,
  main: defineCommand({
    description: "Install all the plugins of this checkout in each agent that is on PATH",
    flags: FLAGS,
    run: (args, host) => change("install", args, host),
  }),
  commands: {
    remove: defineCommand({
      description: "Remove them again",
      flags: FLAGS,
      run: (args, host) => change("remove", args, host),
    }),
  },
  slashCommands: [],
};

interface Plan {
  label: string;
  steps: Step[];
  fault?: string;
}

async function change(action: Action, { flags }: Args<typeof FLAGS>, host: Host): Promise<Outcome> {
  const checkout = await openCheckout(action, host.cwd);
  const names = flags.host ?? Object.keys(HOSTS);
  const found = Object.entries(HOSTS).filter(([name]) => names.includes(name) && findProgram(name));
  if (found.length === 0) {
    throw new UserError(`None of ${names.join(", ")} is on PATH.`, "Install an agent first.");
  }

  const planning = found.map(async ([, target]): Promise<Plan> => {
    try {
      return { label: target.label, steps: await target.steps(action, checkout) };
    } catch (error) {
      return { label: target.label, steps: [], fault: explain(error) };
    }
  });
  const plans = await Promise.all(planning);
  if (plans.some(({ steps }) => steps.length > 0)) {
    host.note(plans.flatMap(describePlan).join("\n"));
    if (!flags.yes && !(await confirm(host))) {
      return { status: "blocked", text: "Nothing was changed. Pass --yes to make these changes." };
    }
  }

  const results = await Promise.all(plans.map(carryOut));
  const failed = results.some(({ fault }) => fault !== undefined);
  const rows = results.map(({ label, steps, fault }) => {
    return fault === undefined
      ? `✓ ${label}: ${steps.length > 0 ? "done" : "nothing to do"}`
      : `✗ ${label}: ${fault}`;
  });
  return {
    status: failed ? "incomplete" : "ok",
    text: printable([...rows, "", ending(action, results)].join("\n")),
    data: results.map(({ label, steps, fault }) => ({
      host: label,
      steps: steps.map((step) => step.description),
      fault,
    })),
  };
}

/** What is left for the user to do or know, given the hosts in which all went well. */
function ending(action: Action, results: Plan[]): string {
  if (action === "remove") return "Your checkpoints, comments and options are still in ~/.pugi.";
  const ready = results.filter(({ fault }) => fault === undefined).map(({ label }) => label);
  if (ready.length === 0) return "Correct that, and run this again.";
  const trust = ready.includes("Codex") ? " Codex will ask you to trust the hooks." : "";
  return `Restart ${ready.join(", ")}.${trust} Keep this folder where it is.`;
}

async function openCheckout(action: Action, cwd: string): Promise<Checkout> {
  const root = await realpath(cwd);
  const plugins = await pluginNames(root);
  const isBuilt = plugins.every((name) =>
    existsSync(join(root, "packages", name, "dist", "bin.js")),
  );
  if (plugins.length > 0 && (isBuilt || action === "remove")) return { root, plugins };
  throw new UserError(
    `${root} is not a built checkout.`,
    "Run `npx -y pnpm@12 build` in the checkout.",
  );
}

function describePlan({ label, steps }: Plan): string[] {
  return steps.length === 0 ? [] : [label, ...steps.map((step) => `  ${step.description}`)];
}

async function confirm({ ui }: Host): Promise<boolean> {
  const choices = [
    { label: "Make these changes", value: true },
    { label: "Change nothing", value: false },
  ];
  return (await ui?.select("Go ahead?", choices)) === true;
}

/** A host that fails does not keep the others from their turn. */
async function carryOut(plan: Plan): Promise<Plan> {
  try {
    for (const step of plan.steps) await step.run();
    return plan;
  } catch (error) {
    return { ...plan, fault: explain(error) };
  }
}
