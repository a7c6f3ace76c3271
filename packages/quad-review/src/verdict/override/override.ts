import { explain, UserError } from "@pugi/toolkit/errors";
import { type Change, fingerprint } from "../../change/change.ts";
import type { Setup } from "../../change/setup.ts";
import type { GateArgs } from "../../config/flags.ts";
import { seatsOf } from "../../findings/finding.ts";
import { ciActor } from "../../forge/ci.ts";
import { gitUser } from "../../helpers/git/identity.ts";
import { appendToJournal, type JournalEntry } from "../../store/journal.ts";
import { type Judgement, undoneFixes } from "../judge.ts";
import { CONFIRMATION, spendSentinel } from "./sentinel.ts";

export interface OverrideResult {
  /** Who lifted the verdict, how and why. Absent when it stands. */
  override?: string;
  notes: string[];
  /** How it could be lifted. */
  advice?: string[];
}

/** A `break-glass` that someone with write access wrote on the pull request. */
export interface OverrideComment {
  who: string;
  reason: string;
  confirmed: boolean;
}

type Tier = JournalEntry["tier"];

/** What it takes to lift this verdict, or `undefined` when it stops nothing. */
export function tierNeeded(judgement: Judgement): Tier | undefined {
  const { verdict, rule, run, reviewers } = judgement;
  if (run.advisory) return undefined;
  if (verdict === "PASS" || (verdict === "WARN" && !run.failOnWarn)) return undefined;
  // The lens was the one to say whether that undone fix blocks.
  const lens = run.seats.findIndex(({ role }) => role === "regression");
  const lensFailed = lens !== -1 && reviewers[lens]?.status !== "ok";
  return rule === 1 || (lensFailed && undoneFixes(judgement).length > 0) ? "regressed" : "plain";
}

/** Lifts the verdict if a comment, the flags or the sentinel allow it, and the journal takes the entry. */
export async function applyOverride(
  judgement: Judgement,
  flags: GateArgs["flags"],
  setup: Setup,
  change: Change,
  comment?: OverrideComment,
): Promise<OverrideResult> {
  const tier = tierNeeded(judgement);
  if (tier === undefined) return { notes: [] };

  const diff = fingerprint(change.files);
  const { overrideSentinel, overrideLogFile } = setup.options;
  try {
    const byComment = tier === "plain" || comment?.confirmed ? comment : undefined;
    const byFlags =
      flags["break-glass"] && (tier === "plain" || flags["confirm-regressed-override"]);
    let sentinel: string | undefined;
    if (!byComment && !byFlags) {
      const found = await spendSentinel(setup, diff, tier === "regressed");
      const advice = howToLift(tier, judgement, overrideSentinel);
      if (!found) return { notes: [], advice };
      if ("ignored" in found) {
        return {
          notes: [],
          advice: [`${overrideSentinel} is ignored: ${found.ignored}.`, ...advice],
        };
      }
      sentinel = found.stamp;
    }

    const who = byComment?.who ?? ciActor() ?? (await gitUser(setup.repository));
    const { reason } = await change.redactor.clean({ reason: byComment?.reason ?? flags.reason });
    const via = (byComment && "comment") ?? (sentinel ? "sentinel" : "flag");
    await appendToJournal(setup.repository, overrideLogFile, {
      who,
      reason,
      via,
      sentinel,
      tier,
      diff,
      ...summarise(judgement),
    });
    const how = { comment: "a comment", sentinel: overrideSentinel, flag: "--break-glass" }[via];
    return {
      override: `by ${who} with ${how}${reason ? `: ${reason}` : ""}`,
      notes: [`The override is recorded in ${overrideLogFile}.`],
    };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return {
      notes: [`Nothing was lifted, because the override could not be recorded. ${explain(error)}`],
    };
  }
}

function summarise({
  run,
  verdict,
  findings,
  gaps,
}: Judgement): Omit<JournalEntry, "who" | "via" | "tier" | "diff"> {
  return {
    time: new Date().toISOString(),
    run: run.id,
    verdict,
    base: run.base.commit,
    head: run.head.commit,
    findings: findings.map(({ severity, file, line, title, cites, reports }) => ({
      severity,
      file,
      line,
      title,
      cites,
      seats: seatsOf({ reports }),
    })),
    gaps,
  };
}

function howToLift(tier: Tier, { run, verdict }: Judgement, sentinel: string): string[] {
  if (tier === "plain") {
    const dismissal = run.ci
      ? []
      : ["If a finding is wrong: quad-review dismiss ID --reason TEXT."];
    return verdict === "BLOCK"
      ? [...dismissal, "To go ahead anyway: --break-glass --reason TEXT."]
      : [];
  }
  const byFlags =
    "Going ahead with an undone fix needs --break-glass --confirm-regressed-override.";
  return run.ci ? [byFlags] : [byFlags, `Or write exactly ${CONFIRMATION} into ${sentinel}.`];
}
