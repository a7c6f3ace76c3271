import type { Planning } from "../planning/planning.ts";
import { stateOf } from "../planning/status.ts";
import type { Author, Slot } from "../runs/events.ts";
import { type Plan, planName, latestPlans } from "../runs/run.ts";
import type { Pane } from "./pane.ts";

/** Something that the user can do from the board, by its key or from the menu. */
export type BoardAction = { key: string; label: string; author?: Author } & (
  | { kind: "implement"; plan: Plan }
  | { kind: "export"; plan: Plan }
  | { kind: "ask" | "retry"; slot: Slot }
  | { kind: "merge" | "open" }
);

/** What can be done now. A plan that is in view is meant in the version that is in view. */
export function actionsOf(planning: Planning, inView: Pane[], hasAgent: boolean): BoardAction[] {
  const { run } = planning;
  const plans = latestPlans(run).map((latest) => {
    return inView.find(({ author }) => author === latest.author)?.plan ?? latest;
  });
  const onPlans = (kind: "implement" | "export", key: string, verb: string): BoardAction[] =>
    plans.map((plan) => {
      return { kind, key, label: `${verb} ${planName(run, plan)}`, author: plan.author, plan };
    });
  const onPlanners = (kind: "ask" | "retry", key: string, verb: string, states: string[]) =>
    run.planners
      .filter(({ slot }) => states.includes(stateOf(planning, slot)))
      .map(({ slot }): BoardAction => ({
        kind,
        key,
        label: `${verb} ${slot}`,
        author: slot,
        slot,
      }));
  const label = run.plans.M.length > 0 ? "Revise plan M" : "Write plan M";

  return [
    ...onPlanners("retry", "r", "Retry", ["failed", "unfinished"]),
    ...onPlans("implement", "i", "Implement"),
    ...(hasAgent && plans.length > 0 ? [{ kind: "merge", key: "m", label } as const] : []),
    ...onPlanners("ask", "a", "Ask", ["ready"]),
    ...onPlans("export", "e", "Export"),
    ...(planning.isBusy ? [] : [{ kind: "open", key: "o", label: "Open another run" } as const]),
  ];
}
