// What the pull request gives a run before it starts: the last run's memory, and people's commands.

import { explain, UserError } from "@pugi/toolkit/errors";
import type { Setup } from "../change/setup.ts";
import { isCi } from "../forge/ci.ts";
import {
  CannotComment,
  type Conversation,
  type PullRequest,
} from "../forge/contract/pull-request.ts";
import type { DismissalEvent } from "../helpers/findings/dismissals.ts";
import { type Earlier, NO_MEMORY } from "../record/memory.ts";
import { journalDismissals } from "../store/journal.ts";
import { applyCommands } from "../verdict/dismissals.ts";
import { type Command, readCommands } from "./commands.ts";
import { jobKey } from "./markers.ts";
import { readState, type State } from "./state.ts";

export interface Session {
  pullRequest: PullRequest;
  jobName: string;
  /** With the commands applied. */
  state: State;
  /** A maintainer's `break-glass` for the commit under review. */
  override?: Command;
}

export interface Opened {
  /** Absent when there is nothing to post to. */
  session?: Session;
  earlier: Earlier;
}

const LOST_GAP =
  "The gate's comments were edited or deleted, so earlier findings may be missing. Someone with " +
  "write access can check the pull request and comment `/quad-review break-glass REASON`.";

/** `local` is what this machine remembers of the branch. */
export async function openSession(setup: Setup, local: Earlier, name?: string): Promise<Opened> {
  const attempt = () => readSession(setup, local, name ?? setup.forge.job?.name ?? "");
  try {
    // Forges often fail one request, and a failure here stops the merge.
    return await attempt().catch((error: unknown) => {
      if (error instanceof CannotComment) throw error;
      return attempt();
    });
  } catch (error) {
    setup.repository.signal?.throwIfAborted();
    const why = error instanceof UserError ? explain(error) : "Its answer was not as expected.";
    if (error instanceof CannotComment || !isCi()) {
      return { earlier: { ...local, notes: [...local.notes, `Nothing is posted. ${why}`] } };
    }
    // Going on without the memory would let a re-run roll a BLOCK again.
    const gap = `The pull request's earlier findings could not be read. ${why}`;
    return { earlier: { ...local, gaps: [gap] } };
  }
}

/** Whether the pull request still has the head that this run is about. */
export function isCurrent({ forge, target }: Setup, { head }: Conversation): boolean {
  return forge.job?.isMergeQueue === true || (forge.job?.commit ?? target.headCommit) === head;
}

async function readSession(setup: Setup, local: Earlier, jobName: string): Promise<Opened> {
  const pullRequest = await setup.forge.openPullRequest();
  const conversation = await pullRequest.read();
  const found = readState(conversation, jobKey(jobName));
  const { commands, notes } = await readCommands(conversation, pullRequest);

  const { state, events, refusals } = withDismissals(found, commands);
  const forHead = commands.filter(({ action, createdAt }) => {
    return (
      action === "break-glass" && createdAt > state.headSince && isCurrent(setup, conversation)
    );
  });
  const withReason = forHead.filter(({ reason }) => reason !== "");
  const override = withReason.findLast(({ confirmed }) => confirmed) ?? withReason.at(-1);
  if (!override) refusals.push(...forHead.map((one) => refusal(one, "It needs a reason.")));

  // The pull request records these too, so they count whether or not the journal takes them.
  await journalDismissals(setup.repository, setup.options.overrideLogFile, events).catch(
    (error: unknown) => notes.push(`A dismissal is not in the journal. ${explain(error)}`),
  );

  // In CI this machine's memory may come from a cache that the change's author wrote.
  const isLocal = !isCi() && local.memory !== NO_MEMORY;
  return {
    session: { pullRequest, jobName, state, override },
    earlier: {
      memory: isLocal ? local.memory : state.memory,
      dismissals: [...local.dismissals, ...state.memory.dismissals],
      gaps: state.isLost ? [LOST_GAP] : [],
      notes: [...local.notes, ...notes, ...refusals],
    },
  };
}

function withDismissals(
  state: State,
  commands: Command[],
): { state: State; events: DismissalEvent[]; refusals: string[] } {
  const fresh = commands.flatMap(({ action, finding = "", ...command }) => {
    const isNew = action !== "break-glass" && !state.handled.includes(command.key);
    return isNew ? [{ ...command, action, finding }] : [];
  });
  // A thread may be about a finding of another job.
  const known = new Set(state.memory.findings.map(({ id }) => id));
  const ours = fresh.filter(({ finding, isInThread }) => known.has(finding) || !isInThread);
  const { dismissals, events, refused } = applyCommands(state.memory, ours);

  const outsideThread = "Reply in the finding's thread, or put its id before the reason.";
  return {
    state: {
      ...state,
      memory: { ...state.memory, dismissals },
      handled: [...state.handled, ...fresh.map(({ key }) => key)],
    },
    events,
    refusals: refused.map(({ command, why }) => {
      return refusal(command, command.finding === "" ? outsideThread : why);
    }),
  };
}

function refusal({ action, who }: Pick<Command, "action" | "who">, why: string): string {
  return `A \`${action}\` from ${who} was refused. ${why}`.trim();
}
