import type { Figure } from "@pugi/testkit/bench/measure";
import { withCommas } from "@pugi/toolkit/text/format";

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function compare(
  what: string,
  { ours, git }: { ours: number; git: number },
  goal?: number,
): Figure {
  return {
    what,
    measured: `${ms(ours)} against git's ${ms(git)}: ${(git / ours).toFixed(2)}×`,
    target: goal === undefined ? undefined : { text: `${goal}×`, met: git / ours >= goal },
  };
}

export function ms(value: number): string {
  return `${value < 100 ? value.toFixed(1) : withCommas(Math.round(value))} ms`;
}
