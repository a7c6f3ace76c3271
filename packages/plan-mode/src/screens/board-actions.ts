// What the user can do to a run from the board. Each of these spends money, or writes or ends
// something, so a key only lists its actions, and Enter starts one.

import type { Host } from "@pugi/host/contract/host";
import { count } from "@pugi/toolkit/text/format";
import { exportAndEnd } from "../planning/actions.ts";
import type { Planning } from "../planning/planning.ts";
import { stateOf } from "../planning/status.ts";
import { plannerLabel } from "../plans/report.ts";
import { commentsOn, openComments } from "../runs/comments.ts";
import type { Author, PlannerConfig } from "../runs/events.ts";
import { latestPlans, type Plan, planName } from "../runs/run.ts";
import type { FooterField } from "./footer-field.ts";
import type { Tabs } from "./tabs.ts";

/** What the user left the board to do. */
export type BoardExit =
  | { kind: "hide" | "stop" | "merge" | "open" }
  | { kind: "implement"; plan: Plan; note: string };

export interface BoardAction {
  key: string;
  label: string;
  detail?: string;
  /** For the row of keys. An action without one is only in the menu. */
  hint?: string;
  author?: Author;
  run: () => void;
}

export interface BoardControls {
  planning: Planning;
  host: Host;
  tabs: Tabs;
  field: FooterField;
  close: (exit: BoardExit) => void;
  /** Shows how work in the background ended. */
  report: (work: Promise<string | void>) => void;
}

/** Those on the plan with the cursor come first. A plan is meant in the version that is in view. */
export function runActions(controls: BoardControls): BoardAction[] {
  const { planning, tabs } = controls;
  const plans = latestPlans(planning.run).map((latest) => {
    return tabs.current.panes.find(({ author }) => author === latest.author)?.plan ?? latest;
  });
  const actions = [
    ...planning.run.planners.flatMap((planner) => plannerActions(planner, controls)),
    ...(plans.length > 0 ? agentActions(controls) : []),
    ...plans.flatMap((plan) => planActions(plan, controls)),
  ];
  const isNear = ({ author }: BoardAction) => Number(author === tabs.pane?.author);
  return actions.toSorted((one, other) => isNear(other) - isNear(one));
}

function plannerActions(planner: PlannerConfig, controls: BoardControls): BoardAction[] {
  const { planning, tabs, field, report } = controls;
  const { slot } = planner;
  const state = stateOf(planning, slot);
  const common = { author: slot, detail: `runs ${plannerLabel(planner)}` };
  function start(work: () => void): void {
    tabs.show(slot);
    work();
    report(planning.resume());
  }

  if (state === "failed" || state === "unfinished") {
    const run = () => start(() => planning.plan(slot));
    return [{ ...common, key: "r", hint: "retry", label: `Retry ${slot}`, run }];
  }
  if (state !== "ready") return [];

  function ask(question: string): void {
    if (question === "") return;
    tabs.show(slot);
    report(planning.ask(slot, question).then(() => {}));
  }
  const comments = openComments(planning.run, slot).length;
  const send = {
    ...common,
    key: ":w",
    hint: "send",
    label: `Send ${count(comments, "comment")} to planner ${slot}`,
    run: () => start(() => planning.revise(slot)),
  };
  const question = { label: `Ask ${slot}: `, keys: ["enter send", "esc back"], onEnter: ask };
  return [
    ...(comments > 0 ? [send] : []),
    { ...common, key: "a", label: `Ask ${slot}`, run: () => field.open(question) },
  ];
}

function agentActions({ planning, host, close }: BoardControls): BoardAction[] {
  const comments = openComments(planning.run).length;
  const common = {
    author: "M",
    detail: host.agent ? "starts a turn of your agent" : "prints a prompt for your agent",
    run: () => close({ kind: "merge" }),
  } as const;
  const label = planning.run.plans.M.length > 0 ? "Revise plan M" : "Write plan M";
  const send = `Send ${count(comments, "comment")} to your agent, for plan M`;
  return [
    ...(comments > 0 ? [{ ...common, key: ":w", hint: "send", label: send }] : []),
    ...(host.agent ? [{ ...common, key: "m", hint: "plan M", label }] : []),
  ];
}

function planActions(plan: Plan, controls: BoardControls): BoardAction[] {
  const { planning, host, field, close, report } = controls;
  const name = planName(planning.run, plan);
  const comments = commentsOn(planning.run, plan).length;
  const detail = comments > 0 ? `with your ${count(comments, "comment")}` : undefined;
  const implement = (note: string) => close({ kind: "implement", plan, note });
  const note = { label: "Note: ", keys: [`enter implement ${name}`, "esc back"], multiline: true };
  const askForNote = () => field.open({ ...note, onEnter: implement });
  const exportPlan = () =>
    report(exportAndEnd(planning, plan, host.signal).then(({ text }) => text));
  return [
    { key: "i", hint: "implement", label: `Implement ${name}`, run: () => implement("") },
    { key: "i", label: `Implement ${name} with a note`, run: askForNote },
    { key: "e", label: `Export ${name}`, run: exportPlan },
  ].map((action) => ({ ...action, author: plan.author, detail }));
}
