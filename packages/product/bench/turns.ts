import { readFileSync } from "node:fs";
import { join } from "node:path";
import { race } from "@pugi/testkit/bench/measure";
import type { PluginFolder } from "@pugi/testkit/hosts/setup";
import { steps } from "@pugi/testkit/model/script";
import type { ModelServer } from "@pugi/testkit/model/server";
import type { TestRepository } from "@pugi/testkit/repository";
import { execa } from "execa";
import type { BenchHost } from "./hosts.ts";

const TURNS = 7;
const EDITED_FILE = "src/part0/file0.ts";
const EVENTS_OF_A_TURN = ["UserPromptSubmit", "Stop"];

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

/** What Claude Code and Codex would add to a turn if each of its hooks were an empty Node. */
export async function timeEmptyHooks(plugins: PluginFolder[]): Promise<number> {
  const manifests = plugins.map(({ folder }) => {
    const text = readFileSync(join(folder, "hosts", "claude-hooks.json"), "utf8");
    return JSON.parse(text) as { hooks?: Record<string, unknown> };
  });
  async function turn(): Promise<void> {
    for (const event of EVENTS_OF_A_TURN) {
      const served = manifests.filter(({ hooks }) => hooks?.[event]);
      await Promise.all(served.map(() => execa("sh", ["-c", `"${process.execPath}" -e ""`])));
    }
  }
  return (await race({ turn }, TURNS)).turn;
}
