import { withCommas } from "@pugi/toolkit/text/format";
import type { Figure } from "./measure.ts";

export interface Cost {
  ms: number;
  megabytes?: number;
  /** To a forge or a model, where each takes far longer than on loopback. */
  requests?: number;
}

/** What each of several steps costs, by its name. */
export type Costs = Record<string, Cost>;

const FACTOR = 10;

/** Runs a job at its usual size and at ten times that, and gives a figure for each of its steps. */
export async function growth(
  usual: number,
  unit: string,
  job: (size: number) => Promise<Costs>,
): Promise<Figure[]> {
  const small = await job(usual);
  const large = await job(usual * FACTOR);
  return Object.entries(small).map(([step, before]) => {
    const after = large[step] ?? { ms: Number.NaN };
    return {
      what: `${step}, ${withCommas(usual)} → ${withCommas(usual * FACTOR)} ${unit}`,
      measured: `${describeCost(before)} → ${describeCost(after)}`,
      target: { text: `at most ${FACTOR}×`, met: after.ms <= FACTOR * before.ms },
    };
  });
}

/** Of three runs, the one with the median time. */
export async function medianCost<Run extends Cost>(run: () => Promise<Run>): Promise<Run> {
  const runs: [Run, Run, Run] = [await run(), await run(), await run()];
  return runs.sort((a, b) => a.ms - b.ms)[1];
}

export function describeCost({ ms, megabytes, requests }: Cost): string {
  const parts = [`${withCommas(Math.round(ms))} ms`];
  if (megabytes !== undefined) parts.push(`${Math.round(megabytes)} MB`);
  if (requests !== undefined) parts.push(`${requests} requests`);
  return parts.join(", ");
}
