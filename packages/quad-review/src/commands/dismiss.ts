import type { Host } from "@pugi/host/contract/host";
import type { Args, Outcome } from "@pugi/host/contract/plugin";
import { UsageError, UserError } from "@pugi/toolkit/errors";
import { printableLine } from "@pugi/toolkit/text/printable";
import { Redactor } from "../change/secrets/redactor.ts";
import type { DISMISS_FLAGS } from "../config/flags.ts";
import { readOptions } from "../config/options.ts";
import { placeOf } from "../findings/finding.ts";
import { isCi } from "../forge/ci.ts";
import { type Branch, openBranch } from "../helpers/findings/branch.ts";
import {
  appendDismissal,
  dismissalsAfter,
  readDismissalEvents,
  toDismissalEvent,
} from "../helpers/findings/dismissals.ts";
import { findDismissal } from "../helpers/findings/format.ts";
import { gitUser } from "../helpers/git/identity.ts";
import { openRepository } from "../helpers/git/repository.ts";
import type { KnownFinding } from "../record/memory.ts";
import { readBranchFindings } from "../store/branch-findings.ts";
import { journalDismissals } from "../store/journal.ts";

export async function dismiss(
  { flags, operands }: Args<typeof DISMISS_FLAGS>,
  host: Host,
): Promise<Outcome> {
  const [id, ...surplus] = operands;
  if (id === undefined || surplus.length > 0 || !(flags.undo || flags.reason?.trim())) {
    throw new UsageError(
      "dismiss takes the id of one finding, and a reason.",
      'For example: quad-review dismiss 3f9a1c02 --reason "The caller checks for zero".',
    );
  }
  if (isCi()) {
    throw new UserError(
      "A dismissal that is made on a machine does not count in CI.",
      "Reply `/quad-review dismiss REASON` in the finding's thread on the pull request.",
    );
  }

  const repository = await openRepository(host.cwd, host.signal);
  const branch = await openBranch(repository);
  const finding = await findFinding(branch, id);
  const subject = `${finding.id} (${finding.severity} ${placeOf(finding)} ${finding.title})`;
  if (flags.undo && !findDismissal(finding, dismissalsAfter(await readDismissalEvents(branch)))) {
    return refusal(`${subject} is not dismissed.`);
  }
  if (!flags.undo && finding.severity === "REGRESSED" && !flags["confirm-regressed-override"]) {
    return refusal(
      `${subject} brings back a bug that was fixed. To dismiss it all the same, add --confirm-regressed-override.`,
    );
  }

  const { reason } = await new Redactor().clean({ reason: flags.reason ?? "" });
  const request = { action: flags.undo ? "undo" : "dismiss", reason, confirmed: true } as const;
  const event = toDismissalEvent(finding, request, await gitUser(repository));
  const { overrideLogFile } = await readOptions(host);
  await journalDismissals(repository, overrideLogFile, [event]);
  await appendDismissal(branch, event);

  const lines = flags.undo
    ? [`Reopened ${subject}.`]
    : [
        `Dismissed ${subject}.`,
        `This holds on the branch ${branch.name} until that code changes, and not in CI.`,
        `To take it back: quad-review dismiss ${finding.id} --undo`,
      ];
  return { status: "ok", text: lines.map(printableLine).join("\n"), data: event };
}

function refusal(reason: string): Outcome {
  return { status: "blocked", text: printableLine(reason), data: { refused: reason } };
}

async function findFinding(branch: Branch, wanted: string): Promise<KnownFinding> {
  const findings = await readBranchFindings(branch);
  const [found, another] = findings.filter(
    ({ id, fixed }) => !fixed && wanted !== "" && id.startsWith(wanted.toLowerCase()),
  );
  if (found && !another) return found;
  throw new UsageError(
    found
      ? `Several findings have an id that starts with "${wanted}".`
      : `The branch ${branch.name} has no open finding "${wanted}".`,
    "Run quad-review, and give the id that it shows beside the finding.",
  );
}
