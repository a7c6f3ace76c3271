import type { Planning } from "../planners/planning.ts";
import { stateOf } from "../planners/status.ts";
import type { Author, Slot } from "../runs/events.ts";
import { type Draft, draftName, latestDrafts } from "../runs/run.ts";
import type { Pane } from "./pane.ts";

/** Something that the user can do from the board, by its key or from the menu. */
export type Action = { key: string; label: string; author?: Author } & (
  | { kind: "implement"; draft: Draft }
  | { kind: "export"; draft: Draft }
  | { kind: "ask" | "retry"; slot: Slot }
  | { kind: "merge" | "open" }
);

/** What can be done now. A plan that is in view is meant in the version that is in view. */
export function availableActions(planning: Planning, inView: Pane[], hasAgent: boolean): Action[] {
  const { run } = planning;
  const drafts = latestDrafts(run).map((latest) => {
    return inView.find(({ author }) => author === latest.author)?.draft ?? latest;
  });
  const onDrafts = (kind: "implement" | "export", key: string, verb: string) =>
    drafts.map((draft): Action => {
      return { kind, key, label: `${verb} ${draftName(run, draft)}`, author: draft.author, draft };
    });
  const onPlanners = (kind: "ask" | "retry", key: string, verb: string, states: string[]) =>
    run.planners
      .filter(({ slot }) => states.includes(stateOf(planning, slot)))
      .map(({ slot }): Action => ({ kind, key, label: `${verb} ${slot}`, author: slot, slot }));
  const mergeLabel = run.plans.M.length > 0 ? "Revise plan M" : "Write plan M";

  return [
    ...onPlanners("retry", "r", "Retry", ["failed", "unfinished"]),
    ...onDrafts("implement", "i", "Implement"),
    ...(hasAgent && drafts.length > 0
      ? [{ kind: "merge", key: "m", label: mergeLabel } as const]
      : []),
    ...onPlanners("ask", "a", "Ask", ["ready"]),
    ...onDrafts("export", "e", "Export"),
    ...(planning.isBusy ? [] : [{ kind: "open", key: "o", label: "Open another run" } as const]),
  ];
}
