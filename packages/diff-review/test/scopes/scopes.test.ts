import { writeFiles, createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { changedPaths, numbered, report, run, startSession, view } from "../drive.ts";

describe("in a session", () => {
  test("each scope starts where it says, and earlier uncommitted work is unreviewed", async () => {
    const repository = createRepository({ "a.txt": "a\n" });
    repository.write({ "before.txt": "the user's own\n" });
    const session = await startSession(repository);
    await session.turn({ "a.txt": "A\n" });
    await session.turn({ "second.txt": "2\n", "debug.log": "x\n", ".gitignore": "*.log\n" });

    const all = [".gitignore", "a.txt", "second.txt"];
    expect(await changedPaths(repository, [], session.host)).toEqual(
      all.toSpliced(2, 0, "before.txt"),
    );
    expect(await changedPaths(repository, ["session"], session.host)).toEqual(all);
    expect(await changedPaths(repository, ["turn"], session.host)).toEqual([
      ".gitignore",
      "second.txt",
    ]);
  });

  test("a second terminal joins the latest session, until that is a day old", async () => {
    const repository = createRepository({ "a.txt": "a\n" });
    await (await startSession(repository, "earlier")).turn({ "earlier.txt": "1\n" });
    await (await startSession(repository, "later")).turn({ "later.txt": "2\n" });
    expect(await changedPaths(repository, ["turn"])).toEqual(["later.txt"]);
    expect((await run(repository, ["comment", "a.txt:1", "Why?"])).exitCode).toBe(0);
    expect((await run(repository, ["send"])).notes.join()).toContain("left for the end");

    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 25 * 60 * 60 * 1000 });
    onTestFinished(() => void vi.useRealTimers());
    expect(await changedPaths(repository)).toEqual(["earlier.txt", "later.txt"]);
    expect(await changedPaths(repository, ["session"])).toEqual(["later.txt"]);
    expect((await run(repository, ["send"])).notes.join()).toContain("1 comment printed");
  });

  test("a folder that is no repository can be reviewed", async () => {
    const root = scratchFolder("plain");
    const folder = { root, write: (files) => writeFiles(root, files) };
    const session = await startSession(folder);
    await session.turn({ "notes.md": "hello\n" });
    expect(await changedPaths(folder, [], session.host)).toEqual(["notes.md"]);
    expect((await run(folder, ["staged"])).text).toContain("is not a git repository");
  });

  test("a file that checkpoints leave out is named, and is not called deleted", async () => {
    const repository = createRepository({ "a.txt": "a\n" });
    repository.write({ "out/built.js": "1\n" });
    const session = await startSession(repository);
    await session.turn({ ".gitignore": "out/\n", "dump.bin": Buffer.alloc(11 * 1024 * 1024) });

    const { ui, close } = await view(repository, { host: session.host });
    expect(ui.text()).toMatch(/dump\.bin +new; untracked and over 10 MiB/);
    expect(ui.text()).toMatch(/out\/ +new; ignored, not compared/);
    expect(ui.text()).not.toContain("deleted");
    await close("Q");
  });
});

describe("in a session of several turns", () => {
  test("any earlier turn can be shown, by its number or from the list", async () => {
    const repository = createRepository({ "a.txt": "a\n" });
    const before = await startSession(repository, "before /clear");
    await before.turn({ "zero.txt": "0\n" }, "Oldest");
    const { turn, host } = await startSession(repository);
    await turn({ "one.txt": "1\n" }, "First");
    await turn({ "two.txt": "2\n", "one.txt": "later\n" });
    expect((await run(repository, ["turn", "1"], host)).text).toMatch(/one\.txt\n@@.*\n\+1\n$/);
    expect(await changedPaths(repository, ["turn", "2", "two.txt"], host)).toEqual(["two.txt"]);
    expect((await run(repository, ["turn", "3"], host)).text).toContain("There is no turn 3.");

    const { ui, close } = await view(repository, { host });
    ui.press("S");
    await ui.waitFor(/turn 1 +First/);
    ui.type("Oldest");
    ui.press("enter");
    expect(await ui.waitFor('"Oldest"')).toMatch(/1\/1 file viewed\n.*zero\.txt/);
    await close("Q");
  });
});

describe("against commits", () => {
  test("uncommitted, commit and ranges, with paths after any of them", async () => {
    const repository = createRepository({ "a.txt": "1\n" });
    repository.git("branch", "topic");
    repository.commit("Main", { "main.txt": "1\n" });
    repository.git("switch", "--quiet", "topic");
    repository.commit("One", { "src/one.txt": "one\n", "docs/one.md": "doc\n" });
    repository.commit("Two", { "src/two.txt": "2\n" });
    repository.write({ "a.txt": null, "src/new.txt": "3\n", "src-old/x": "4\n" });
    const cases = {
      uncommitted: "a.txt src-old/x src/new.txt",
      commit: "src/two.txt",
      "commit HEAD~": "docs/one.md src/one.txt",
      "commit HEAD~ docs": "docs/one.md",
      "commit src": "src/two.txt",
      "main...topic": "docs/one.md src/one.txt src/two.txt",
      "main... docs/": "docs/one.md",
      "main..HEAD~2": "main.txt",
      "branch src": "src/new.txt src/one.txt src/two.txt",
      "branch main docs a.txt": "a.txt docs/one.md",
      "staged src": "src/new.txt",
      src: "src/new.txt",
      docs: "",
      ".": "a.txt src-old/x src/new.txt",
    };
    for (const [words, paths] of Object.entries(cases)) {
      expect((await changedPaths(repository, words.split(" "))).join(" "), words).toBe(paths);
    }
    expect(
      await changedPaths(repository, ["../a.txt", "."], { cwd: repository.path("src") }),
    ).toEqual(["a.txt", "src/new.txt"]);
  });

  test("a submodule with uncommitted changes is named", async () => {
    const repository = createRepository({ "a.txt": "1\n" });
    const library = createRepository({ "lib.js": "1\n" });
    repository.git("-c", "protocol.file.allow=always", "submodule", "add", library.root, "my lib");
    repository.commit("Add the library");
    expect((await run(repository, ["uncommitted"])).notes).toEqual([
      "No changes since the last commit.",
    ]);
    repository.write({ "my lib/lib.js": "2\n" });
    expect((await run(repository, [])).notes).toEqual([
      "my lib/: uncommitted work in a submodule, not compared.",
    ]);
  });

  test.each(["--assume-unchanged", "--skip-worktree"])(
    "an edit that %s hides is named",
    async (flag) => {
      const repository = createRepository({ "a.txt": "1\n", "b.txt": "1\n" });
      repository.git("update-index", flag, "a.txt", "b.txt");
      repository.write({ "a.txt": "my settings\n" });
      for (const words of [[], ["uncommitted"], ["branch", "HEAD"]]) {
        expect(await run(repository, words)).toMatchObject({
          text: "",
          notes: ["a.txt: edited, but assume-unchanged or skip-worktree, not compared."],
        });
      }
    },
  );

  test("branch shows only its own commits when the local main is behind", async () => {
    const origin = createRepository({ "a.txt": "1\n" });
    const clone = origin.clone();
    origin.commit("Someone else's", { "theirs.txt": "1\n" });
    clone.git("fetch", "--quiet");
    clone.git("switch", "--quiet", "--create", "topic", "origin/main");
    clone.commit("Mine", { "mine.txt": "1\n" });
    expect(await changedPaths(clone, ["branch"])).toEqual(["mine.txt"]);
  });

  test("staged shows the index, and untracked files marked as such", async () => {
    const repository = createRepository({ "a.txt": "1\n", "b.txt": "1\n" });
    repository.write({ "a.txt": "staged\n" });
    repository.git("add", "a.txt");
    repository.write({ "a.txt": "unstaged\n", "b.txt": "unstaged\n", "new.txt": "new\n" });

    const { ui, close } = await view(repository, { words: ["staged"] });
    expect(ui.text()).toContain("+ staged");
    expect(ui.text()).not.toContain("unstaged");
    expect(ui.text()).toMatch(/new\.txt +untracked/);
    await close("q");
    expect(await changedPaths(repository)).toEqual(["a.txt", "b.txt", "new.txt"]);
  });

  test("a file that was taken out of the index is both deleted and untracked", async () => {
    const repository = createRepository({ "a.txt": "secret\n", "b.txt": "1\n" });
    expect(await changedPaths(repository, ["staged"])).toEqual([]);
    repository.git("rm", "--quiet", "--cached", "a.txt");
    expect((await report(repository, ["staged"])).files).toMatchObject([
      { path: "a.txt", status: "deleted", untracked: false },
      { path: "a.txt", status: "added", untracked: true },
    ]);

    const { ui, write, close } = await view(repository, { words: ["staged"] });
    ui.press("j");
    await write("c", "Old");
    ui.press("G");
    await write("c", "New");
    ui.press("r");
    const screen = await ui.waitFor(/2 drafts · 2\/2 files viewed[^]*:w send/);
    expect(screen.match(/deleted|untracked|Old|New/g)).toEqual([
      "deleted",
      "Old",
      "untracked",
      "New",
    ]);
    await close("Q");
  });

  test("branch starts at the merge base and includes uncommitted work", async () => {
    const repository = createRepository({ "a.txt": "1\n" });
    repository.git("branch", "topic");
    repository.commit("Move main on", { "main-only.txt": "1\n" });
    repository.git("switch", "--quiet", "topic");
    repository.commit("Work", { "committed.txt": "1\n" });
    repository.write({ "untracked.txt": "1\n" });
    for (const words of [["branch", "main"], ["branch"]]) {
      expect(await changedPaths(repository, words)).toEqual(["committed.txt", "untracked.txt"]);
    }
  });

  test("a repository without commits is compared with nothing, from any subfolder", async () => {
    const repository = createRepository();
    repository.write({ "top.txt": "1\n", "sub/a.txt": "1\n2\n" });
    const { files } = await report(repository, [], { cwd: repository.path("sub") });
    expect(files).toMatchObject([{ path: "sub/a.txt", added: 2, removed: 0 }, { path: "top.txt" }]);
  });

  test("a clean CRLF checkout shows no change, and an edit shows one line", async () => {
    const repository = createRepository({ "a.txt": numbered(3) }).clone(
      "--config",
      "core.autocrlf=true",
    );
    expect(repository.read("a.txt")).toContain("\r\n");
    expect(await changedPaths(repository)).toEqual([]);

    repository.write({ "a.txt": "line 1\r\nchanged\r\nline 3\r\n" });
    expect((await report(repository)).files).toMatchObject([{ added: 1, removed: 1 }]);
    await (await view(repository)).close("q");
    expect(await changedPaths(repository)).toEqual([]);
  });

  test("a merge conflict is shown, not refused", async () => {
    const repository = createRepository({ "a.txt": "1\n", "b.txt": "1\n" });
    repository.git("switch", "--quiet", "--create", "other");
    repository.commit("Theirs", { "a.txt": "theirs\n", "b.txt": "theirs\n" });
    repository.git("switch", "--quiet", "main");
    repository.commit("Ours", { "b.txt": "ours\n" });
    expect(() => repository.git("merge", "other")).toThrow("merge");

    const { ui, command, close } = await view(repository);
    expect(ui.text()).toContain("+ <<<<<<< HEAD");
    command("staged");
    await ui.waitFor(/b\.txt +merge conflict/);
    expect(ui.text()).not.toContain("Unmerged");
    await close("q");
  });

  test.each([
    [["branch", "mian"], 3, "There is no branch or commit named mian."],
    [["turn"], 3, "No agent session has been recorded"],
    [["main"], 2, '"main" is neither a scope nor a file.'],
    [["staged", "x"], 2, '"x" is neither a scope nor a file.'],
    [["commit", "nope"], 3, "There is no branch or commit named nope."],
    [["main...nope"], 3, "There is no branch or commit named nope."],
    [["../elsewhere"], 2, "is outside"],
  ])("%j is an error, never an empty diff", async (words, exitCode, message) => {
    const result = await run(createRepository({ "a.txt": "1\n" }), words);
    expect(result).toMatchObject({ exitCode, text: expect.stringContaining(message) });
  });
});
