import { printableLine } from "@pugi/toolkit/text/printable";
import type { ChildEvent } from "../contract/runner.ts";

const MAX_SUMMARY_LENGTH = 200;

/** Tells the user of a child's call, by the text in its input. */
export function toolEvent(name: string, input: unknown): ChildEvent {
  const values: unknown[] = typeof input === "object" && input ? Object.values(input) : [];
  const summary = values.filter((value) => typeof value === "string").join(" ");
  return {
    type: "tool",
    name: printableLine(name),
    summary: printableLine(summary.slice(0, MAX_SUMMARY_LENGTH)),
  };
}
