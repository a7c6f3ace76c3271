import type { PlanRun } from "../runs/run.ts";

/** The files that the two planners' latest plans would touch. */
export interface FileComparison {
  both: string[];
  onlyA: string[];
  onlyB: string[];
}

export const COMPARISON_LABELS = [
  ["both", "Both"],
  ["onlyA", "Only A"],
  ["onlyB", "Only B"],
] as const;

export function compareFiles({ plans }: PlanRun): FileComparison | undefined {
  const [a, b] = [plans.A, plans.B].map((versions) => {
    const files = versions.at(-1)?.check.files;
    return files && new Set(files.map(({ path }) => path).toSorted());
  });
  if (!a || !b) return undefined;
  return {
    both: [...a].filter((path) => b.has(path)),
    onlyA: [...a].filter((path) => !b.has(path)),
    onlyB: [...b].filter((path) => !a.has(path)),
  };
}
