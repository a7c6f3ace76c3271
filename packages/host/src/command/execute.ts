import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import {
  explain,
  hasCode,
  ignoreMissing,
  missingConfig,
  UsageError,
  UserError,
} from "@pugi/toolkit/errors";
import { printable } from "@pugi/toolkit/text/printable";
import type { Host } from "../contract/host.ts";
import type { Outcome, Plugin } from "../contract/plugin.ts";
import { helpText } from "./help.ts";
import { type Alias, parseInvocation } from "./parse.ts";

export const EXIT_CODES = { ok: 0, blocked: 1, usage: 2, incomplete: 3 } as const;

export interface Result extends Omit<Outcome, "status" | "data"> {
  exitCode: number;
  /** `text` tells of a fault and is not a result, so it belongs on stderr. */
  failed: boolean;
}

/** Runs a command line for any adapter. It never rejects: a plugin must not take its host down. */
export async function execute(
  plugin: Plugin,
  words: string[],
  host: Host,
  alias?: Alias,
): Promise<Result> {
  try {
    const { status, data: _, ...shown } = await run(plugin, words, host, alias);
    return { ...shown, exitCode: EXIT_CODES[status], failed: false };
  } catch (error) {
    return failure(plugin, host.signal.aborted ? new UserError("Cancelled.", "") : error);
  }
}

export function failure(plugin: Plugin, thrown: unknown): Result {
  // Code is loaded when it is first used, and each build gives its files new names.
  const error = hasCode(thrown, "ERR_MODULE_NOT_FOUND")
    ? new UserError("The plugin's files changed while it was running.", "Restart your agent.")
    : thrown;
  const isBug = error instanceof Error && !(error instanceof UserError) && !("syscall" in error);
  const message = isBug ? error.stack || error.message : explain(error);
  return {
    text: printable(`${plugin.name}: ${message}`.trimEnd()),
    exitCode: error instanceof UsageError ? EXIT_CODES.usage : EXIT_CODES.incomplete,
    failed: true,
  };
}

async function run(plugin: Plugin, words: string[], host: Host, alias?: Alias): Promise<Outcome> {
  const invocation = parseInvocation(plugin, words, alias);
  if (invocation.help) return { status: "ok", text: helpText(plugin, invocation) };
  if (invocation.version) return { status: "ok", text: plugin.version };

  const { command, args, cwd, config } = invocation;
  const outcome = await command.run(args, {
    ...host,
    cwd: cwd === undefined ? host.cwd : await existingFolder(resolve(host.cwd, cwd)),
    configFile:
      config === undefined ? host.configFile : await existingConfig(resolve(host.cwd, config)),
  });
  if (args.format === "text") return outcome;
  const asJson = args.format === "json" && outcome.data !== undefined;
  return {
    status: outcome.status,
    text: asJson ? JSON.stringify(outcome.data, null, 2) : outcome.text,
  };
}

async function existingFolder(path: string): Promise<string> {
  const stats = await stat(path).catch(ignoreMissing);
  if (!stats?.isDirectory()) {
    throw new UsageError(`${path} is not a folder.`, "Check the --cwd path.");
  }
  return path;
}

/** A command may find that it needs no option, and would then pass over a mistyped path. */
async function existingConfig(path: string): Promise<string> {
  if (await stat(path).catch(ignoreMissing)) return path;
  throw missingConfig(path);
}
