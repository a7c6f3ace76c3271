import type { ExtraTool, Model, Runner } from "@pugi/host/contract/runner";
import { UserError } from "@pugi/toolkit/errors";
import { createChild } from "./child.ts";
import { claude } from "./claude/connector.ts";
import { codex } from "./codex/connector.ts";
import type { Connector } from "./connector.ts";
import { HARNESS_NAMES, type HarnessName } from "./names.ts";
import { pi } from "./pi/connector.ts";
import type { Variables } from "./process/environment.ts";
import { outputOf } from "./process/query.ts";
import type { Scratch } from "./process/scratch.ts";
import { runProgram } from "./run-program.ts";

export interface Harness extends Runner {
  name: HarnessName;
  /** Rejects only when cancelled. A usable result is remembered. */
  discover(signal: AbortSignal): Promise<Discovery>;
  extraTools(signal: AbortSignal): Promise<ExtraTool[]>;
}

interface HarnessOptions {
  /** The environment that a child's allowlisted one is taken from. */
  env?: Variables;
  /** Told of a release that is older than any that was tested. */
  warn?: (text: string) => void;
}

export type Discovery = { name: HarnessName; label: string } & (Usable | Unusable);

interface Usable {
  usable: true;
  version: string;
  /** The program's default comes first. */
  models: Model[];
}

interface Unusable {
  usable: false;
  reason: string;
  next: string;
}

const CONNECTORS: Record<HarnessName, Connector> = { pi, claude, codex };
const INQUIRY_SECONDS = 45;

export function discoverHarnesses(
  signal: AbortSignal,
  options?: HarnessOptions,
): Promise<Discovery[]> {
  return Promise.all(HARNESS_NAMES.map((name) => harness(name, options).discover(signal)));
}

/** An installed agent program as a runner. Nothing is started until it is used. */
export function harness(name: HarnessName, options: HarnessOptions = {}): Harness {
  const { env = process.env, warn } = options;
  const connector = CONNECTORS[name];
  const { label } = connector;
  let usable: Usable | undefined;

  function inquire<Result>(signal: AbortSignal, work: (scratch: Scratch) => Promise<Result>) {
    return runProgram(connector, { env, signal, seconds: INQUIRY_SECONDS }, work);
  }

  const runner: Harness = {
    name,
    label,
    async discover(signal) {
      const found =
        usable ?? (await inquire(signal, (scratch) => probe(connector, scratch)).catch(unusable));
      if (!found.usable) return { name, label, ...found };
      if (!usable && isUntested(connector, found.version)) {
        warn?.(`${describeAge(connector, found.version)} If it misbehaves, update it.`);
      }
      usable = found;
      return { name, label, ...found };
    },
    async models(signal) {
      const found = await runner.discover(signal);
      if (!found.usable) throw new UserError(found.reason, found.next);
      return found.models;
    },
    extraTools: (signal) => inquire(signal, (scratch) => connector.extraTools(scratch)),
    start: async (setup) => createChild(connector, env, setup),
  };
  return runner;
}

async function probe(connector: Connector, scratch: Scratch): Promise<Usable> {
  const listing = connector.models(scratch);
  // It is awaited once the version is known, which may explain its failure.
  listing.catch(() => {});

  const banner = await outputOf(scratch.start({ args: ["--version"] }));
  const version = /\d+\.\d+\.\d+/.exec(banner)?.[0];
  if (!version) throw new Error(`it gave its version as ${banner}`);

  const models = await listing.catch((error: unknown) => {
    if (!isUntested(connector, version)) throw error;
    throw new UserError(
      `${describeAge(connector, version)} It could not list its models.`,
      "Update it in the way that you installed it.",
    );
  });
  if (models.length > 0) return { usable: true, version, models };
  throw new UserError(`${connector.label} is not logged in.`, connector.howToLogIn);
}

function isUntested({ oldestTested }: Connector, version: string): boolean {
  return version.localeCompare(oldestTested, "en", { numeric: true }) < 0;
}

function describeAge({ label, oldestTested }: Connector, version: string): string {
  return `${label} ${version} is older than ${oldestTested}, the oldest release that was tested.`;
}

function unusable(error: unknown): Unusable {
  if (!(error instanceof UserError)) throw error;
  return { usable: false, reason: error.message, next: error.next };
}
