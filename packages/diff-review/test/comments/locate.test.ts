import { renameSync } from "node:fs";
import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { numbered, report, run, startSession, view } from "../drive.ts";

async function commented(files = {}) {
  const repository = createRepository({ "a.txt": numbered(20), ...files });
  await run(repository, ["comment", "a.txt:3", "Why?"]);
  return { repository, comment: async () => (await report(repository)).comments[0] };
}

test("a comment follows its line, and is outdated with its quote once the line is gone", async () => {
  const { repository, comment } = await commented();
  repository.write({ "a.txt": `x\ny\nz\n${numbered(20)}` });
  expect(await comment()).toMatchObject({ path: "a.txt", line: 6, text: "Why?", outdated: false });

  repository.commit("Rewrite the line", { "a.txt": numbered(20, { 3: "other" }) });
  expect(await comment()).toMatchObject({ line: 3, outdated: true, quote: ["line 3"] });
  const { ui, close } = await view(repository);
  expect(ui.text()).toMatch(/Outdated +was line 3.*\n.*> line 3\n.*\n.*Why\?/);
  await close("Q");
});

test("a comment follows its file through renames, even those that no diff shows", async () => {
  const { repository, comment } = await commented();
  renameSync(repository.path("a.txt"), repository.path("b.txt"));
  expect(await comment()).toMatchObject({ path: "b.txt", line: 3, outdated: false });
  repository.commit("Move it again", { "b.txt": null, "deep/ç.txt": `top\n${numbered(20)}` });
  expect(await comment()).toMatchObject({ path: "deep/ç.txt", line: 4, outdated: false });
  expect((await run(repository, ["send"])).text).toContain("`deep/ç.txt`, line 4 (new side)");
});

test("a comment on a deleted file does not move to a copy that was always there", async () => {
  const { repository, comment } = await commented({ "twin.txt": numbered(20) });
  repository.commit("Delete it", { "a.txt": null });
  expect(await comment()).toMatchObject({ path: "a.txt", outdated: true });
});

test("a comment on a removed line keeps its side", async () => {
  const repository = createRepository({ "a.txt": numbered(5) });
  repository.write({ "a.txt": numbered(5).replace("line 2\n", "") });
  const { ui, write, close } = await view(repository);
  ui.press("]", "c");
  await write("c", "Keep this.");
  expect((await close("Z", "Z")).text).toMatch(/line 2 \(old side.*\n\n```\nline 2\n```/);
  repository.write({ "a.txt": `top\n${numbered(5)}` });
  expect((await report(repository)).comments).toMatchObject([
    { side: "new", line: 3, outdated: false },
  ]);
});

test("when files are put back to an earlier turn and forward again, so are the comments", async () => {
  const repository = createRepository({ "a.txt": numbered(5) });
  const session = await startSession(repository);
  const turn = { "a.txt": numbered(5, { 2: "the agent's line" }) };
  await session.turn(turn);
  const first = await view(repository, { host: session.host });
  first.ui.press("2", "G");
  await first.write("c", "Odd.");
  await first.close("q");

  repository.write({ "a.txt": numbered(5) });
  const second = await view(repository, { host: session.host });
  expect(second.ui.text()).toMatch(/- the agent's line\n.*Outdated[^]*Odd\.\n.*\+ line 2/);
  await second.close("Q");

  repository.write(turn);
  const { files, comments } = await report(repository, [], session.host);
  expect(files).toEqual([]);
  expect(comments).toMatchObject([{ line: 2, outdated: false }]);
});

test("a comment on a nested repository is not outdated while that is there", async () => {
  const repository = createRepository({ "a.txt": "1\n" });
  repository.git("init", "--quiet", "nested");
  const { write, close } = await view(repository);
  await write("c", "Why is this here?");
  await close("Q");
  expect((await report(repository)).comments).toMatchObject([{ path: "nested/", outdated: false }]);
});

test("a comment outlives a file that takes the place of its folder", async () => {
  const repository = createRepository({ "a/b.txt": "1\n" });
  await run(repository, ["comment", "a/b.txt:1", "Why?"]);
  repository.git("rm", "--quiet", "-r", "a");
  repository.commit("Flatten", { a: "other\n" });
  expect((await report(repository)).comments).toMatchObject([{ text: "Why?", outdated: true }]);
});
