import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import type { Ui } from "@pugi/host/contract/ui";
import { capture } from "../helpers/snapshot/capture.ts";
import type { Store } from "../helpers/snapshot/store.ts";
import { CANCELLED } from "../offer.ts";
import { lastRestore } from "../restore/journal.ts";
import { turnsScreen } from "../screens/turns.ts";
import { readTimeline, type Stop, stopDetail, timeOf, titleOf } from "../timeline.ts";
import { list } from "./list.ts";
import { openSettled } from "./open.ts";
import { finish, offerWhenIdle, undo, wholeRequest } from "./restore.ts";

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

  const timeline = await readTimeline(store, (await capture(store)).tree);
  const stops = timeline.filter(({ isRedundant }) => !isRedundant);
  if (stops.length === 0) return { status: "ok", text: "There is no turn to go back to yet." };
  const stop = await choose(store, stops, ui, host.session?.id);
  return stop
    ? offerWhenIdle(store, await wholeRequest(store, stop.checkpoint, host), host)
    : CANCELLED;
}

function choose(
  store: Store,
  stops: Stop[],
  ui: Ui,
  session: string | undefined,
): Promise<Stop | undefined> {
  if (ui.show) return ui.show((frame) => turnsScreen(store, stops, session, frame));
  const choices = stops.slice(0, MAX_MENU_ROWS).map((stop) => ({
    label: `${titleOf(stop.checkpoint)}  ${timeOf(stop.checkpoint)}`,
    detail: stopDetail(store, stop, session),
    value: stop,
  }));
  return ui.select("Rewind the files to", choices);
}
