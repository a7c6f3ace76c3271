import { existsSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { testHost } from "@pugi/testkit/command";
import { createRepository } from "@pugi/testkit/repository";
import { waitUntil } from "@pugi/testkit/wait";
import { expect, test } from "vitest";
import { openProject } from "../../src/project.ts";
import { numbered, report, run, startSession } from "../drive.ts";

async function withListeningHost() {
  const repository = createRepository({ "a.txt": numbered(3) });
  const { folder } = await openProject(testHost({ cwd: repository.root }));
  const listeners = join(folder, "listeners");
  const session = await startSession(repository, "resident", { isResident: true });
  const name = await waitUntil(
    () => existsSync(listeners) && readdirSync(listeners)[0],
    () => "the host to listen",
  );
  await run(repository, ["comment", "a.txt:1", "First"]);
  await run(repository, ["comment", "a.txt:2", "Second"]);
  const states = async () => (await report(repository)).comments.map(({ state }) => state);
  return { repository, session, states, listeners, name };
}

test("a host that lives on gets a second terminal's comments at once, in one message", async () => {
  const { repository, session, states, listeners } = await withListeningHost();
  expect((await run(repository, ["send"])).text).toBe("2 comments sent to the agent.");
  await expect
    .poll(() => session.queue, { timeout: 30_000 })
    .toEqual([expect.stringMatching(/First[^]*Second/)]);
  expect(await states()).toEqual(["queued", "queued"]);

  expect(await session.prompt(session.queue[0])).toBeUndefined();
  await session.stop();
  await session.end();
  expect(await states()).toEqual(["sent", "sent"]);
  expect(session.queue).toHaveLength(1);
  expect(readdirSync(listeners)).toEqual([]);
});

test("a host that was killed is not taken for a listener", async () => {
  const { repository, listeners, name } = await withListeningHost();
  const deadName = name.replace(/-\d+_\d+/, "-1_1");
  renameSync(join(listeners, name), join(listeners, deadName));
  await run(repository, ["send"]);
  expect(readdirSync(listeners)).toEqual([]);
});

test("what a turn's end passes on counts as sent only once it arrives", async () => {
  const { repository, session, states } = await withListeningHost();
  await session.end();
  expect((await run(repository, ["send"])).notes).toEqual([expect.stringContaining("is idle")]);
  expect(await session.stop()).toBeUndefined();
  expect(session.queue).toHaveLength(1);
  expect(await states()).toEqual(["queued", "queued"]);
});
