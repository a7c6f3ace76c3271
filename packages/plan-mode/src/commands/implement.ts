import { join } from "node:path";
import type { FlagValues } from "@pugi/host/contract/flags";
import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import type { ModelChoice } from "@pugi/host/contract/runner";
import { explain, UsageError } from "@pugi/toolkit/errors";
import { writePrivate } from "@pugi/toolkit/storage/files";
import type { Choice } from "@pugi/toolkit/terminal/screen";
import { checkEffort, modelDetail } from "../planners/choices.ts";
import type { Planning } from "../planning/planning.ts";
import { activate } from "../plans/active.ts";
import { implementPrompt } from "../plans/agent-prompts.ts";
import { runCompletionHooks } from "../plans/completion-hooks.ts";
import { planDocument } from "../plans/report.ts";
import { runsFolder } from "../runs/paths.ts";
import { type Plan, planName } from "../runs/run.ts";
import type { IMPLEMENT_FLAGS } from "./flags.ts";

type Flags = FlagValues<typeof IMPLEMENT_FLAGS>;

const BACKED_OUT = Symbol("the user backed out");

const CONTEXTS: Choice<"keep" | "fresh">[] = [
  { label: "Keep", detail: "this conversation, plus the plan", value: "keep" },
  { label: "Fresh", detail: "a new session that starts from the plan", value: "fresh" },
];

/** Hands a plan to the agent, or prints it as a prompt. `undefined` means that nothing was done. */
export async function implement(
  planning: Planning,
  { plan, note }: { plan: Plan; note: string },
  flags: Flags,
  host: Host,
): Promise<Outcome | undefined> {
  const { project, run } = planning;
  const name = planName(run, plan);
  // Any of the flags means that the user has decided, and the rest take their defaults.
  const ui = (flags.model ?? flags.effort ?? flags.context) === undefined ? host.ui : undefined;
  const model = await chooseModel(`Implement plan ${name} with`, flags, { ...host, ui });
  if (model === BACKED_OUT) return undefined;
  const context = await chooseContext(flags, { ...host, ui });
  if (context === BACKED_OUT) return undefined;

  const document = planDocument(run, plan, note);
  // Completion hooks take a file.
  const path = join(runsFolder(project.root), `${run.id}-${plan.author}${plan.version}.md`);
  await writePrivate(path, document);
  await activate(project.root, run, plan, document).catch((error: unknown) => {
    host.note(`Changes will not be compared with this plan. ${explain(error)}`);
  });
  await planning.end("implemented");
  await planning.closePlanners();
  const hookFailures = await runCompletionHooks(project, "implement", path, host.signal);

  const prompt = implementPrompt(run, plan, document);
  const data = { path, prompt, hookFailures };
  if (!host.agent) {
    for (const failure of hookFailures) host.note(failure);
    return { status: "ok", text: prompt, data };
  }
  await (context === "fresh"
    ? host.agent.startFresh?.(prompt, model)
    : host.agent.send(prompt, model));
  return { status: "ok", text: [`Implementing plan ${name}.`, ...hookFailures].join("\n"), data };
}

async function chooseModel(
  title: string,
  flags: Flags,
  { runner, agent, ui, signal }: Host,
): Promise<ModelChoice | undefined | typeof BACKED_OUT> {
  const isFlagged = (flags.model ?? flags.effort) !== undefined;
  if (!runner || !agent) {
    if (!isFlagged) return undefined;
    throw new UsageError("The model cannot be set from here.", "Choose it in your agent first.");
  }
  if (!ui && !isFlagged) return undefined;

  const models = await runner.models(signal);
  if (ui) {
    const choices = models.map((value) => ({ label: value.id, detail: modelDetail(value), value }));
    const model = await ui.select(title, choices);
    if (!model) return BACKED_OUT;
    if (model.efforts.length < 2) return { model: model.id };
    const levels = [undefined, ...model.efforts].map((effort) => {
      return { label: effort ?? "default", value: { model: model.id, effort } };
    });
    return (await ui.select("Effort", levels)) ?? BACKED_OUT;
  }

  const model = flags.model === undefined ? models[0] : models.find(({ id }) => id === flags.model);
  if (!model) {
    const known = models.slice(0, 12).map(({ id }) => id);
    throw new UsageError(`There is no model "${flags.model}" here.`, `Use ${known.join(", ")}.`);
  }
  if (flags.effort !== undefined) checkEffort(flags.effort, model);
  return { model: model.id, effort: flags.effort };
}

async function chooseContext(
  flags: Flags,
  { agent, ui }: Host,
): Promise<"keep" | "fresh" | typeof BACKED_OUT> {
  if (agent?.startFresh) {
    return ui
      ? ((await ui.select("Implement in which context?", CONTEXTS)) ?? BACKED_OUT)
      : (flags.context ?? "keep");
  }
  if (flags.context !== "fresh") return "keep";
  const next = "Open a new session yourself, and implement the plan from there.";
  throw new UsageError("A fresh session cannot be opened from here.", next);
}
