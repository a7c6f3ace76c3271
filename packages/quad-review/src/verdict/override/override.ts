import { explain, UserError } from "@pugi/toolkit/errors";
import { type Change, fingerprint } from "../../change/change.ts";
import type { Setup } from "../../change/setup.ts";
import type { GateArgs } from "../../config/flags.ts";
import { appendToJournal, type JournalEntry } from "../../store/journal.ts";
import { hasUndoneFix, type Judgement } from "../judge.ts";
import { CONFIRMATION, spendSentinel } from "./sentinel.ts";
import { currentUser } from "./user.ts";

export interface OverrideResult {
  /** Who lifted the verdict, how and why. Absent when it stands. */
  override?: string;
  notes: string[];
}

type Tier = JournalEntry["tier"];

/** What it takes to lift this verdict, or `undefined` when it stops nothing. */
function tierNeeded({ verdict, rule, run, reviewers }: Judgement): Tier | undefined {
  if (run.advisory) return undefined;
  if (verdict === "PASS" || (verdict === "WARN" && !run.failOnWarn)) return undefined;
  // The lens was the one to say whether that undone fix blocks.
  const lens = run.seats.findIndex(({ role }) => role === "regression");
  const lensFailed = lens !== -1 && reviewers[lens]?.status !== "ok";
  return rule === 1 || (lensFailed && hasUndoneFix(run)) ? "regressed" : "plain";
}

/** Lifts the verdict if the flags or the sentinel allow it, and the journal takes the entry. */
export async function applyOverride(
  judgement: Judgement,
  flags: GateArgs["flags"],
  setup: Setup,
  change: Change,
): Promise<OverrideResult> {
  const tier = tierNeeded(judgement);
  if (tier === undefined) return { notes: [] };

  const diff = fingerprint(change.files);
  const { overrideSentinel, overrideLogFile } = setup.options;
  try {
    let sentinel: string | undefined;
    if (!flags["break-glass"] || (tier === "regressed" && !flags["confirm-regressed-override"])) {
      const found = await spendSentinel(setup, diff, tier === "regressed");
      const notes = howToLift(tier, judgement, overrideSentinel);
      if (!found) return { notes };
      if ("ignored" in found) {
        return { notes: [`${overrideSentinel} is ignored: ${found.ignored}.`, ...notes] };
      }
      sentinel = found.stamp;
    }

    const who = await currentUser(setup.repository);
    const { reason } = await change.redactor.clean({ reason: flags.reason });
    const via = sentinel ? "sentinel" : "flag";
    await appendToJournal(setup.repository, overrideLogFile, {
      who,
      reason,
      via,
      sentinel,
      tier,
      diff,
      ...summarise(judgement),
    });
    const how = sentinel ? overrideSentinel : "--break-glass";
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
    findings: findings.map(({ severity, file, line, title, cites, seats }) => ({
      severity,
      file,
      line,
      title,
      cites,
      seats,
    })),
    gaps,
  };
}

function howToLift(tier: Tier, { run, verdict }: Judgement, sentinel: string): string[] {
  if (tier === "plain") {
    return verdict === "BLOCK" ? ["To go ahead anyway: --break-glass --reason TEXT."] : [];
  }
  const byFlags =
    "Going ahead with an undone fix needs --break-glass --confirm-regressed-override.";
  return run.ci ? [byFlags] : [byFlags, `Or write exactly ${CONFIRMATION} into ${sentinel}.`];
}
