import { HARNESS_NAMES } from "@pugi/harness/names";
import type { Model, ModelChoice, Runner } from "@pugi/host/contract/runner";
import { messageOf, UserError } from "@pugi/toolkit/errors";
import type { TutorRequest } from "./requests.ts";

/** What the page may know of a harness. It is usable when it has models. */
export interface HarnessInfo {
  name: string;
  label: string;
  models: Model[];
  problem?: { reason: string; next: string };
}

interface Found extends HarnessInfo {
  runner: Runner;
}

/** The harnesses on this machine. Looking for them takes seconds, so it waits until first asked. */
export class Harnesses {
  readonly #signal: AbortSignal;
  readonly #hostRunner: Runner | undefined;
  #found: Promise<Found[]> | undefined;

  constructor(signal: AbortSignal, hostRunner?: Runner) {
    this.#signal = signal;
    this.#hostRunner = hostRunner;
  }

  /** Looks again at those that were not usable, since the reader may have logged in meanwhile. */
  async list(): Promise<HarnessInfo[]> {
    const isFirstLook = this.#found === undefined;
    let found = await this.#find();
    if (!isFirstLook) {
      const retry = async (one: Found) => (one.problem ? inspect(one.runner, this.#signal) : one);
      found = await Promise.all(found.map(retry));
      this.#found = Promise.resolve(found);
    }
    return found.map(({ name, label, models, problem }) => ({ name, label, models, problem }));
  }

  /** The runner for a choice, and the level to run at. The page's word is not taken for either. */
  async check(choice: TutorRequest["choice"]): Promise<ModelChoice & { runner: Runner }> {
    const found = (await this.#find()).find(({ name }) => name === choice.harness);
    if (!found || found.problem) {
      throw new UserError(`${choice.harness} is not a usable harness.`, "Choose another.");
    }
    const model = found.models.find(({ id }) => id === choice.model);
    if (!model) {
      throw new UserError(`${found.label} cannot run ${choice.model}.`, "Choose another model.");
    }
    const pinned = model.efforts.length === 1 ? model.efforts[0] : undefined;
    const effort = choice.effort ?? pinned;
    if (effort !== undefined && !model.efforts.includes(effort)) {
      throw new UserError(`${model.label} has no thinking level ${effort}.`, "Choose another.");
    }
    return { runner: found.runner, model: model.id, effort };
  }

  #find(): Promise<Found[]> {
    this.#found ??= discover(this.#signal, this.#hostRunner);
    return this.#found;
  }
}

/** The host's own runner knows the session's models, so it stands in for its installed program. */
async function discover(signal: AbortSignal, hostRunner?: Runner): Promise<Found[]> {
  // The harnesses bring execa, which would slow every launch.
  const { harness } = await import("@pugi/harness/harness");
  const runners = new Map<string, Runner>(HARNESS_NAMES.map((name) => [name, harness(name)]));
  if (hostRunner) runners.set(hostRunner.name, hostRunner);
  return Promise.all([...runners.values()].map((runner) => inspect(runner, signal)));
}

async function inspect(runner: Runner, signal: AbortSignal): Promise<Found> {
  const { name, label } = runner;
  try {
    const models = await runner.models(signal);
    if (models.length > 0) return { name, label, models, runner };
    throw new UserError(`${label} has no model.`, "Log in to a provider there.");
  } catch (error) {
    const next = error instanceof UserError ? error.next : "";
    return { name, label, models: [], runner, problem: { reason: messageOf(error), next } };
  }
}
