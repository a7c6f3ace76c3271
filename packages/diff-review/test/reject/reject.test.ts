import { chmodSync, existsSync, readFileSync, readlinkSync, statSync, symlinkSync } from "node:fs";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { describe, expect, test } from "vitest";
import { changedPaths, numbered, run, startSession, view } from "../drive.ts";

const EDITS = { 3: "first", 20: "second", 21: "third" };

async function prepare(where = "a session", files = { "a.txt": numbered(40) }) {
  const repository = createRepository(files);
  const session = where === "a session" ? await startSession(repository) : undefined;
  return { repository, session, host: session?.host ?? {} };
}

async function press(ui, keys, outcome) {
  ui.type(keys);
  await ui.waitFor(outcome);
}

describe.each(["a shell", "a session"])("in %s", (where) => {
  test("a hunk and a selection are rejected, and undone in turn", async () => {
    const { repository, host } = await prepare(where);
    repository.write({ "a.txt": numbered(40, EDITS) });
    const { ui, close } = await view(repository, { host });
    await press(ui, "3GR", "Rejected a change of 2 lines");
    expect(repository.read("a.txt")).toBe(numbered(40, { ...EDITS, 3: undefined }));
    await press(ui, "21GvR", "Rejected a change of 1 line");
    expect(repository.read("a.txt")).toBe(numbered(40, { 20: "second" }).replace("line 21\n", ""));
    await press(ui, "ggu", "The change is back");
    await press(ui, "u", /\+ first[^]*The change is back/);
    expect(repository.read("a.txt")).toBe(numbered(40, EDITS));
    expect(ui.text()).not.toContain("You rejected");
    await close("Q");
  });

  test(
    "every kind of file is rejected whole, and comes back as it was",
    { tags: "unix" },
    async () => {
      const files = {
        gone: "x\n",
        image: Buffer.from([0, 1]),
        link: "z\n",
        moved: numbered(9),
        script: "y\n",
      };
      const { repository, host } = await prepare(where, files);
      repository.write({
        gone: null,
        link: null,
        moved: null,
        image: Buffer.from([0, 2]),
        "new/key": "k\n",
        renamed: numbered(9),
      });
      chmodSync(repository.path("script"), 0o755);
      chmodSync(repository.path("new/key"), 0o600);
      symlinkSync("script", repository.path("link"));
      const status = repository.git("status", "--porcelain");

      const { ui, close } = await view(repository, { host });
      for (let left = 6; left > 0; left--) {
        await press(
          ui,
          left > 1 ? `gg${left - 1}]fR` : "ggR",
          new RegExp(
            left > 1 ? `/${left - 1} files? viewed[^]*Rejected` : "^[^/\n]*\n[^]*Rejected",
          ),
        );
      }
      expect(repository.git("status", "--porcelain")).toBe("");
      await press(ui, "uuuuuuu", "There is nothing to undo");
      expect(repository.git("status", "--porcelain")).toBe(status);
      expect(statSync(repository.path("new/key")).mode & 0o777).toBe(0o600);
      expect(readlinkSync(repository.path("link"))).toBe("script");
      await close("Q");
    },
  );

  test("a newer edit is never overwritten, by a rejection or by its undo", async () => {
    const { repository, host } = await prepare(where);
    repository.write({ "a.txt": numbered(40, EDITS) });
    const { ui, close } = await view(repository, { host });
    repository.write({ "a.txt": numbered(40, { ...EDITS, 3: "newer" }) });
    ui.type("3GR");
    await ui.waitFor("a.txt has a newer edit");
    expect(repository.read("a.txt")).toContain("newer");

    await ui.waitFor("+ newer");
    await press(ui, "3GR", "Rejected");
    repository.write({ "a.txt": numbered(40, { 3: "newest" }) });
    await press(ui, "u", "a.txt has a newer edit");
    expect(repository.read("a.txt")).toBe(numbered(40, { 3: "newest" }));

    repository.write({ "a.txt": numbered(40, { 39: "elsewhere" }) });
    await press(ui, "u", "The change is back");
    expect(repository.read("a.txt")).toBe(numbered(40, { 3: "newer", 39: "elsewhere" }));
    await close("Q");
  });
});

test("line endings and bytes that are not UTF-8 survive", async () => {
  const bytes = (text) => Buffer.from(text, "latin1");
  const repository = createRepository({ "a.txt": bytes(numbered(40, { 3: "caf\xe9" })) }).clone(
    "--config",
    "core.autocrlf=true",
  );
  const crlf = (edits) => bytes(numbered(40, edits).replaceAll("\n", "\r\n"));
  repository.write({ "a.txt": crlf({ 3: "tea", 30: "na\xefve" }) });
  const { ui, close } = await view(repository);
  await press(ui, "3GR", "Rejected");
  expect(readFileSync(repository.path("a.txt"))).toEqual(crlf({ 3: "caf\xe9", 30: "na\xefve" }));
  await close("Q");
});

test.each([
  ["text=auto", "\r\n"],
  ["text eol=crlf", "\n"],
])("with %s, a rejected hunk keeps the working file's line endings", async (rule, ending) => {
  const repository = createRepository({
    ".gitattributes": `*.txt ${rule}\n`,
    "a.txt": numbered(40),
  });
  const text = (edits) => numbered(40, edits).replaceAll("\n", ending);
  repository.write({ "a.txt": text({ 3: "tea", 30: "kept" }) });
  const { ui, close } = await view(repository);
  await press(ui, "3GR", "Rejected");
  expect(repository.read("a.txt")).toBe(text({ 30: "kept" }));
  await close("Q");
});

test("the agent is told with the next prompt, however the viewer closed, and told of a later undo", async () => {
  const { repository, session, host } = await prepare();
  await session.turn({ "a.txt": numbered(40, EDITS) });
  const first = await view(repository, { host });
  await press(first.ui, "3GR", "Rejected");
  expect((await first.close("Q")).text).toContain("The agent will be told");
  await (await view(repository, { host })).close("Q");
  expect((await session.prompt()).context).toMatch(
    /`a\.txt`, line 3[^]*I rejected a change of 2 lines[^]*-line 3\n\+first/,
  );
  expect(await session.prompt()).toBeUndefined();

  const { ui, close } = await view(repository, { host });
  ui.press("T");
  await ui.choose("Rejected");
  await ui.waitFor("u undo");
  await press(ui, "u", "The change is back");
  await close("Q");
  expect(repository.read("a.txt")).toBe(numbered(40, EDITS));
  expect((await session.prompt()).context).toContain("I undid that rejection");
});

test("a rejection goes with the drafts, and one that was undone is never mentioned", async () => {
  const { repository, session, host } = await prepare();
  await session.turn({ "a.txt": numbered(40, EDITS) });
  const { ui, close } = await view(repository, { host });
  await press(ui, "3GRu", "The change is back");
  await press(ui, "20GR", "Rejected");
  await close("Z", "Z");
  expect(session.queue).toEqual([expect.stringMatching(/have 1 comment[^]*\+second/)]);
  await session.prompt(session.queue[0]);
  expect(await session.prompt()).toBeUndefined();
});

test("nothing is written through a link that took a folder's place", { tags: "unix" }, async () => {
  const { repository, host } = await prepare("a session", { "dir/a.txt": "1\n" });
  const outside = scratchFolder("outside");
  repository.write({ dir: null });
  symlinkSync(outside, repository.path("dir"));
  const { ui, close } = await view(repository, { host });
  await press(ui, "]fR", "dir is in the way");
  expect(existsSync(`${outside}/a.txt`)).toBe(false);
  await close("Q");
  expect((await run(repository, ["send"], host)).text).toContain("no drafts");
});

test("a scope that does not end at the working files rejects nothing", async () => {
  const { repository } = await prepare("a shell");
  repository.commit("Edit", { "a.txt": numbered(40, EDITS) });
  const { ui, close } = await view(repository, { words: ["commit"] });
  await press(ui, "R", "does not show the working files");
  await close("Q");
  expect(await changedPaths(repository)).toEqual([]);
});

test("a rejected file stays in its place, so the reader goes on with the next one", async () => {
  const { repository, host } = await prepare("a session", { "a.txt": "1\n", "b.txt": "" });
  repository.write({ "a.txt": "2\n", "b.txt": numbered(90), "c.txt": "unread\n" });
  const { ui, close } = await view(repository, { host });
  await press(ui, "R", "Rejected the whole change");
  expect(ui.text()).toMatch(/▌a\.txt[^]*You rejected[^]*b\.txt[^]*\+ line 1\b/);
  await close("q");
  expect(await changedPaths(repository, [], host)).toEqual(["b.txt", "c.txt"]);
});

test("where the lines are those of a pointer, as with Git LFS, the whole file goes back", async () => {
  const repository = createRepository();
  repository.git("config", "filter.lfs.clean", "base64");
  repository.git("config", "filter.lfs.smudge", "base64 -d");
  repository.commit("Data", { ".gitattributes": "*.csv filter=lfs\n", "a.csv": numbered(5) });
  repository.write({ "a.csv": numbered(5, { 5: "wrong" }) });
  const { ui, close } = await view(repository);
  ui.press("enter");
  await press(ui, "]cR", "Rejected");
  expect(repository.read("a.csv")).toBe(numbered(5));
  await close("Q");
});
