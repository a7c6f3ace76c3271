// What the pull request gives a run: the last run's memory, and people's commands.

import { explain, UserError } from "@pugi/toolkit/errors";
import type { Setup } from "../change/setup.ts";
import { followFindings } from "../findings/follow.ts";
import { isCi } from "../forge/ci.ts";
import {
  CannotComment,
  type Conversation,
  type PullRequest,
} from "../forge/contract/pull-request.ts";
import type { DismissalEvent } from "../helpers/findings/dismissals.ts";
import { type Earlier, NO_MEMORY } from "../record/memory.ts";
import type { Run } from "../record/run.ts";
import type { ReviewRequest } from "../request.ts";
import { journalDismissals } from "../store/journal.ts";
import { applyCommands } from "../verdict/dismissals.ts";
import { type Command, readCommands } from "./commands.ts";
import { lock, type Unlock } from "./lock.ts";
import { jobKey } from "./markers.ts";
import { readState, type State } from "./state.ts";

export interface Session {
  pullRequest: PullRequest;
  conversation: Conversation;
  jobName: string;
  /** With the commands applied. */
  state: State;
  /** A maintainer's `break-glass` for the commit under review. */
  override?: Command;
}

export interface Opened {
  earlier: Earlier;
  /** Keeps other runs from posting, so that what `catchUp` reads stays the latest. */
  lock(): Promise<Unlock | undefined>;
  /**
   * A review takes minutes. This adds to its record what people wrote and other runs found
   * meanwhile, so that of two runs at once the later cannot pass over the other's block.
   */
  catchUp(run: Run, request: ReviewRequest): Promise<{ run: Run; session?: Session }>;
}

interface SessionResult {
  /** Absent when there is nothing to post to. */
  session?: Session;
  earlier: Earlier;
}

const LOST_GAP =
  "The gate's comments were edited or deleted, so earlier findings may be missing. Someone with " +
  "write access can check the pull request and comment `/quad-review break-glass REASON`.";

const RETARGETED_GAP =
  "The pull request has got another base branch since this job was started. To review it against " +
  "that one, push a commit or start a new run. Running this job again will not do.";

/** `local` is what this machine remembers of the branch. */
export async function openSession(setup: Setup, local: Earlier, name?: string): Promise<Opened> {
  const read = () => tryToRead(setup, local, name ?? setup.forge.job?.name ?? "");
  const first = await read();
  return {
    earlier: first.earlier,
    async lock() {
      // Outside CI, the reaction would be a person's own.
      if (!first.session || !isCi()) return undefined;
      return lock(first.session.pullRequest, setup.repository.signal);
    },
    async catchUp(run, request) {
      if (!first.session) return { run };
      const { session, earlier } = await read();
      const { memory, dismissals, gaps } = earlier;
      const notes = [...new Set([...earlier.notes, ...run.notes])];
      if (!session) return { run: { ...run, notes: [...notes, ...gaps] } };

      const updated = { ...run, dismissals, gaps, notes };
      if (session.state.serial <= first.session.state.serial) return { run: updated, session };
      const oldRows = [...new Set([...run.oldRows, ...memory.oldRows])];
      const findings = await followFindings(earlier, request.change, request.tree);
      return { run: { ...updated, earlier: findings, oldRows }, session };
    },
  };
}

async function tryToRead(setup: Setup, local: Earlier, jobName: string): Promise<SessionResult> {
  const attempt = () => readSession(setup, local, jobName);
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
    const gap = `The pull request's earlier findings could not be read, and nothing is posted. ${why}`;
    return { earlier: { ...local, gaps: [gap] } };
  }
}

/** Whether the pull request still has the head and the base that this run is about. */
export function isCurrent(setup: Setup, conversation: Conversation): boolean {
  const { forge, target } = setup;
  const hasSameHead = (forge.job?.commit ?? target.headCommit) === conversation.head;
  return forge.job?.isMergeQueue === true || (hasSameHead && !isRetargeted(setup, conversation));
}

/** A re-run keeps the base of its event, against which the same commit is another change. */
function isRetargeted({ forge }: Setup, { baseBranch }: Conversation): boolean {
  const ofJob = forge.job?.baseBranch;
  return ofJob !== undefined && baseBranch !== undefined && ofJob !== baseBranch;
}

async function readSession(setup: Setup, local: Earlier, jobName: string): Promise<SessionResult> {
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
    session: { pullRequest, conversation, jobName, state, override },
    earlier: {
      memory: isLocal ? local.memory : state.memory,
      elsewhere: isCi() ? [] : local.elsewhere,
      dismissals: [...local.dismissals, ...state.memory.dismissals],
      gaps: [
        ...(state.isLost ? [LOST_GAP] : []),
        ...(isRetargeted(setup, conversation) ? [RETARGETED_GAP] : []),
      ],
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
