import { UsageError } from "@pugi/toolkit/errors";
import { count, withCommas } from "@pugi/toolkit/text/format";
import { printableLine } from "@pugi/toolkit/text/printable";
import { type Checkpoint, listCheckpoints } from "./helpers/snapshot/checkpoints.ts";
import { DamagedStoreError } from "./helpers/snapshot/objects.ts";
import { lastName, type RawPath } from "./helpers/snapshot/paths.ts";
import type { Store } from "./helpers/snapshot/store.ts";
import type { TreePair } from "./preview/diff.ts";
import { pathText } from "./preview/text.ts";
import { compareTrees } from "./restore/state.ts";

/** A point that the user can go back to. */
export interface Stop {
  checkpoint: Checkpoint;
  /** What followed: the whole turn for a prompt, else the time until the next checkpoint. */
  span: TreePair;
  /** The start of a session or the end of a turn, with the same files as the next checkpoint. */
  isRedundant: boolean;
}

const MAX_TITLE_LENGTH = 60;
const NAMES_IN_DETAIL = 2;

/** The newest comes first. With `nowTree`, its span runs to the present. */
export async function readTimeline(store: Store, nowTree?: string): Promise<Stop[]> {
  const all = await listCheckpoints(store);
  const turnEnds = new Map(
    all.filter(({ moment }) => moment === "after").map((end) => [turnOf(end), end]),
  );
  const stops = all.map((checkpoint, index) => {
    const { moment, tree } = checkpoint;
    const nextTree = all[index + 1]?.tree ?? nowTree;
    const turnEnd = moment === "before" ? turnEnds.get(turnOf(checkpoint)) : undefined;
    const isRedundant = (moment === "start" || moment === "after") && nextTree === tree;
    return { checkpoint, span: { from: tree, to: turnEnd?.tree ?? nextTree ?? tree }, isRedundant };
  });
  return stops.reverse();
}

/** Any start of an id will do, if no other has it. */
export async function findCheckpoint(store: Store, id: string): Promise<Checkpoint> {
  const found = (await listCheckpoints(store)).filter((checkpoint) => {
    return id !== "" && checkpoint.id.startsWith(id.toLowerCase());
  });
  if (found.length === 1 && found[0]) return found[0];
  throw new UsageError(
    found.length === 0
      ? `${store.worktree} has no checkpoint "${id}".`
      : `"${id}" fits ${count(found.length, "checkpoint")}.`,
    "See `rewind list` for the ids.",
  );
}

/** `undefined` when the store has lost one of the trees. */
export function changedFiles(store: Store, { from, to }: TreePair): RawPath[] | undefined {
  try {
    return [...compareTrees(store, from, to)]
      .filter(({ isFile }) => isFile)
      .map(({ path }) => path);
  } catch (error) {
    if (error instanceof DamagedStoreError) return undefined;
    throw error;
  }
}

/** What changed next, and whether this belongs to a session other than the user's. */
export function stopDetail(
  store: Store,
  { checkpoint, span }: Stop,
  session: string | undefined,
): string {
  const isForeign = session !== undefined && (checkpoint.session ?? session) !== session;
  const parts = [changesText(changedFiles(store, span)), isForeign ? "another session" : ""];
  return parts.filter(Boolean).join("; ");
}

function changesText(files: RawPath[] | undefined): string {
  if (!files) return "damaged";
  if (files.length === 0) return "";
  const names = files.slice(0, NAMES_IN_DETAIL).map((path) => pathText(lastName(path)));
  const more = files.length - names.length;
  return `then changed ${names.join(", ")}${more > 0 ? ` and ${withCommas(more)} more` : ""}`;
}

export function titleOf({ moment, label = "" }: Checkpoint, maxLength = MAX_TITLE_LENGTH): string {
  const characters = Array.from(label.replace(/\s+/g, " "));
  const ellipsis = characters.length > maxLength ? "…" : "";
  const words = printableLine(characters.slice(0, maxLength).join("")) + ellipsis;
  const titles = {
    start: "session start",
    before: `before "${words}"`,
    after: "end of turn",
    manual: words || "checkpoint",
    undo: `before restoring ${words}`,
  };
  return titles[moment];
}

/** Local time, with the date unless it is today's. */
export function timeOf({ time }: Checkpoint): string {
  const [then = "", now = ""] = [time, Date.now()].map((instant) => {
    const offsetMs = new Date(instant).getTimezoneOffset() * 60_000;
    return new Date(instant - offsetMs).toISOString();
  });
  const date = then.slice(0, 10);
  return now.startsWith(date) ? then.slice(11, 19) : `${date} ${then.slice(11, 16)}`;
}

function turnOf({ session, promptId }: Checkpoint): string {
  return `${session}\0${promptId}`;
}
