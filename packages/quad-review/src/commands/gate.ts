import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { explain, UsageError } from "@pugi/toolkit/errors";
import { readSetup } from "../change/setup.ts";
import type { GateArgs } from "../config/flags.ts";
import { runPipeline } from "../pipeline.ts";
import { publish } from "../publish/publish.ts";
import type { Session } from "../publish/session.ts";
import type { Run } from "../record/run.ts";
import type { Report } from "../report/report.ts";
import { readRequest, type ReviewRequest } from "../request.ts";
import { protectMovedPaths } from "../store/paths.ts";
import { saveRun } from "../store/runs.ts";
import { judge } from "../verdict/judge.ts";
import { applyOverride } from "../verdict/override/override.ts";
import { type BranchState, openBranchState } from "./branch-state.ts";

/** The whole gate: read the change, ask the seats, judge, override, save, report. */
export async function runGate(args: GateArgs, host: Host): Promise<Outcome> {
  const { flags } = args;
  if (flags.comment && flags["dry-run"]) {
    throw new UsageError(
      "--comment posts to the pull request, and --dry-run sends nothing.",
      "Drop one of them.",
    );
  }
  if (flags["dry-run"] && ["sarif", "codequality"].includes(args.format)) {
    throw new UsageError(
      `--dry-run reviews nothing, so it has no findings to print as ${args.format}.`,
      "Use --format json, or drop --dry-run.",
    );
  }

  const setup = await readSetup(args, host);
  const state = await openBranchState(setup, args);
  const opened = flags.comment
    ? await (await import("../publish/session.ts")).openSession(setup, state.earlier, flags.job)
    : undefined;
  const request = await readRequest(setup, flags, host, opened?.earlier ?? state.earlier);
  if (flags["dry-run"]) return (await import("./dry-run.ts")).dryRun(request, host);

  await protectMovedPaths(setup.repository, setup.options).catch((error: unknown) => {
    host.note(`A rewind could restore the gate's own files. ${explain(error)}`);
  });
  const reviewed = await runPipeline(request, host);
  const unlock = await opened?.lock();
  try {
    const { run, session } = (await opened?.catchUp(reviewed, request)) ?? { run: reviewed };
    const report = await conclude(run, request, state, session);
    return await publish(report, { format: args.format, host, setup, session });
  } finally {
    await unlock?.();
  }
}

/** Judges the run, applies any override, and saves both. */
async function conclude(
  run: Run,
  { flags, setup, change }: ReviewRequest,
  state: BranchState,
  session?: Session,
): Promise<Report> {
  const judgement = judge(run);
  const lifted = await applyOverride(judgement, flags, setup, change, session?.override);
  const report = { ...judgement, ...lifted, notes: [...judgement.notes, ...lifted.notes] };

  await state.save(report).catch((error: unknown) => {
    report.notes.push(`The next run will not know these findings. ${explain(error)}`);
  });
  const saved = { ...run, verdict: report.verdict, override: report.override };
  await saveRun(setup.repository, setup.options.logDir, saved).catch((error: unknown) => {
    report.notes.push(`This run was not saved. ${explain(error)}`);
  });
  return report;
}
