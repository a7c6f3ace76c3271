import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import type { Ui } from "@pugi/toolkit/terminal/screen";
import { capture } from "../helpers/snapshot/capture.ts";
import { listCheckpoints } from "../helpers/snapshot/checkpoints.ts";
import type { Store } from "../helpers/snapshot/store.ts";
import { askFirst, CANCELLED, COMPARING } from "../offer.ts";
import { lastRestore } from "../restore/journal.ts";
import { previewRestore } from "../rewind.ts";
import { type Picker, turnsScreen } from "../screens/turns.ts";
import { readTimeline, type Stop, stopDetail, timeOf, titleOf } from "../timeline.ts";
import { list } from "./list.ts";
import { openSettled } from "./open.ts";
import { finish, refuseIfBusy, undo, wholeRequest } from "./restore.ts";

const TITLE = "Rewind the files to";
/** A plain menu has to describe every row before it shows one. */
const MAX_MENU_ROWS = 100;

/** The command with no arguments: a picker where someone can answer, and else the list. */
export async function pick(format: string, host: Host): Promise<Outcome> {
  const { ui } = host;
  if (!ui || format === "json") return list({}, format, host);
  const store = await openSettled(host);

  if ((await lastRestore(store))?.underWay) {
    const answer = await ui.select("A restore was interrupted. Every file is whole.", [
      { label: "Finish it", value: finish },
      { label: "Undo it", value: undo },
    ]);
    return answer?.({}, host) ?? CANCELLED;
  }

  if ((await listCheckpoints(store)).length === 0) return list({}, format, host);
  host.progress("Looking at the files");
  const timeline = await readTimeline(store, (await capture(store)).tree);
  const stops = timeline.filter(({ isRedundant }) => !isRedundant);
  if (stops.length === 0) return { status: "ok", text: "There is no turn to go back to yet." };
  const picker: Picker = { title: TITLE, stops, selected: 0, session: host.session?.id };
  for (;;) {
    const stop = await choose(store, picker, ui);
    if (!stop) return CANCELLED;
    const refusal = await refuseIfBusy(host);
    if (refusal) return refusal;

    host.progress(COMPARING);
    const request = await wholeRequest(store, stop.checkpoint, host);
    const preview = await previewRestore(store, request);
    if (preview.changes.length > 0) return askFirst(store, request, preview, host);
    picker.title = `That would change nothing. ${TITLE}`;
    picker.selected = stops.indexOf(stop);
  }
}

function choose(store: Store, picker: Picker, ui: Ui): Promise<Stop | undefined> {
  if (ui.show) return ui.show((frame) => turnsScreen(store, picker, frame));
  const choices = picker.stops.slice(0, MAX_MENU_ROWS).map((stop) => ({
    label: `${titleOf(stop.checkpoint)}  ${timeOf(stop.checkpoint)}`,
    detail: stopDetail(store, stop, picker.session),
    value: stop,
  }));
  return ui.select(picker.title, choices);
}
