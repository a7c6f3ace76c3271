import { race } from "@pugi/testkit/bench/measure";
import { steps } from "@pugi/testkit/model/script";
import type { ModelServer } from "@pugi/testkit/model/server";
import type { TestRepository } from "@pugi/testkit/repository";
import { execa } from "execa";
import type { BenchHost } from "./hosts.ts";

const TURNS = 15;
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

/** What a turn would wait if each of its two hooks only started Node and looked at every file's times. */
export async function timeBareSweeps(repository: TestRepository): Promise<number> {
  const sweep = `const fs = require("node:fs");
    for (const path of fs.readFileSync(0, "utf8").trim().split("\\n")) fs.lstatSync(path);`;
  const options = { cwd: repository.root, input: repository.git("ls-files") };
  const hook = () => execa("sh", ["-c", 'exec "$0" -e "$1"', process.execPath, sweep], options);
  async function turn(): Promise<void> {
    await hook();
    await hook();
  }
  return (await race({ turn }, TURNS)).turn;
}
