import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, test } from "vitest";
import { linesOf } from "../../src/change/lines.ts";
import { measure } from "../../src/helpers/diff/size.ts";
import { sha256 } from "../../src/store/digest.ts";
import { Project } from "../../src/store/project.ts";
import { startServer } from "../support.ts";

const repository = createRepository({ "sub/a": "1\n" });
repository.write({ "sub/a": "2\n" });
const { root } = repository;
const stored = (home, ...names) => join(home, "projects", sha256(root), ...names);
const note = (id) => ({ id, revision: id, text: id });
const textsOf = ({ notes }) => notes.map(({ text }) => text);

test("a repository has one private folder, however it is reached", { tags: "unix" }, async () => {
  const link = join(scratchFolder(), "link");
  symlinkSync(root, link);
  const { home, inputId } = await startServer(join(link, "sub"));
  const names = readdirSync(stored(home), { recursive: true }).sort();
  expect(names).toEqual([
    "inputs",
    `inputs/${inputId}.json`,
    "log.jsonl",
    "log.jsonl.locks",
    "project.json",
  ]);
  expect(names.filter((name) => statSync(stored(home, name)).mode & 0o077)).toEqual([]);
  expect(repository.git("status", "--short")).toBe(" M sub/a");
});

test("two servers that write at once each see everything", async () => {
  const home = scratchFolder();
  const servers = await Promise.all([startServer(root, { home }), startServer(root, { home })]);
  const ids = Array.from({ length: 40 }, (_, index) => `n${index}`);
  await Promise.all(
    ids.flatMap((id, index) => [
      servers[index % 2].call("note", note(id)),
      servers[0].call("viewModel"),
    ]),
  );
  for (const { call } of servers) {
    const viewModel = await call("viewModel");
    expect(textsOf(viewModel).sort()).toEqual(ids.toSorted());
    expect(viewModel.warning).toBeUndefined();
  }
});

test("a damaged or torn line is reported, and costs no other", async () => {
  const { home, call } = await startServer(root);
  await call("note", note("before"));
  appendFileSync(stored(home, "log.jsonl"), '{"version":1,"type":"note"}\n\0\0\n{"version":1,"ty');
  await call("note", note("after"));
  const viewModel = await call("viewModel");
  expect(textsOf(viewModel)).toEqual(["before", "after"]);
  expect(viewModel.warning).toMatch(/3 damaged lines of .*log\.jsonl, starting at line 3/);
});

test("a log that was corrected or deleted meanwhile is read again", async () => {
  const { home, call } = await startServer(root);
  appendFileSync(stored(home, "log.jsonl"), `${"damage ".repeat(99)}\n`);
  expect((await call("viewModel")).warning).toContain("line 2");
  rmSync(stored(home, "log.jsonl"));
  await call("note", note("fresh"));
  const viewModel = await call("viewModel");
  expect([textsOf(viewModel), viewModel.warning]).toEqual([["fresh"], undefined]);
});

test("a damaged input is named, and opening its source again repairs it", async () => {
  const { home, inputId } = await startServer(root);
  writeFileSync(stored(home, "inputs", `${inputId}.json`), '{"version":1,"fil');
  const { call } = await startServer(root, { home, source: undefined });
  await expect(call("input", { inputId })).rejects.toThrow(`${inputId}.json is damaged`);
  expect(await call("open", { source: "worktree" })).toBe(inputId);
  expect((await call("input", { inputId })).files).toHaveLength(1);
});

test("a newer format is refused and left alone", async () => {
  const { home, call } = await startServer(root);
  const newer = '{"version":99}\n';
  appendFileSync(stored(home, "log.jsonl"), newer);
  await expect(call("viewModel")).rejects.toThrow("format version 99");
  for (const path of [stored(home, "project.json"), join(home, "preferences.json")]) {
    writeFileSync(path, newer);
  }
  await expect(call("prefer", { theme: "dark" })).rejects.toThrow("format version 99");
  await expect(startServer(root, { home })).rejects.toThrow("format version 99");
  expect(readFileSync(join(home, "preferences.json"), "utf8")).toBe(newer);
});

test("a write that fails is an error that names the file", async () => {
  const { home, call } = await startServer(root);
  rmSync(stored(home, "log.jsonl"));
  mkdirSync(stored(home, "log.jsonl"));
  await expect(call("view", { path: "sub/a", viewed: true })).rejects.toThrow(
    /Could not write .*log\.jsonl/,
  );
  await expect(call("viewModel")).rejects.toThrow(/Could not read .*log\.jsonl/);
});

test.for(["", '{"version":1,"ro', "\0\0", "[]"])(
  "a project.json of %j is written again",
  async (text) => {
    const home = scratchFolder();
    mkdirSync(stored(home), { recursive: true });
    writeFileSync(stored(home, "project.json"), text);
    await startServer(root, { home });
    expect(JSON.parse(readFileSync(stored(home, "project.json"), "utf8"))).toEqual({
      version: 1,
      root,
    });
  },
);

test("a change of few lines can still be too large", async () => {
  const project = await Project.open(scratchFolder(), root);
  const file = { path: "a", patch: "x".repeat(60_000_000), size: measure("") };
  await expect(project.add({ files: [file, file] })).rejects.toThrow("120,000,000 characters");
});

test("each harness keeps its last model", async () => {
  const { home, call } = await startServer(root);
  const models = { pi: { model: "a", effort: "high" }, codex: { model: "b" } };
  await Promise.all(
    Object.entries(models).map(([name, choice]) => call("prefer", { models: { [name]: choice } })),
  );
  expect((await (await startServer(root, { home })).call("project")).preferences).toEqual({
    models,
  });
});

test("opens what format version 1 stored", async () => {
  const home = scratchFolder();
  const sample = new URL("../fixtures/v1/", import.meta.url);
  cpSync(new URL("project", sample), stored(home), { recursive: true });
  cpSync(new URL("preferences.json", sample), join(home, "preferences.json"));
  const { call } = await startServer(root, { home, source: undefined });

  const [{ inputId }] = await call("history");
  const [file] = (await call("input", { inputId })).files;
  expect(linesOf(file).map(({ sign, text }) => sign + text)).toEqual(["-one", "+two"]);
  expect((await call("project")).preferences).toMatchObject({ level: "expert" });
  expect(await call("viewModel", { inputId })).toMatchObject({
    exchanges: [{ question: "Why?", answer: { text: "Because." } }],
    tour: { steps: [{ title: "The one change" }] },
    questions: [{ prompt: "Which?", attempts: [{ verdict: "wrong" }] }],
    notes: [{ text: "Check this" }],
    viewed: ["a.ts"],
  });
});

test("each version of a work shows the notes and marks that format version 1 showed", async () => {
  const home = scratchFolder();
  cpSync(new URL("../fixtures/v1/versions", import.meta.url), stored(home), { recursive: true });
  const expected = JSON.parse(readFileSync(stored(home, "shown.json"), "utf8"));
  expect(Object.keys(expected)).toHaveLength(3);
  const { call } = await startServer(root, { home, source: undefined });
  const where = ({ place, outdated }) => (outdated ? "outdated" : (place.lines?.start ?? "file"));
  for (const [inputId, shown] of Object.entries(expected)) {
    const { notes, viewed } = await call("viewModel", { inputId });
    expect({ notes: notes.map((one) => [one.text, where(one)]), viewed }).toEqual(shown);
  }
});
