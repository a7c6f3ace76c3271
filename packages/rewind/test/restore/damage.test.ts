import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, normalize } from "node:path";
import { deflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { loosePath } from "../../src/helpers/snapshot/objects/loose.ts";
import { listCheckpoints, logPath } from "../../src/helpers/snapshot/store/log.ts";
import { age, Project } from "../project.ts";

function replace(path: string, content: string | Uint8Array | undefined): void {
  rmSync(path);
  if (content !== undefined) writeFileSync(path, content);
}

async function editedProject() {
  const project = Project.create({ a: "old a", b: "old b" });
  await age();
  const id = await project.checkpoint();
  const blob = project.git("hash-object", "b");
  project.write({ a: "new a", b: "new b", c: "new c" });
  return { project, id, blob, store: await project.store() };
}

describe("a restore refuses before its first write when", () => {
  test("the store is gone", async () => {
    const { project, id, store } = await editedProject();
    const before = project.picture();
    rmSync(store.root, { recursive: true });
    expect((await project.run(["restore", id, "--yes"])).text).toContain(
      `has no checkpoint "${id}"`,
    );
    expect(project.picture()).toEqual(before);
  });

  test.each([
    ["a blob is missing", "blob", undefined],
    ["a blob is garbled", "blob", "garbage"],
    ["a blob holds other bytes", "blob", deflateSync("blob 5\0other")],
    ["a tree is empty", "tree", ""],
    ["a manifest is missing", "manifest", undefined],
  ] as const)("%s", async (_, part, content) => {
    const { project, id, blob, store } = await editedProject();
    const [checkpoint] = await listCheckpoints(store);
    const before = project.picture();
    replace(loosePath(store, { ...checkpoint, blob }[part] ?? ""), content);

    const { exitCode, text } = await project.run(["restore", id, "--yes"]);
    expect({ exitCode, text }).toEqual({
      exitCode: 3,
      text: expect.stringContaining("is damaged"),
    });
    expect(project.picture()).toEqual(before);

    // The same content, saved again, must not inherit the damage.
    project.write({ a: "old a", b: "old b", c: null });
    const fresh = await project.checkpoint();
    project.write({ b: "newer b" });
    await project.restore(fresh);
    expect(project.read("b")).toBe("old b");
  });
});

test("the undo point holds the real bytes even if the store's copy of them was bad", async () => {
  const { project, id, store } = await editedProject();
  await age();
  await project.checkpoint();
  replace(loosePath(store, project.git("hash-object", "c")), "garbage");
  await project.restore(id);
  await project.undo();
  expect(project.read("c")).toBe("new c");
});

test.each([
  ["an emptied blob", "blob", ""],
  ["a missing blob", "blob", undefined],
  ["an emptied folder's tree", "tree", ""],
])("%s is stored again by the next checkpoint", async (_, part, content) => {
  const project = Project.create({ "src/a": "precious" });
  await age();
  await project.checkpoint();
  const object = project.git("rev-parse", part === "blob" ? "HEAD:src/a" : "HEAD:src");
  replace(loosePath(await project.store(), object), content);

  await project.restore(await project.turn("break it", { "src/a": "broken" }));
  expect(project.read("src/a")).toBe("precious");
});

test("an undo needs no loose object, as a power cut can empty them all", async () => {
  const project = Project.create({ ".gitignore": ".env", "src/deep/a": "old" });
  project.write({ ".env": "old" });
  const id = await project.checkpoint();
  project.write({ "src/deep/a": "new", "src/b": "new", ".env": "new" });
  const edited = project.picture();
  await project.restore(id, ".", ".env");

  const objects = join((await project.store()).gitDir, "objects");
  for (const prefix of readdirSync(objects).filter((name) => name.length === 2)) {
    for (const name of readdirSync(join(objects, prefix))) replace(join(objects, prefix, name), "");
  }
  await project.undo();
  expect(project.picture()).toEqual(edited);
});

test("no other stored file, when garbled, stands in the way of an undo", async () => {
  const { project, id, store } = await editedProject();
  const edited = project.picture();
  await project.restore(id);
  const files = readdirSync(store.root, { recursive: true, encoding: "utf8" })
    .map((name) => join(store.root, name))
    .filter((path) => statSync(path).isFile() && !/objects|logs/.test(path));
  expect(files.length).toBeGreaterThan(5);
  for (const path of files) {
    writeFileSync(
      path,
      readFileSync(path).map((byte, at) => (at % 7 === 5 ? 0x23 : byte)),
    );
  }
  appendFileSync(logPath(store, undefined), '{"version":1,"id":"torn');

  expect((await project.run(["prune"])).text).toMatch(/pins.*is damaged/);
  await project.undo();
  expect(project.picture()).toEqual(edited);
});

async function expectFolderToBeNamed(name) {
  const { project, id, store } = await editedProject();
  await project.restore(id);
  const before = project.picture();
  rmSync(join(store.root, name));
  mkdirSync(join(store.root, name));
  const result = await project.run(["undo", "--yes"]);
  expect(result).toMatchObject({ exitCode: 3, text: expect.stringContaining(normalize(name)) });
  expect(project.picture()).toEqual(before);
}

test.each(["worktree", ".git/HEAD", "last-restore.json"])(
  "a folder in the place of %s is named",
  expectFolderToBeNamed,
);

// Windows opens a folder for writing, and its later error has no path.
test("a folder in the place of the cache is named", { tags: "unix" }, async () => {
  await expectFolderToBeNamed("stat-cache-3");
});

test.each([{ id: 1 }, { time: "now" }, { tree: "--all" }, { moment: "later" }, { label: null }])(
  "a line of a log with %j is named",
  async (fault) => {
    const { project, store } = await editedProject();
    const [checkpoint] = await listCheckpoints(store);
    appendFileSync(
      logPath(store, undefined),
      `${JSON.stringify({ version: 1, ...checkpoint, ...fault })}\n`,
    );
    expect((await project.run(["list"])).text).toMatch(/Line 2 of .*no-session.jsonl is damaged/);
  },
);

test("an undo whose log is lost says so", async () => {
  const { project, id, store } = await editedProject();
  await project.restore(id);
  replace(logPath(store, undefined), "garbage");
  expect((await project.run(["undo", "--yes"])).text).toMatch(/The logs in .* are damaged/);
});

test("a record of a newer format is refused and left alone", async () => {
  const { project, store } = await editedProject();
  appendFileSync(logPath(store, undefined), '{"version":2}\n');
  const log = readFileSync(logPath(store, undefined), "utf8");
  expect((await project.run(["prune"])).text).toContain("Upgrade the plugin");
  expect(readFileSync(logPath(store, undefined), "utf8")).toBe(log);
});
