// The whole loop as a user sees it: all five tarballs in the real Pi, under a terminal.

import { submit } from "@pugi/testkit/hosts/setup";
import { startModelServer } from "@pugi/testkit/model/server";
import { installPi } from "@pugi/testkit/pi/install";
import { OLDEST, PINNED } from "@pugi/testkit/programs";
import type { Terminal } from "@pugi/testkit/terminal";
import { afterAll, expect, test } from "vitest";
import { expectTurnsCapturedOnce, expectTutorToTeach } from "./checks.ts";
import {
  BLOCKED,
  COMMENT,
  createShop,
  FILE,
  IMPLEMENTED,
  PLUGINS,
  REPLY,
  REVISED,
  seatReviewers,
  shopScript,
  TASK,
} from "./shop.ts";

const model = await startModelServer();
afterAll(() => model.close());

async function accept(terminal: Terminal, ...choices: string[]) {
  for (const choice of choices) {
    await terminal.waitFor(`› ${choice}`);
    await terminal.press("Enter");
  }
}

/** Opens the viewer, and closes it again. */
async function readDiff(terminal: Terminal): Promise<string> {
  await submit(terminal, "/diff");
  const screen = await terminal.waitFor("1/1 file viewed");
  await terminal.press("q");
  await terminal.waitFor(/marked as reviewed\.\s+─+\s+─/);
  expect(screen).toContain("Changes since your last review  +1 -1");
  expect(screen).toContain(COMMENT);
  expect(screen).toContain(REPLY);
  return screen;
}

test.each([PINNED.pi, OLDEST.pi])(
  "in %s: plan, implement, comment, rewind, undo, study, and be stopped by the gate",
  async (release) => {
    const repository = createShop();
    const pi = await installPi({ modelUrl: model.url, plugins: PLUGINS, release });
    seatReviewers(pi.env, "host:mock/m2", "host:mock/think");
    model.play(shopScript(pi, (input) => ({ name: "diff_review_reply", input })));
    await using terminal = await pi.openTui(repository.root, { height: 80 });

    await submit(terminal, `/plan --planner pi:mock/m1 --planner pi:mock/m2 ${TASK}`);
    await terminal.waitFor(/ready │.*ready[^]*one log line.*│ +Emit an event[^]*src\/audit\.js/);
    expect(repository.git("status", "--porcelain")).toBe("");
    await terminal.press("i");
    await accept(terminal, "Implement A", "mock/m1", "Keep");
    await terminal.waitFor("Refunds are logged.");
    expect(repository.read(FILE)).toBe(IMPLEMENTED);

    await submit(terminal, "/diff");
    await terminal.waitFor("1/1 file viewed");
    await terminal.type(`4Gc${COMMENT}`);
    await terminal.press("Enter");
    await terminal.waitFor("1 draft");
    await terminal.press(":", "w", "q", "Enter");
    await terminal.waitFor("Review answered.");
    expect(await readDiff(terminal)).toContain("Outdated  was line 4");
    expect(repository.read(FILE)).toBe(REVISED);
    await expectTurnsCapturedOnce(pi.env, 2);

    // The comment's line comes back with the rewind, and goes again with the undo.
    await submit(terminal, "/rewind");
    await terminal.waitFor(`Implement plan A: ${TASK}`);
    await terminal.press("Enter");
    await accept(terminal, "Restore");
    await terminal.waitFor("/rewind-undo takes this back");
    expect(repository.read(FILE)).toBe(IMPLEMENTED);
    expect(await readDiff(terminal)).toMatch(/\+ .*order\.id\);\n.*You +sent · line 4/);

    await submit(terminal, "/rewind-undo");
    await accept(terminal, "Restore");
    await terminal.waitFor(/Restored .* before restoring/);
    expect(repository.read(FILE)).toBe(REVISED);
    expect(await readDiff(terminal)).toContain("Outdated  was line 4");

    await submit(terminal, "/review-tutor worktree --no-open");
    const choice = { harness: "pi", model: "mock/m1" };
    await expectTutorToTeach(await terminal.waitFor("#token="), choice);

    await submit(terminal, "/quad-review");
    expect(await terminal.waitFor("Hand the findings")).toMatch(BLOCKED);
  },
);
