import { UserError } from "@pugi/toolkit/errors";
import type { Model, ModelChoice, Runner } from "../contract/runner.ts";
import type { Context } from "./api.ts";
import { startChild } from "./child.ts";
import { idOf, type PiModel } from "./model-api.ts";
import type { Session } from "./session.ts";

/** The session's own models, those of other extensions included, called from this process. */
export function piRunner(session: Session): Runner {
  return {
    name: "pi",
    label: "Pi",
    models: async () => listModels(session),
    start: async (setup) =>
      startChild(session, { ...setup, ...chooseModel(session.context, setup) }),
  };
}

/** The model that a choice names, and the level to run it at. `default` is the session's model. */
export function chooseModel(
  context: Context,
  choice: ModelChoice,
): { model: PiModel; effort?: string } {
  const id = choice.model === "default" && context.model ? idOf(context.model) : choice.model;
  const model = context.modelRegistry.getAvailable().find((candidate) => idOf(candidate) === id);
  if (!model) {
    throw new UserError(`Pi cannot run ${id}.`, "Name a model from /model, as provider/id.");
  }
  const scoped = context.scopedModels.find((entry) => idOf(entry.model) === id);
  return { model, effort: choice.effort ?? scoped?.thinkingLevel };
}

/** The scoped models if there is a scope, else all. The session's current one comes first. */
function listModels({ context, modules }: Session): Model[] {
  const { scopedModels, modelRegistry } = context;
  const offered: Context["scopedModels"] =
    scopedModels.length > 0
      ? scopedModels
      : modelRegistry.getAvailable().map((model) => ({ model }));
  const models = offered.map(({ model, thinkingLevel }) => {
    const levels = thinkingLevel ? [thinkingLevel] : modules.ai.getSupportedThinkingLevels(model);
    return { id: idOf(model), label: model.name, efforts: model.reasoning ? levels : [] };
  });
  const current = context.model && idOf(context.model);
  return models.toSorted((a, b) => Number(b.id === current) - Number(a.id === current));
}
