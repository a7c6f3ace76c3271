// Pi, Claude Code and Codex are changed through their own commands.

import { UserError } from "@pugi/toolkit/errors";
import { execa } from "execa";
import { MARKETPLACE_NAME } from "../manifests/marketplace.ts";
import type { Action, Checkout, Step } from "./step.ts";

const TIMEOUT_MS = 120_000;

const MARKETPLACE_VERBS = {
  claude: { install: "install", remove: "uninstall" },
  codex: { install: "add", remove: "remove" },
};

export async function piSteps(action: Action, { root }: Checkout): Promise<Step[]> {
  const isInstalled = linesOf(await run("pi", ["list"])).includes(root);
  return isInstalled === (action === "install") ? [] : [step("pi", [action, root])];
}

export async function marketplaceSteps(
  program: keyof typeof MARKETPLACE_VERBS,
  action: Action,
  { root, plugins }: Checkout,
): Promise<Step[]> {
  const ids = plugins.map((name) => `${name}@${MARKETPLACE_NAME}`);
  const verb = MARKETPLACE_VERBS[program][action];
  if (action === "install") {
    // Adding again is harmless, and is how Codex refreshes its copy.
    const marketplace = step(program, ["plugin", "marketplace", "add", root]);
    return [marketplace, ...ids.map((id) => step(program, ["plugin", verb, id]))];
  }

  const marketplaces = await run(program, ["plugin", "marketplace", "list"]);
  if (!marketplaces.split(/\s+/).includes(MARKETPLACE_NAME)) return [];
  const listed = new Set((await run(program, ["plugin", "list"])).split(/\s+/));
  return [
    ...ids.filter((id) => listed.has(id)).map((id) => step(program, ["plugin", verb, id])),
    step(program, ["plugin", "marketplace", "remove", MARKETPLACE_NAME]),
  ];
}

function step(program: string, args: string[]): Step {
  return {
    description: `run: ${[program, ...args].join(" ")}`,
    run: () => run(program, args),
  };
}

async function run(program: string, args: string[]): Promise<string> {
  const options = { stdin: "ignore", all: true, reject: false, timeout: TIMEOUT_MS } as const;
  const { failed, all, stdout, shortMessage } = await execa(program, args, {
    ...options,
    env: { NO_COLOR: "1" },
  });
  if (!failed) return stdout;
  throw new UserError(
    `\`${[program, ...args].join(" ")}\` failed (${all.trim() || shortMessage}).`,
    "Run it yourself to see more.",
  );
}

function linesOf(text: string): string[] {
  return text.split("\n").map((line) => line.trim());
}
