import { pickerScreen } from "@pugi/toolkit/terminal/picker";
import type { Choice } from "@pugi/toolkit/terminal/screen";
import { isDraft } from "../comments/thread.ts";
import { closedLabel, summaryOf } from "../document/cards.ts";
import type { FindingThread } from "../findings/finding.ts";
import { nameOf } from "../paint/items.ts";
import { type Scope, SCOPES } from "../scopes/scope.ts";
import { listTurns } from "../turns.ts";
import type { Viewer } from "../viewer/viewer.ts";
import { showScope } from "./command-line.ts";
import { toThreadNamed } from "./navigation.ts";

const STATE_WIDTH = 11;

/** The scopes, then the earlier turns with the latest first. The paths stay as they are. */
export async function chooseScope(viewer: Viewer): Promise<void> {
  const { project, scope } = viewer.review;
  const { paths } = scope;
  const turns = project.store ? await listTurns(project.store, project.session) : [];
  const choices: Choice<Scope>[] = [
    ...Object.entries(SCOPES).map(([name, detail]) => {
      return { label: name, detail, value: { name: name as Scope["name"], paths } };
    }),
    ...turns.toReversed().map(({ name, start }) => {
      const value: Scope = { name: "turn", argument: name, paths };
      return { label: `turn ${name}`, detail: start.label, value };
    }),
  ];
  viewer.openModal<Scope | undefined>(
    (frame) => pickerScreen("Show the changes", choices, frame),
    (chosen) => chosen && showScope(viewer, chosen),
  );
}

/** Open threads come first. Choosing a closed one shows the closed ones. */
export function listThreads(viewer: Viewer): void {
  const { commentState } = viewer.review;
  const locations = new Map(commentState.threads.map(({ id, location }) => [id, location]));
  const choices = commentState.allThreads
    .toSorted((one, other) => Number(one.isResolved) - Number(other.isResolved))
    .map((thread) => {
      const { path, lines } = locations.get(thread.id) ?? { ...thread.anchor, lines: undefined };
      const label = `${stateOf(thread).padEnd(STATE_WIDTH)}${nameOf(path)}${lines ? `:${lines.start}` : ""}`;
      return { label, detail: summaryOf(thread), value: thread };
    });
  if (choices.length === 0) return viewer.say("There are no threads.");

  viewer.openModal<FindingThread | undefined>(
    (frame) => pickerScreen("Threads", choices, frame),
    async (thread) => {
      if (!thread) return;
      if (thread.isResolved && !commentState.showsResolved) await commentState.toggleResolved();
      viewer.update();
      toThreadNamed(viewer, thread.id);
    },
  );
}

function stateOf(thread: FindingThread): string {
  const { isResolved, finding, notes } = thread;
  const last = notes.at(-1);
  if (isResolved || finding?.state === "fixed" || last?.kind === "rejection") {
    return closedLabel(thread);
  }
  if (notes.some(isDraft)) return "Draft";
  if (last?.kind === "reply") return "Answered";
  return last?.kind === "finding" ? "Finding" : "Sent";
}
