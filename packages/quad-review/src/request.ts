import type { Host } from "@pugi/host/contract/host";
import { readChange } from "./change/change.ts";
import type { Setup } from "./change/setup.ts";
import { type ReviewedTree, reviewedTree } from "./change/tree.ts";
import { type GateArgs, parseMaxCost } from "./config/flags.ts";
import { type Briefing, readBriefing } from "./context/briefing.ts";
import { followFindings } from "./findings/follow.ts";
import type { Before } from "./findings/plan.ts";
import { type Earlier, NO_MEMORY } from "./record/memory.ts";
import { chooseSeats, type Seat } from "./review/seats.ts";
import { type Cache, openCache } from "./store/cache.ts";

export interface ReviewRequest extends Briefing {
  setup: Setup;
  tree: ReviewedTree;
  cache: Cache;
  /** None when offline. */
  seats: Seat[];
  flags: GateArgs["flags"];
  maxCostUsd: number;
  earlier: Earlier;
  /** The earlier findings at their places in the change as it is now. */
  before: Before;
}

/** Offline no model is paid, so only memory sets a limit. */
const MAX_OFFLINE_BYTES = 32_000_000;

const FIRST_RUN: Earlier = { memory: NO_MEMORY, dismissals: [], gaps: [], notes: [] };

/** Reads the change and chooses who reviews it. Nothing is sent yet. */
export async function readRequest(
  setup: Setup,
  flags: GateArgs["flags"],
  host: Host,
  earlier = FIRST_RUN,
): Promise<ReviewRequest> {
  const chosen = chooseSeats(flags, setup.options);
  const maxCostUsd = parseMaxCost(flags["max-cost"]) ?? setup.options.maxCostUsd;
  const cache = openCache("results", { fresh: flags.fresh, note: (text) => host.note(text) });
  const maxBytes = Math.max(setup.options.maxTotalBytes, flags.offline ? MAX_OFFLINE_BYTES : 0);
  const briefing = await readBriefing(setup, await readChange(setup, maxBytes), flags, host);
  const tree = reviewedTree(setup, briefing.change);

  const before = {
    findings: await followFindings(earlier, briefing.change, tree),
    readings: earlier.memory.readings,
    fresh: flags.fresh === true,
  };
  const seats = flags.offline ? [] : chosen;
  return { ...briefing, setup, tree, cache, flags, maxCostUsd, seats, earlier, before };
}
