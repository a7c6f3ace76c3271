import { race } from "@pugi/testkit/bench/measure";
import { steps } from "@pugi/testkit/model/script";
import type { ModelServer } from "@pugi/testkit/model/server";
import type { TestRepository } from "@pugi/testkit/repository";
import { execa } from "execa";
import type { BenchHost } from "./hosts.ts";

const TURNS = 7;
const EDITED_FILE = "src/part0/file0.ts";

/** The median turn of one host with all five plugins, and with none. */
export async function timeTurns(
  [loaded, bare]: [BenchHost, BenchHost],
  model: ModelServer,
  repository: TestRepository,
): Promise<Record<"five" | "none", number>> {
  model.play(steps({ toolCalls: [loaded.shellCall(`echo edit >> ${EDITED_FILE}`)] }, "Done."));
  const { root } = repository;
  const [five, none] = await Promise.all([loaded.openSession(root), bare.openSession(root)]);
  try {
    const times = await race(
      {
        five: () => five.prompt("Edit"),
        none: () => none.prompt("Edit"),
      },
      TURNS,
    );
    const edits = repository.read(EDITED_FILE).match(/^edit$/gm)?.length;
    if (edits !== 2 * (TURNS + 1)) throw new Error(`${loaded.name} made ${edits} edits.`);
    return times;
  } finally {
    await Promise.all([five.close(), none.close()]);
  }
}

/** What Claude Code and Codex would add to a turn if its two checkpoints were each an empty Node. */
export async function timeEmptyHooks(): Promise<number> {
  async function turn(): Promise<void> {
    await execa("sh", ["-c", `"${process.execPath}" -e ""`]);
    await execa("sh", ["-c", `"${process.execPath}" -e ""`]);
  }
  return (await race({ turn }, TURNS)).turn;
}
