import { DEFAULT_MODEL } from "@pugi/harness/names";
import type { Host } from "@pugi/host/contract/host";
import type { Model } from "@pugi/host/contract/runner";
import { explain, UsageError } from "@pugi/toolkit/errors";
import { readRecord, writeRecord } from "@pugi/toolkit/storage/records";
import * as z from "zod";
import { type PlannerChoice, plannerChoiceSchema, SLOTS } from "../runs/events.ts";
import { choicesFile } from "../runs/paths.ts";
import { findRunner, ownRunnerName } from "./runners.ts";

const FORMAT = { version: 1, schema: z.object({ planners: z.array(plannerChoiceSchema).max(2) }) };

const fileOf = (host: Host) => choicesFile(ownRunnerName(host) ?? "shell");

/** From `--planner HARNESS:MODEL`. One `--effort` holds for both planners, and two go in order. */
export async function flaggedPlanners(
  specs: string[],
  efforts: string[],
  host: Host,
): Promise<PlannerChoice[]> {
  if (specs.length > SLOTS.length) {
    throw new UsageError("There can be at most two planners.", "Give --planner once or twice.");
  }
  if (efforts.length > specs.length) {
    throw new UsageError("Each --effort belongs to a --planner.", "Add one, or drop --effort.");
  }
  return Promise.all(
    specs.map(async (spec, index) => {
      const [typed = "", ...rest] = spec.split(":");
      // `host` means the host's own models, as it does in quad-review.
      const runner = (typed === "host" && ownRunnerName(host)) || typed;
      const found = await findRunner(runner, host);
      const [current] = found === host.runner ? await found.models(host.signal) : [];
      const model = rest.join(":") || (current?.id ?? DEFAULT_MODEL);
      const effort = efforts[index] ?? efforts[0];
      if (effort === undefined || effort === "default") return { runner, model };
      // Some harnesses ignore an effort that they do not know.
      const known = (await found.models(host.signal)).find(({ id }) => id === model);
      checkEffort(effort, known);
      return { runner, model, effort };
    }),
  );
}

export function checkEffort(effort: string, model?: Model): void {
  if (!model || model.efforts.includes(effort)) return;
  const next = model.efforts.length > 0 ? `Use ${model.efforts.join(", ")}.` : "Leave it out.";
  throw new UsageError(`${model.id} has no effort "${effort}".`, next);
}

/** The label, unless the id says it already. */
export function modelDetail({ id, label }: Model): string | undefined {
  return id.endsWith(label) ? undefined : label;
}

/** The last choice in this host. A file that cannot be read costs only the memory. */
export async function rememberedPlanners(host: Host): Promise<PlannerChoice[]> {
  try {
    return (await readRecord(fileOf(host), FORMAT))?.planners ?? [];
  } catch (error) {
    host.note(explain(error));
    return [];
  }
}

/** A file that does not open may be a newer release's, and is left as it is. */
export async function rememberPlanners(planners: PlannerChoice[], host: Host): Promise<void> {
  const stored = await readRecord(fileOf(host), FORMAT).catch(() => null);
  if (stored !== null) await writeRecord(fileOf(host), FORMAT, FORMAT.schema.parse({ planners }));
}
