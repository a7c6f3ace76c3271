import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { testHost } from "@pugi/testkit/command";
import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { openProject } from "../../src/project.ts";
import { changedPaths, numbered, report, run, view } from "../drive.ts";

async function withComments(...texts) {
  const repository = createRepository({ "a.txt": numbered(5) });
  const { folder } = await openProject(testHost({ cwd: repository.root }));
  for (const text of texts) await run(repository, ["comment", "a.txt:3", text]);
  const filesIn = (name) => readdirSync(join(folder, name)).map((file) => join(folder, name, file));
  const noteFile = (text) =>
    filesIn("notes").find((file) => readFileSync(file, "utf8").includes(text));
  return { repository, folder, filesIn, noteFile };
}

test("the files of format 1 still open", async () => {
  const { repository, folder } = await withComments();
  cpSync(join(import.meta.dirname, "../fixtures/v1"), folder, { recursive: true });
  repository.write({ "a.txt": `top\n${numbered(5)}` });
  const { files, comments } = await report(repository);
  expect(files).toMatchObject([{ path: "a.txt", added: 1 }]);
  expect(comments).toMatchObject([
    { id: "c0a1b2", line: 4, text: "Why?", replies: [{ text: "Because." }] },
  ]);
});

test("what is stored is private to the user", { tags: "unix" }, async () => {
  const { folder, filesIn } = await withComments("Mine");
  const modes = [folder, ...filesIn("notes"), ...filesIn("originals")].map(
    (path) => statSync(path).mode & 0o777,
  );
  expect(modes).toEqual([0o700, 0o600, 0o600]);
});

test.each([
  ["damaged", '{"version":1,"id":"ab', "is damaged"],
  ["empty", "", "is damaged"],
  ["of the wrong shape", '{"version":1,"id":7}', "is damaged"],
  ["from a later release", '{"version":3}', "has format version 3"],
])("a note that is %s is named and left alone, and the others work", async (_, content, reason) => {
  const { repository, noteFile } = await withComments("Broken", "Whole");
  const path = noteFile("Broken");
  writeFileSync(path, content);
  const { ui, close } = await view(repository, { width: 300 });
  expect(ui.text()).toContain(reason);
  const result = await close("Z", "Z");
  expect(result.text).toContain("Whole");
  expect(result.notes).toContainEqual(expect.stringContaining(path));
  expect(readFileSync(path, "utf8")).toBe(content);
});

test("without its copy of the file, a comment is still found by its quote", async () => {
  const { repository, filesIn } = await withComments("Here");
  writeFileSync(filesIn("originals")[0], "x\ny\nline 1\n");
  repository.write({ "a.txt": `top\n${numbered(5)}` });
  expect((await report(repository)).comments).toMatchObject([{ line: 4, outdated: false }]);
});

test("a folder in the place of a note or of a copy costs no other comment", async () => {
  const { repository, filesIn, noteFile } = await withComments("Broken", "Whole");
  const paths = [noteFile("Broken"), ...filesIn("originals")];
  for (const path of paths) {
    rmSync(path);
    mkdirSync(path);
  }
  const { text, notes } = await run(repository, ["send"]);
  expect(text).toMatch(/line 3 \(new side\)[^]*Whole$/);
  expect(notes).toContainEqual(expect.stringContaining(paths[0]));
});

test("a commented file that has grown past the limit costs only the comment's place", async () => {
  const { repository } = await withComments("Here");
  truncateSync(repository.path("a.txt"), 65 * 1024 * 1024);
  expect((await run(repository, ["send"])).text).toMatch(/outdated[^]*Here$/);
  expect((await run(repository, ["comment", "a.txt:1", "x"])).text).toContain("larger than 64 MB");
});

test("damaged review marks are an error that names the file, never an empty diff", async () => {
  const { repository, folder } = await withComments();
  repository.write({ "a.txt": "changed\n" });
  await (await view(repository)).close("q");
  rmSync(join(folder, "objects"), { recursive: true });
  expect(await changedPaths(repository)).toEqual(["a.txt"]);

  writeFileSync(join(folder, "reviewed.json"), "{");
  expect(await run(repository, [])).toMatchObject({
    exitCode: 3,
    text: expect.stringContaining("reviewed.json is damaged"),
  });
});

test(
  "a draft that cannot be written is flagged as it is typed, and handed back on closing",
  { tags: "unix" },
  async () => {
    const { repository, folder } = await withComments("Earlier");
    const { ui, write, close } = await view(repository);
    rmSync(join(folder, "notes"), { recursive: true });
    writeFileSync(join(folder, "notes"), "");
    await write("c", "Precious words");
    await ui.waitFor("Not saved. Could not write");
    const result = await close("q");
    expect(result).toMatchObject({
      exitCode: 3,
      notes: [expect.stringContaining("Precious words")],
    });
  },
);

test("writers that run at once lose nothing", async () => {
  const { repository } = await withComments("Start");
  const { write, close } = await view(repository);
  const scripts = Array.from({ length: 20 }, (_, index) =>
    run(repository, ["comment", "a.txt:1", `Script ${index}`]),
  );
  await write("c", "Viewer");
  await Promise.all([...scripts, close("q")]);
  expect(new Set((await report(repository)).comments.map(({ text }) => text)).size).toBe(22);
});
