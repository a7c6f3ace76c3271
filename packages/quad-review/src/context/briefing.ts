import type { Host } from "@pugi/host/contract/host";
import type { Change } from "../change/change.ts";
import type { Setup } from "../change/setup.ts";
import { withWholeFunctions } from "../change/whole-functions.ts";
import type { GateArgs } from "../config/flags.ts";
import { readIntent, type Statement } from "./intent.ts";
import { readRules, type Rule } from "./rules.ts";

/** What every reviewer is given. */
export interface Briefing {
  change: Change;
  rules: Rule[];
  intent: Statement[];
}

/** The change with its functions whole, the team's rules and the intent. Offline nobody reads them. */
export async function readBriefing(
  setup: Setup,
  change: Change,
  flags: GateArgs["flags"],
  host: Host,
): Promise<Briefing> {
  if (flags.offline || change.code.length === 0) return { change, rules: [], intent: [] };
  const [code, { rules, notes }, intent] = await Promise.all([
    withWholeFunctions(setup, change),
    readRules(setup, change),
    readIntent(setup, change, flags.intent, host),
  ]);
  const baseFileNotes = [...change.baseFileNotes, ...notes];
  return { change: { ...change, code, baseFileNotes }, rules, intent };
}
