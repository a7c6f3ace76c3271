import { explain, UserError } from "@pugi/toolkit/errors";
import {
  type DismissalEvent,
  type DismissalRequest,
  dismissalsAfter,
  toDismissalEvent,
} from "../helpers/findings/dismissals.ts";
import type { Dismissal } from "../helpers/findings/format.ts";
import type { Memory } from "../record/memory.ts";

/** What a maintainer asked for on a pull request. */
export interface DismissalCommand extends DismissalRequest {
  finding: string;
  who: string;
  link?: string;
  createdAt: number;
}

export interface AppliedCommands {
  dismissals: Dismissal[];
  /** The accepted commands, for the journal. */
  events: DismissalEvent[];
  refused: { command: DismissalCommand; why: string }[];
}

/** Each applies to the finding as the maintainer saw it, so a push in between makes it lapse. */
export function applyCommands(memory: Memory, commands: DismissalCommand[]): AppliedCommands {
  const events: DismissalEvent[] = [];
  const refused: AppliedCommands["refused"] = [];
  for (const command of commands) {
    const finding = memory.findings.find(({ id, fixed }) => id === command.finding && !fixed);
    try {
      if (!finding) throw new UserError(`No open finding has the id ${command.finding}.`, "");
      const time = new Date(command.createdAt).toISOString();
      events.push({ ...toDismissalEvent(finding, command, command.who), time, link: command.link });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      refused.push({ command, why: explain(error) });
    }
  }
  return { dismissals: dismissalsAfter(events, memory.dismissals), events, refused };
}
