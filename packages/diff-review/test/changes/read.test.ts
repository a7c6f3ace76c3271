import { createRepository } from "@pugi/testkit/repository";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { changedPaths, numbered, report, run, startSession, view } from "../drive.ts";

function emptyFiles(length, nameOf) {
  return Object.fromEntries(Array.from({ length }, (_, index) => [nameOf(index), ""]));
}

test(
  "awkward names are real names on screen, in JSON and in the feedback",
  { tags: "unix" },
  async () => {
    const repository = createRepository({
      "日本.txt": "1\n",
      'q"x.txt': "1\n",
      "plain.txt": numbered(5),
    });
    repository.git("mv", "plain.txt", "café 日本.txt");
    repository.write({ "日本.txt": "2\n", 'q"x.txt': "2\n", "x\ndiff --git y": "2\n" });

    expect((await report(repository)).files.map(({ path, oldPath }) => [path, oldPath])).toEqual([
      ["café 日本.txt", "plain.txt"],
      ['q"x.txt', null],
      ["x\ndiff --git y", null],
      ["日本.txt", null],
    ]);
    const { ui, write, close } = await view(repository);
    expect(ui.text()).toMatch(/café 日本\.txt +renamed from plain\.txt/);
    ui.press("G");
    await write("c", "Why?");
    expect((await close("Z", "Z")).text).toContain("`日本.txt`, line 1");
    expect(await changedPaths(repository)).toEqual([]);
  },
);

test.each([
  ["diff.mnemonicPrefix", "true"],
  ["diff.noprefix", "true"],
  ["diff.external", "echo"],
  ["diff.renames", "false"],
  ["color.ui", "always"],
])("%s=%s changes nothing", async (name, value) => {
  const repository = createRepository({ "old.txt": numbered(3) });
  repository.git("mv", "old.txt", "new.txt");
  repository.write({ "new.txt": numbered(3, { 2: "line two" }) });
  repository.git("add", "--all");
  const usual = await run(repository, ["staged"]);

  repository.git("config", name, value);
  vi.stubEnv("GIT_EXTERNAL_DIFF", "echo");
  onTestFinished(() => void vi.unstubAllEnvs());
  expect((await run(repository, ["staged"])).text).toBe(usual.text);
  expect((await report(repository)).files).toMatchObject([
    { path: "new.txt", oldPath: "old.txt", added: 1, removed: 1 },
  ]);
});

test("lines that look like headers are counted as lines", async () => {
  const repository = createRepository({ "a.txt": "-- old\n" });
  repository.write({ "a.txt": "++ new\n@@ -1 +1 @@\ndiff --git a/x b/x\n" });
  expect((await report(repository)).files).toMatchObject([{ added: 3, removed: 1 }]);
});

test("code that an attribute calls binary is still shown", async () => {
  const repository = createRepository({ "a.js": "safe();\n", ".gitattributes": "*.js -diff\n" });
  repository.write({ "a.js": "unsafe();\n" });
  expect((await run(repository, [])).text).toContain("+unsafe();");
});

test("without a terminal the patch is printed, safe by default and exact on request", async () => {
  const repository = createRepository({ "a.txt": "a\r\n" });
  repository.write({ "a.txt": "\x1b[2Jb\r\n" });
  expect((await run(repository, [])).text).toContain("-a\r\n+␛[2Jb\r\n");
  expect((await run(repository, ["--format", "patch"])).text).toContain("+\x1b[2Jb\r\n");
  expect(await changedPaths(repository)).toEqual(["a.txt"]);
});

test("a file that is too large for the viewer is named, stays unreviewed, and hides no other", async () => {
  const repository = createRepository({ "a.txt": "1\n", "long.txt": "" });
  const dump = Buffer.alloc(11 * 1024 * 1024);
  repository.write({ "a.txt": "shown\n", "long.txt": "\n".repeat(100_001), "dump.bin": dump });
  const { ui, close } = await view(repository);
  expect(ui.text()).toMatch(/shown[^]*long\.txt +too many changed lines[^]*dump\.bin +too large/);
  await close("q");
  expect(await changedPaths(repository)).toEqual(["dump.bin", "long.txt"]);
});

test("in a session, a large folder that was moved is shown as renames", async () => {
  const repository = createRepository(emptyFiles(1001, (index) => `old/${index}`));
  const { host } = await startSession(repository);
  repository.git("mv", "old", "new");
  const { ui, close } = await view(repository, { host });
  expect(ui.text()).toMatch(/\/1,001 files viewed\n.*new\/0 +renamed from old/);
  await close("Q");
});

describe.each(["a shell", "a session"])("a large folder of new files in %s", (where) => {
  test("is folded, hides no other change, and is read on demand", async () => {
    const repository = createRepository({ "vendor/kept.txt": "1\n" });
    const session = where === "a session" ? await startSession(repository) : undefined;
    repository.write({
      ...emptyFiles(1100, (index) => `vendor/${index % 2}/${index}.txt`),
      "vendor/kept.txt": "edited\n",
      "zoo/new.ts": "mine\n",
    });

    const { ui, close } = await view(repository, { host: session?.host });
    expect(ui.text()).toMatch(/\+ edited[^]*\+ mine[^]*vendor\/ +1,100 new files/);
    ui.press("G", "enter");
    await ui.waitFor(/vendor\/0\/ +550 new files/);
    ui.press("G", "enter");
    await ui.waitFor(where === "a session" ? "/553 files viewed" : "/552 files viewed");
    await close("Q");
    expect(await changedPaths(repository, [], session?.host)).toHaveLength(1102);
  });

  test("does not make a file that was reviewed before it look deleted", async () => {
    const repository = createRepository({ "a.txt": "1\n" });
    const host = where === "a session" ? (await startSession(repository)).host : {};
    repository.write({ "out/early": "1\n" });
    await (await view(repository, { host })).close("q");
    repository.write(emptyFiles(1001, (index) => `out/${index}`));
    const { ui, close } = await view(repository, { host });
    expect(ui.text()).toMatch(/out\/ +1,00\d new files/);
    expect(ui.text()).not.toContain("early");
    await close("Q");
  });
});
