import { explain } from "@pugi/toolkit/errors";
import type { Setup } from "../change/setup.ts";
import { remember } from "../findings/memory.ts";
import type { Report } from "../report/report.ts";
import { jobKey, postedFindings, withMarker } from "./markers.ts";
import { isCurrent, type Session } from "./session.ts";
import { encodeState, findSummary, type State, withRecord } from "./state.ts";
import { toSummary } from "./summary.ts";
import { postReview, unpostedFindings, updateThreads } from "./threads.ts";

/** Brings the pull request up to date with the report. Returns what could not be done. */
export async function post(report: Report, session: Session, setup: Setup): Promise<string[]> {
  const { pullRequest, jobName, state } = session;
  const job = jobKey(jobName);
  let { conversation } = session;
  if (report.run.ci && !isCurrent(setup, conversation)) {
    return ["Nothing was posted, because the pull request has a newer commit or another base."];
  }
  const unposted = unpostedFindings(report, conversation);
  // A queue's run is about a merge. It speaks up only to keep what it alone has found.
  if (setup.forge.job?.isMergeQueue && unposted.length === 0) return [];

  const next = nextState(state, report);
  const posting = { pullRequest, conversation, report, job, state: encodeState(next) };
  const problems: string[] = [];
  const complain = (what: string) => (error: unknown) => problems.push(`${what} ${explain(error)}`);
  if (unposted.length > 0) {
    await postReview(posting, unposted).catch(complain("The review was not posted."));
    conversation = await pullRequest.read().catch(() => conversation);
  }

  const posted = postedFindings(conversation);
  const summary = toSummary({ report, jobName, job: setup.forge.job, posted, record: next.record });
  const body = withMarker({ kind: "summary", job, ids: [], state: posting.state }, summary);
  const ours = findSummary(conversation, job);
  await (ours ? pullRequest.editComment(ours, body) : pullRequest.postComment(body)).catch(
    complain("The summary was not posted, so the next run may not know of this one."),
  );
  await updateThreads(posting).catch(complain("Not every thread was brought up to date."));
  return problems;
}

function nextState(state: State, report: Report): State {
  const next = { ...state, serial: state.serial + 1, memory: remember(report) };
  if (report.override === undefined) return next;
  return { ...withRecord(next, `${report.verdict} overridden ${report.override}`), isLost: false };
}
