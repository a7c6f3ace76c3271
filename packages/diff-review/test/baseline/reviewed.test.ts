import { chmodSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createRepository } from "@pugi/testkit/repository";
import { describe, expect, test } from "vitest";
import { changedPaths, numbered, run, startSession, view } from "../drive.ts";

async function prepare(where, files = { "a.txt": numbered(3) }) {
  const repository = createRepository(files);
  const host = where === "a session" ? (await startSession(repository)).host : {};
  return { repository, host };
}

describe.each(["a shell", "a session"])("in %s", (where) => {
  test("q, Esc, ZZ and :wq mark what was shown; Q, :q! and Ctrl-C do not", async () => {
    const { repository, host } = await prepare(where);
    const endings = ["q", "escape", "Z Z", ": w q enter", "Q", ": q ! enter", "ctrl+c"];
    const left = [];
    for (const keys of endings) {
      repository.write({ "a.txt": `${keys}\n` });
      await (await view(repository, { host })).close(...keys.split(" "));
      left.push((await changedPaths(repository, [], host)).length);
    }
    expect(left).toEqual([0, 0, 0, 0, 1, 1, 1]);
  });

  test("a file that never came on screen, or that was held back, stays unreviewed", async () => {
    const { repository, host } = await prepare(where);
    repository.write({ "a.txt": "held\n", "b.txt": numbered(25), "c.txt": "below the fold\n" });
    const { close } = await view(repository, { host, width: 120, height: 34 });
    expect((await close("m", "q")).text).toBe("1 file marked as reviewed.");
    expect(await changedPaths(repository, [], host)).toEqual(["a.txt", "c.txt"]);
  });

  test("a line that was cut off counts only once both of its ends were drawn", async () => {
    const { repository, host } = await prepare(where);
    const left = [];
    for (const length of [5000, 100]) {
      repository.write({ "a.txt": `${"x".repeat(length)} hidden()\n` });
      await (await view(repository, { host, width: 80, height: 24 })).close("G", "q");
      left.push((await changedPaths(repository, [], host)).length);
    }
    expect(left).toEqual([1, 0]);

    repository.write({ "a.txt": `${"y".repeat(100)} hidden()\n` });
    const unwrapped = { host: { ...host, options: { wrap: false } }, width: 80, height: 24 };
    await (await view(repository, unwrapped)).close("q");
    expect(await changedPaths(repository, [], host)).toEqual(["a.txt"]);
    const { ui, close } = await view(repository, unwrapped);
    ui.press("3", "right");
    await ui.waitFor("hidden()");
    await close("q");
    expect(await changedPaths(repository, [], host)).toEqual([]);
  });

  test("hunks that were never drawn come back, and only those", async () => {
    const edits = Object.fromEntries(
      Array.from({ length: 46 }, (_, at) => [at * 10 + 5, `edit ${at}`]),
    );
    const { repository, host } = await prepare(where, { "a.txt": numbered(460) });
    repository.write({ "a.txt": numbered(460, edits) });
    const { ui, close } = await view(repository, { host, width: 80, height: 24 });
    expect(ui.text()).toMatch(/0\/1 file viewed\n.*a\.txt +2 of 46 hunks/);
    expect((await close("escape")).text).toBe(
      "2 of 46 hunks marked in 1 file; the rest will come back.",
    );
    const rest = (await run(repository, [], host)).text.match(/^\+edit.*/gm);
    expect(rest).toEqual(
      Object.values(edits)
        .slice(2)
        .map((line) => `+${line}`),
    );

    const again = await view(repository, { host, width: 80, height: 24 });
    again.ui.press(...Array(30).fill("ctrl+f"));
    await again.close("q");
    expect(await changedPaths(repository, [], host)).toEqual([]);
  });

  test("a long hunk counts only when all of it was drawn, and a folded file only when marked", async () => {
    const { repository, host } = await prepare(where);
    repository.write({ "b.min.js": "hidden()\n", "c.txt": numbered(100) });
    await (await view(repository, { host })).close("G", "q");
    expect(await changedPaths(repository, [], host)).toEqual(["b.min.js", "c.txt"]);
    await (await view(repository, { host })).close("m", "q");
    expect(await changedPaths(repository, [], host)).toEqual(["c.txt"]);
    await (await view(repository, { host })).close("M", "q");
    expect(await changedPaths(repository, [], host)).toEqual([]);
  });

  test("a second Esc after the one that ended a comment does not close", async () => {
    const { repository, host } = await prepare(where);
    repository.write({ "a.txt": "new\n" });
    const { ui, close } = await view(repository, { host });
    ui.press("c");
    await ui.waitFor("Enter done");
    ui.press("x", "escape", "escape", "escape");
    expect(ui.text()).toContain("Press q to close.");
    expect((await close("j", "escape")).text).toContain("1 file marked as reviewed.");
  });

  test("a change made while the viewer is open stays unreviewed", async () => {
    const { repository, host } = await prepare(where);
    repository.write({ "a.txt": numbered(3, { 1: "shown" }) });
    const { close } = await view(repository, { host });
    repository.write({ "a.txt": numbered(3, { 1: "shown", 3: "later" }) });
    await close("q");
    expect((await run(repository, [], host)).text).toMatch(
      /@@\n shown\n line 2\n-line 3\n\+later\n$/,
    );
  });

  test(
    "every kind of change can be marked, and the repository gains nothing",
    { tags: "unix" },
    async () => {
      const files = { moved: numbered(9), gone: "x\n", script: "y\n", link: "z\n", folder: "w\n" };
      const { repository, host } = await prepare(where, files);
      repository.write({ moved: null, gone: null, link: null, folder: null });
      repository.write({
        renamed: numbered(9),
        empty: "",
        image: Buffer.alloc(64),
        "folder/in": "v\n",
      });
      chmodSync(repository.path("script"), 0o755);
      symlinkSync("script", repository.path("link"));
      const state = () => [
        repository.read(".git/index"),
        readdirSync(repository.path(".git"), { recursive: true }),
      ];
      const before = state();

      await (await view(repository, { host, height: 60 })).close("q");
      expect(await changedPaths(repository, [], host)).toEqual([]);
      expect(state()).toEqual(before);
    },
  );

  test(
    "names that are not UTF-8 are told apart, and marked one by one",
    { tags: "linux" },
    async () => {
      const { repository, host } = await prepare(where);
      const write = (name, text) =>
        writeFileSync(Buffer.from(repository.path(name), "latin1"), text);
      write("b\xfe", "held\n");
      write("b\xff", "seen\n");
      await (await view(repository, { host })).close("m", "q");
      expect(await changedPaths(repository, [], host)).toEqual(["b\\xfe"]);
      write("b\xff", "later\n");
      expect((await run(repository, [], host)).text).toMatch(/-seen\n\+later\n$/);
    },
  );

  test("a file does not take along the unseen files whose place it took", async () => {
    const files = { "a/lost.txt": "1\n", z: "2\n" };
    const { repository, host } = await prepare(where, files);
    rmSync(repository.path("a"), { recursive: true });
    repository.write({ a: numbered(100) });
    await (await view(repository, { host })).close("m", "q");
    expect(await changedPaths(repository, [], host)).toContain("a/lost.txt");

    repository.write({ z: null });
    repository.write({ "z/new.txt": numbered(100, { 1: "z" }) });
    await (await view(repository, { host })).close("G", "m", "q");
    expect(await changedPaths(repository, [], host)).toContain("z");
  });

  test("two viewers at once keep each other's marks", async () => {
    const { repository, host } = await prepare(where);
    repository.write({ "b.txt": numbered(100), "c.txt": numbered(100, { 1: "c" }) });
    const [one, other] = [await view(repository, { host }), await view(repository, { host })];
    await other.close("G", "m", "q");
    await one.close("m", "q");
    expect(await changedPaths(repository, [], host)).toEqual([]);
  });
});

test("with white space ignored, context alone marks only a file that has nothing else", async () => {
  const repository = createRepository({ "a.txt": "x\n", "b.txt": numbered(9) });
  repository.write({ "a.txt": "  x\n", "b.txt": numbered(9, { 4: "below the fold" }) });
  const { ui, close } = await view(repository, { height: 8 });
  ui.press("W");
  expect(ui.text()).toContain("line 1");
  expect(ui.text()).not.toContain("line 4");
  await close("q");
  expect(await changedPaths(repository)).toEqual(["b.txt"]);
});

test("a file that was folded by hand unfolds when it changes", async () => {
  const repository = createRepository({ "a.txt": "1\n" });
  repository.write({ "a.txt": "shown\n" });
  const { ui, close } = await view(repository);
  ui.press("z", "a");
  await ui.waitFor("Folded");
  repository.write({ "a.txt": "later\n" });
  ui.press("r");
  await ui.waitFor("later");
  expect(ui.text()).not.toContain("Folded");
  await close("Q");
});

test("the session scope marks files, and the turn scope does not", async () => {
  const repository = createRepository({ "a.txt": "1\n" });
  const session = await startSession(repository);
  await session.turn({ "a.txt": "2\n" });
  await (await view(repository, { words: ["turn"], host: session.host })).close("q");
  expect(await changedPaths(repository, [], session.host)).toEqual(["a.txt"]);
  await (await view(repository, { words: ["session"], host: session.host })).close("q");
  expect(await changedPaths(repository, [], session.host)).toEqual([]);
  expect(await changedPaths(repository, ["session"], session.host)).toEqual(["a.txt"]);
});

test("in a shell, a commit replaces the marks of the files that it changes and keeps the rest", async () => {
  const repository = createRepository({ "a.txt": "1\n", "b.txt": "1\n" });
  repository.write({ "a.txt": "2\n", "b.txt": "2\n" });
  await (await view(repository)).close("q");
  repository.write({ "a.txt": "3\n" });
  repository.git("commit", "--quiet", "--message", "Only a", "a.txt");
  expect(await changedPaths(repository)).toEqual([]);
  repository.write({ "b.txt": "3\n" });
  expect((await run(repository, [])).text).toMatch(/-2\n\+3\n$/);
});
