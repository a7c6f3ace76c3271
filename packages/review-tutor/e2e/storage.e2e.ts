import { join } from "node:path";
import { cleanEnvironment } from "@pugi/testkit/environment";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { onSmallDisks } from "@pugi/testkit/small-disks";
import { expect, test } from "vitest";
import { clientOf } from "../test/support.ts";
import { BIN, startTutor } from "./support/cli.ts";

const { root } = createRepository({ a: "1\n" });
const CALL = join(import.meta.dirname, "support", "call.ts");

/** Runs shell lines beside a server whose home is a small disk, and gives the lines printed. */
async function besideServer(script) {
  const home = scratchFolder();
  const whole = `
    node() { "${process.execPath}" --no-warnings "$@"; }
    tutor() { node "${BIN}" --detach --no-open --home "${home}" "$@"; }
    url=$(tutor 2> /dev/null); trap 'call quit > /dev/null' EXIT
    call() { node "${CALL}" "$url" "$@"; }
    note() { call note '{"id": "'$1'", "revision": "'$1'", "parent": "'$1'", "text": "'$2'"}'; }
    filler="${home}/filler"; log=$(echo "${home}"/projects/*/log.jsonl)
    ${script}`;
  const setting = { disks: [home], cwd: root, env: cleanEnvironment() };
  return (await onSmallDisks(whole, setting)).split("\n");
}

test("on a full disk a save fails by name, leaves no damage, and works once there is room", async () => {
  const long = "x".repeat(20_000);
  const [, save, launch, , viewModel] = await besideServer(`
    note early Early; fill $filler
    note long ${long}
    echo $(tutor HEAD 2>&1; echo "exit $?")
    rm $filler; note long ${long}; call viewModel`);
  expect(save).toMatch(/Could not write .*log\.jsonl.*free space/);
  expect(launch).toMatch(/Could not write .*inputs.*no space left.*exit 3$/);
  expect(JSON.parse(viewModel).notes.map(({ text }) => text)).toEqual(["Early", long]);
  expect(JSON.parse(viewModel).warning).toBeUndefined();
});

test("a deletion that finds no room to rewrite the log says so, and loses nothing else", async () => {
  const [, , refused, files, , left, viewModel] = await besideServer(`
    note kept Stays; note gone hunter2; fill $filler
    note gone ""; echo $log*
    rm $filler; note gone ""; grep -c hunter2 $log; call viewModel`);
  expect(refused).toMatch(/Could not write .*log\.jsonl.*no space left/);
  expect(files).not.toContain(".tmp");
  expect(left).toBe("0");
  expect(JSON.parse(viewModel).notes).toMatchObject([{ text: "Stays" }]);
});

test("servers that are killed while they write and prune lose no note that they confirmed", async () => {
  const env = cleanEnvironment();
  const confirmed = [];

  async function writeUntilKilled(name, notes) {
    const { url, server } = await startTutor(root, [], env);
    const { call } = clientOf(url);
    let left = notes;
    async function keepWriting(lane) {
      for (let index = 0; ; index++) {
        const id = `${name}-${lane}-${index}`;
        await call("note", { id, revision: id, text: id.repeat(1000) });
        confirmed.push(id);
        if (--left === 0) server.child.kill("SIGKILL");
        // Each deletion rewrites the log.
        await call("note", { id: "absent", revision: id, text: "" });
      }
    }
    await Promise.allSettled([1, 2, 3].map(keepWriting));
  }

  for (const notes of [5, 10, 20]) {
    await Promise.all(["one", "two"].map((name) => writeUntilKilled(`${name}-${notes}`, notes)));
  }
  const viewModel = await clientOf((await startTutor(root, [], env)).url).call("viewModel");
  expect(confirmed.length).toBeGreaterThanOrEqual(70);
  expect(viewModel.notes.map(({ id }) => id)).toEqual(expect.arrayContaining(confirmed));
});
