import type { Host } from "@pugi/host/contract/host";
import type { Args, Outcome } from "@pugi/host/contract/plugin";
import { UsageError } from "@pugi/toolkit/errors";
import { readOptions } from "../config/options.ts";
import { openRepository } from "../helpers/git/repository.ts";
import { toOutcome } from "../report/outcome.ts";
import { findRun } from "../store/runs.ts";
import { judge } from "../verdict/judge.ts";

export async function replay({ operands, format }: Args, host: Host): Promise<Outcome> {
  const [id, ...surplus] = operands;
  if (id === undefined || surplus.length > 0) {
    throw new UsageError(
      "replay takes the id of one run.",
      "`quad-review log` lists the saved runs.",
    );
  }
  const repository = await openRepository(host.cwd, host.signal);
  const { logDir } = await readOptions(host);
  const { verdict: saved, override, ...run } = await findRun(repository, logDir, id);

  const judgement = judge(run);
  const isSame = judgement.verdict === saved;
  const note = `Replayed from the replies saved on ${run.time}; ${isSame ? "the verdict is the same" : `the verdict then was ${saved}`}.`;
  const report = {
    ...judgement,
    override: isSame ? override : undefined,
    notes: [...judgement.notes, note],
  };
  return toOutcome(report, format, host);
}
