import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { explain, UsageError } from "@pugi/host/errors";
import { openCache } from "./cache.ts";
import { readChange } from "./change/change.ts";
import { readSetup } from "./change/setup.ts";
import type { GateArgs } from "./flags.ts";
import { judge } from "./judge.ts";
import { spareMovedPlaces } from "./log/places.ts";
import { saveRun } from "./log/store.ts";
import { applyOverride } from "./override/override.ts";
import { toOutcome } from "./report/outcome.ts";
import { publish } from "./report/publish.ts";
import { review } from "./review.ts";
import { chooseSeats } from "./seats/seats.ts";
import { Redactor } from "./secrets/redactor.ts";
import { openScanner } from "./secrets/scanner.ts";

/** Offline no model is paid, so only memory sets a limit. */
const MAX_OFFLINE_BYTES = 32_000_000;

/** The whole gate: read the change, ask the seats, judge, override, save, report. */
export async function runGate(args: GateArgs, host: Host): Promise<Outcome> {
  const { flags } = args;
  if (flags.comment && (flags.offline || flags["dry-run"])) {
    throw new UsageError(
      "--comment posts to GitHub, and --offline and --dry-run send nothing.",
      "Drop one of them.",
    );
  }
  if (flags["dry-run"] && args.format === "sarif") {
    throw new UsageError(
      "--dry-run reviews nothing, so it has no SARIF to print.",
      "Use --format json, or drop --dry-run.",
    );
  }

  const setup = await readSetup(args, host);
  const chosen = chooseSeats(flags, setup.options);
  const cache = openCache(flags.fresh === true, (text) => host.note(text));
  const scanner = await openScanner(cache, setup.repository.root);
  const maxBytes = Math.max(setup.options.maxTotalBytes, flags.offline ? MAX_OFFLINE_BYTES : 0);
  const change = await readChange(setup, new Redactor(scanner), maxBytes);
  const request = { setup, change, cache, flags, seats: flags.offline ? [] : chosen };
  if (flags["dry-run"]) return (await import("./commands/dry-run.ts")).dryRun(request, host);

  await spareMovedPlaces(setup.repository, setup.options).catch((error: unknown) => {
    host.note(`A rewind could restore the gate's own files. ${explain(error)}`);
  });
  const judgement = judge(await review(request, host));
  const { override, notes } = await applyOverride(judgement, flags, setup, change);
  const report = { ...judgement, override, notes: [...judgement.notes, ...notes] };

  await scanner.save();
  const saved = { ...judgement.run, verdict: judgement.verdict, override };
  await saveRun(setup.repository, setup.options.logDir, saved).catch((error: unknown) => {
    report.notes.push(`This run was not saved. ${explain(error)}`);
  });
  return publish(report, toOutcome(report, args.format, host), {
    args,
    host,
    repository: setup.repository,
  });
}
