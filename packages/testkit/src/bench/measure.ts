export type Contenders<Name extends string> = Record<Name, () => Promise<number | void>>;

/**
 * Median milliseconds of each contender. They take turns, after one round of warming up, so a busy
 * machine slows all of them alike. A contender that keeps its own clock returns its time.
 */
export async function race<Name extends string>(
  contenders: Contenders<Name>,
  rounds = 9,
): Promise<Record<Name, number>> {
  const names = Object.keys(contenders) as Name[];
  const times = names.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, name] of names.entries()) {
      const start = performance.now();
      const own = await contenders[name]();
      if (round > 0) times[index]?.push(own ?? performance.now() - start);
    }
  }
  const medians = names.map((name, index) => [name, percentile(times[index] ?? [], 50)]);
  return Object.fromEntries(medians) as Record<Name, number>;
}

export function percentile(values: number[], rank: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.max(0, Math.ceil((sorted.length * rank) / 100) - 1)] ?? Number.NaN;
}

export interface Figure {
  what: string;
  measured: string;
  target?: { text: string; met: boolean };
}

/** Prints figures as a Markdown table, ready for the docs. */
export function printFigures(title: string, figures: Figure[]): void {
  console.log(`\n### ${title}\n\n| What | Measured | Target |\n|---|---|---|`);
  for (const { what, measured, target } of figures) {
    const verdict = target ? `${target.text}: ${target.met ? "met" : "**missed**"}` : "";
    console.log(`| ${what} | ${measured} | ${verdict} |`);
  }
}
