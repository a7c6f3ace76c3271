import type { ExtraTool } from "@pugi/host/contract/runner";
import picomatch from "picomatch";
import { type PlannerChoice, SLOTS, type StartedEvent } from "../runs/events.ts";

export interface ToolRow extends ExtraTool {
  selected: boolean;
  /** Why it is selected, or why not. */
  reason: string;
  /** It is selected, and the policy cannot check what it does. */
  widens: boolean;
}

const OWN_TOOLS = [
  { name: "read", description: "Read, search and list the repository", readOnly: true },
  { name: "shell", description: "Run commands that are checked to only read", readOnly: true },
] as const;

/** The shell's table describes Unix programs, and its checks read Unix paths. */
export function hasShell(): boolean {
  return process.platform !== "win32";
}

const ownTools = () => OWN_TOOLS.filter(({ name }) => name !== "shell" || hasShell());

/** Which tools the planners get, and on whose word. The user's always wins. */
export class ToolSelection {
  readonly #offered = new Map<string, ExtraTool[]>();
  readonly #chosen = new Map<string, boolean>();
  readonly #isAlwaysOffered: (name: string) => boolean;
  #suggested = new Set<string>();

  constructor(alwaysOffer: string[]) {
    this.#isAlwaysOffered = picomatch(alwaysOffer);
  }

  /** The user's own tools, each once though two runners have it. */
  get extras(): ExtraTool[] {
    const byName = new Map<string, ExtraTool>();
    for (const tool of [...this.#offered.values()].flat()) {
      const readOnly = tool.readOnly && (byName.get(tool.name)?.readOnly ?? true);
      byName.set(tool.name, { ...tool, readOnly });
    }
    return [...byName.values()];
  }

  offer(runner: string, tools: ExtraTool[]): void {
    this.#offered.set(runner, tools);
  }

  suggest(names: string[]): void {
    this.#suggested = new Set(names);
  }

  choose(name: string, selected: boolean): void {
    this.#chosen.set(name, selected);
  }

  rows(): ToolRow[] {
    const own = ownTools().map((tool) => {
      const verdict = this.#byUser(tool.name) ?? { selected: true, reason: "only reads" };
      return { ...tool, ...verdict, widens: false };
    });
    const extras = this.extras.map((tool) => {
      const verdict = this.#byUser(tool.name) ?? this.#byDefault(tool);
      return { ...tool, ...verdict, widens: verdict.selected };
    });
    return [...own, ...extras];
  }

  /** The planners with the selected tools that each one's runner has. */
  equip(planners: PlannerChoice[]): Pick<StartedEvent, "tools" | "planners"> {
    const selected = new Set(this.rows().flatMap((row) => (row.selected ? [row.name] : [])));
    return {
      tools: ownTools()
        .map(({ name }) => name)
        .filter((name) => selected.has(name)),
      planners: planners.map((planner, index) => {
        const offered = (this.#offered.get(planner.runner) ?? []).map(({ name }) => name);
        const extraTools = offered.filter((name) => selected.has(name));
        return { ...planner, slot: SLOTS[index] ?? "B", extraTools };
      }),
    };
  }

  #byUser(name: string): Pick<ToolRow, "selected" | "reason"> | undefined {
    const selected = this.#chosen.get(name);
    return selected === undefined ? undefined : { selected, reason: "your choice" };
  }

  #byDefault({ name, readOnly }: ExtraTool): Pick<ToolRow, "selected" | "reason"> {
    if (this.#isAlwaysOffered(name)) return { selected: true, reason: "in alwaysOffer" };
    if (!this.#suggested.has(name)) {
      return { selected: false, reason: readOnly ? "says it only reads" : "may write" };
    }
    if (readOnly) return { selected: true, reason: "Jev suggests it" };
    return { selected: false, reason: "Jev suggests it, but it may write" };
  }
}
