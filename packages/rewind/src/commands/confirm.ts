import type { Host, Ui } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import type { Choice } from "@pugi/toolkit/terminal/screen";
import { count } from "@pugi/toolkit/text/format";
import type { RawPath } from "../helpers/snapshot/base/paths.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { amount, previewOutcome, question, resultOutcome } from "../report/outcome.ts";
import type { Preview } from "../restore/preview.ts";
import { previewRestore, restore } from "../restore/restore.ts";
import type { PathSelection, RestoreRequest } from "../restore/scope.ts";
import { filesScreen } from "../screens/files.ts";

export interface ConfirmFlags {
  yes?: boolean;
  "keep-outside"?: boolean;
}

export const COMPARING = "Comparing the files with the checkpoint";
const RESTORING = "Restoring the files";

export const CANCELLED: Outcome = { status: "blocked", text: "The files were left as they are." };

/** What the user made of a preview: the paths to leave alone, and the ignored files to restore too. */
type Answer = Required<Pick<PathSelection, "except" | "named">>;

/** Shows a restore, asks, and carries it out. */
export async function confirmAndRestore(
  store: Store,
  request: RestoreRequest,
  host: Host,
  flags: ConfirmFlags = {},
): Promise<Outcome> {
  host.progress(flags.yes ? RESTORING : COMPARING);
  if (flags["keep-outside"]) {
    const except = markedPaths(await previewRestore(store, request));
    return confirmAndRestore(store, withAnswer(request, { except, named: [] }), host, {
      yes: flags.yes,
    });
  }
  if (flags.yes) return resultOutcome(request, await restore(store, request), host);
  return askFirst(store, request, await previewRestore(store, request), host);
}

export async function askFirst(
  store: Store,
  request: RestoreRequest,
  preview: Preview,
  host: Host,
): Promise<Outcome> {
  // With nothing to ask about, this still closes the record of an interrupted restore.
  if (!hasChoices(preview, host.ui)) {
    return resultOutcome(request, await restore(store, request, preview), host);
  }
  if (!host.ui) {
    const { text, data } = previewOutcome(request, preview);
    return { status: "blocked", text: `${text}\nNothing was changed. Add --yes to do this.`, data };
  }
  const answer = await ask(store, request, preview, host.ui);
  if (!answer) return CANCELLED;
  host.progress(RESTORING);
  return resultOutcome(request, await restore(store, withAnswer(request, answer), preview), host);
}

export function hasChoices({ changes, optional }: Preview, ui: Ui | undefined): boolean {
  return changes.length > 0 || (optional.length > 0 && ui?.show !== undefined);
}

/** `undefined` means that the user wants no restore. */
async function ask(
  store: Store,
  request: RestoreRequest,
  preview: Preview,
  ui: Ui,
): Promise<Answer | undefined> {
  const { changes, crossings } = preview;
  const marked = markedPaths(preview);
  const others = changes.length - marked.length;
  const choices: Choice<Answer | "choose" | undefined>[] = [];
  if (changes.length > 0) {
    choices.push({ label: `Restore ${amount(changes)}`, value: { except: [], named: [] } });
  }
  if (marked.length > 0 && others > 0) {
    const label = `Keep the ${count(marked.length, "file")} marked "!"`;
    choices.push({
      label,
      detail: `and restore the other ${others}`,
      value: { except: marked, named: [] },
    });
  }
  if (ui.show) {
    choices.push({ label: "Choose files", detail: "and see their diffs", value: "choose" });
  }
  // Across branches most of the changes came with the checkout, so Enter alone must do nothing.
  const isOtherBranch = crossings.some(({ kind }) => kind === "branch");
  choices.splice(isOtherBranch ? 0 : choices.length, 0, {
    label: "Leave the files as they are",
    value: undefined,
  });

  const answer = await ui.select(question(request, preview), choices);
  if (answer !== "choose") return answer;
  const ticked = await ui.show?.<Set<RawPath> | undefined>((frame) => {
    return filesScreen(store, preview, { startsTicked: !isOtherBranch }, frame);
  });
  if (!ticked) return ask(store, request, preview, ui);
  return {
    except: changes.map(({ path }) => path).filter((path) => !ticked.has(path)),
    named: preview.optional.map(({ path }) => path).filter((path) => ticked.has(path)),
  };
}

function markedPaths({ changes }: Preview): RawPath[] {
  return changes.filter(({ origin }) => origin).map(({ path }) => path);
}

function withAnswer(request: RestoreRequest, answer: Answer): RestoreRequest {
  const { only, except, named = [] } = request.selection;
  return {
    ...request,
    selection: { only, except: [...except, ...answer.except], named: [...named, ...answer.named] },
  };
}
