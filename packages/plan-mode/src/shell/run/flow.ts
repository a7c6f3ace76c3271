import { setImmediate } from "node:timers/promises";
import type { RunContext } from "../policy/rule.ts";

/** Thrown by `exit`, `break` and `continue`, and caught by the shell or loop that they end. */
export class Jump extends Error {
  readonly kind: "exit" | "break" | "continue";
  readonly status: number;

  constructor(kind: Jump["kind"], status = 0) {
    super(kind);
    this.kind = kind;
    this.status = status;
  }
}

/** Work that starts no program would otherwise never let the screen draw or the time limit fire. */
export async function yieldControl({ signal }: RunContext): Promise<void> {
  await setImmediate();
  signal.throwIfAborted();
}

export async function loop<Item>(
  items: Item[],
  run: (item: Item) => Promise<number>,
): Promise<number> {
  let status = 0;
  for (const item of items) {
    try {
      status = await run(item);
    } catch (error) {
      if (!(error instanceof Jump) || error.kind === "exit") throw error;
      status = 0;
      if (error.kind === "break") break;
    }
  }
  return status;
}
