import { UserError } from "@pugi/toolkit/errors";
import { type Checkpoint, listCheckpoints } from "./helpers/snapshot/store/log.ts";
import type { Store } from "./helpers/snapshot/store/store.ts";

/** One prompt and the work on it. */
export interface Turn {
  /** What follows `turn`: its number in this session, or for another session a checkpoint's id. */
  name: string;
  start: Checkpoint;
  /** Absent while the agent is still working, or if it was interrupted and nothing came after. */
  end?: Checkpoint;
}

const MIN_ID_LENGTH = 4;

/** Oldest first. */
export async function listTurns(store: Store, session?: string): Promise<Turn[]> {
  const open = new Map<string | undefined, Turn>();
  const turns: Turn[] = [];
  let number = 0;
  for (const checkpoint of await listCheckpoints(store)) {
    const turn = open.get(checkpoint.session);
    if (checkpoint.moment === "before") {
      if (turn) turn.end ??= checkpoint;
      const name = checkpoint.session === session ? String(++number) : checkpoint.id;
      const next = { name, start: checkpoint };
      turns.push(next);
      open.set(checkpoint.session, next);
    } else if (checkpoint.moment === "after" && turn) {
      turn.end = checkpoint;
    }
  }
  return turns;
}

export function findTurn(turns: Turn[], wanted: string): Turn {
  const hasId = ({ start, end }: Turn): boolean =>
    wanted.length >= MIN_ID_LENGTH && [start, end].some((one) => one?.id.startsWith(wanted));
  const turn = turns.find(({ name }) => name === wanted) ?? turns.findLast(hasId);
  if (turn) return turn;
  throw new UserError(`There is no turn ${wanted}.`, "Press S in the viewer to list the turns.");
}
