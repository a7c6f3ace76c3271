/** In the order in which they are offered. */
export const HARNESS_NAMES = ["pi", "claude", "codex"] as const;

export type HarnessName = (typeof HARNESS_NAMES)[number];

/** As a model id, it leaves the choice to the program's own settings. */
export const DEFAULT_MODEL = "default";

export function isHarnessName(name: string): name is HarnessName {
  return (HARNESS_NAMES as readonly string[]).includes(name);
}
