import type { Host, Ui } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { capture } from "../helpers/snapshot/capture.ts";
import { latestSession, listCheckpoints } from "../helpers/snapshot/store/log.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { headOf, readTimeline, type TimelineEntry } from "../history/timeline.ts";
import { previewOutcome } from "../report/outcome.ts";
import { entryDetail, timeOf, titleOf } from "../report/timeline.ts";
import { lastRestore } from "../restore/journal.ts";
import { previewRestore } from "../restore/restore.ts";
import { type TurnPicker, turnsScreen } from "../screens/turns.ts";
import { askFirst, CANCELLED, COMPARING, hasChoices } from "./confirm.ts";
import { list } from "./list.ts";
import { openWhenRecorded } from "./open.ts";
import { finish, refuseIfBusy, undo, wholeRequest } from "./restore.ts";

const TITLE = "Rewind the files to";
/** A plain menu has to describe every row before it shows one. */
const MAX_MENU_ROWS = 100;

/** The command with no arguments: a picker where someone can answer, and else the list. */
export async function pick(format: string, host: Host): Promise<Outcome> {
  const { ui } = host;
  if (!ui || format === "json") return list({}, format, host);
  const store = await openWhenRecorded(host);

  if ((await lastRestore(store))?.underWay) {
    const answer = await ui.select("A restore was interrupted. Every file is whole.", [
      { label: "Finish it", value: finish },
      { label: "Undo it", value: undo },
    ]);
    return answer?.({}, host) ?? CANCELLED;
  }

  if ((await listCheckpoints(store)).length === 0) return list({}, format, host);
  host.progress("Looking at the files");
  const now = await capture(store);
  const timeline = await readTimeline(store, now);
  const entries = timeline.filter(({ isRedundant }) => !isRedundant);
  if (entries.length === 0) return { status: "ok", text: "There is no turn to go back to yet." };
  const here = {
    session: host.session?.id ?? (await latestSession(store)),
    head: headOf(store, now),
  };
  const picker: TurnPicker = { title: TITLE, entries, selected: 0, here };
  for (;;) {
    const entry = await choose(store, picker, ui);
    if (!entry) return CANCELLED;
    const refusal = await refuseIfBusy(host);
    if (refusal) return refusal;

    host.progress(COMPARING);
    const request = await wholeRequest(store, entry.checkpoint, host);
    const preview = await previewRestore(store, request);
    if (hasChoices(preview, ui)) return askFirst(store, request, preview, host);
    if (preview.kept.length > 0) return previewOutcome(request, preview);
    picker.title = `That would change nothing. ${TITLE}`;
    picker.selected = entries.indexOf(entry);
  }
}

function choose(store: Store, picker: TurnPicker, ui: Ui): Promise<TimelineEntry | undefined> {
  if (ui.show) return ui.show((frame) => turnsScreen(store, picker, frame));
  const choices = picker.entries.slice(0, MAX_MENU_ROWS).map((entry) => ({
    label: `${titleOf(entry.checkpoint)}  ${timeOf(entry.checkpoint)}`,
    detail: entryDetail(store, entry, picker.here),
    value: entry,
  }));
  return ui.select(picker.title, choices);
}
