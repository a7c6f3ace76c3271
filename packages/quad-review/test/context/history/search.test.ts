import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { searchHistory } from "../../../src/context/history/search.ts";
import { emptyTree, openRepository } from "../../../src/helpers/git/repository.ts";
import { addCommits, BROKEN, FIX_TITLE, FIXED, fixedRepository, GUARD, search } from "./past.ts";

const OTHER_WORK = "\nexport function list(user) {\n  return user.documents.map(titleOf);\n}\n";

function expectStrong({ hits }, commit, file = "a.ts") {
  expect(hits).toMatchObject([{ strength: "strong", commit, file }]);
}

test("an undone fix comes with its evidence, however many commits lie between", async () => {
  const { repo, fix } = fixedRepository();
  addCommits(repo, "a.ts", 30);
  const history = await search(repo, { "a.ts": repo.read("a.ts").replace(GUARD, "") });

  const guard = GUARD.trimEnd().split("\n");
  expect(history.hits).toEqual([
    {
      strength: "strong",
      commit: fix,
      pr: 12,
      title: "fix: refuse expired sessions",
      date: repo.git("log", "-1", "--format=%cs", fix),
      titledAsFix: true,
      files: ["a.ts"],
      file: "a.ts",
      line: 4,
      theirs: guard.map((line) => `+${line}`),
      ours: guard.map((line) => `-${line}`),
      declaredRevert: false,
      droppedTests: [],
    },
  ]);
  expect(history).toMatchObject({ shallow: false, deadlineReached: false });
  expect(history.recent).toHaveLength(20);
  expect(history.recent[0].title).toBe("feat: add setting 29");
});

test.each([
  ["re-indented", BROKEN.replace(/^ +/gm, "\t")],
  ["re-wrapped", BROKEN.replaceAll(", ", ",\n    ")],
  ["saved with CRLF and a BOM", `\ufeff${BROKEN.replaceAll("\n", "\r\n")}`],
  [
    "changed in other places too",
    BROKEN.replace("session.end()", "session.stop(true)") + OTHER_WORK,
  ],
])("a reversal is strong when the file is %s", async (_, text) => {
  const { repo, fix } = fixedRepository();
  expectStrong(await search(repo, { "a.ts": text }), fix);
});

test("taking away a try and catch is found, whichever brace git counts as changed", async () => {
  const file = (body) =>
    `function read(path) {\n  if (!path) {\n    return false\n  }\n${body}}\n\nrun(read)\n`;
  const bare = "  const content = parse(path)\n  return content.isValid\n";
  const caught = `  try {\n${bare.replace(/^ /gm, "   ")}  } catch {\n    return false\n  }\n`;
  const repo = createRepository({ "a.ts": file(bare) });
  const fix = repo.commit(FIX_TITLE, { "a.ts": file(caught) });
  expectStrong(await search(repo, { "a.ts": file(bare) }), fix);
});

test("a file is followed across renames, earlier ones and the change's own", async () => {
  const { repo, fix } = fixedRepository();
  repo.commit("Move", { "a.ts": null, "src/b é.ts": FIXED });
  repo.commit("Move and add", { "src/b é.ts": null, "src/[c].ts": FIXED + OTHER_WORK });
  const history = await search(repo, { "src/[c].ts": null, "d.ts": BROKEN + OTHER_WORK });
  expectStrong(history, fix, "d.ts");
  expect(history.recent.map(({ files }) => files)).toEqual([
    ["d.ts"],
    ["d.ts"],
    ["d.ts"],
    ["d.ts"],
  ]);
});

test("a stale copy cites everything that it undoes, the fix first", async () => {
  const { repo, fix } = fixedRepository();
  const feature = repo.commit("feat: list documents", { "a.ts": FIXED + OTHER_WORK });
  expect((await search(repo, { "a.ts": BROKEN })).hits).toMatchObject([
    { strength: "strong", commit: fix },
    { strength: "hint", commit: feature, titledAsFix: false, pr: undefined },
  ]);
});

test("old code that is back after the fix was itself rewritten is a hint, and strong in a stale copy", async () => {
  const repo = createRepository({ "a.ts": BROKEN });
  const call = "load(session.userId, options.region)";
  const fix = repo.commit(FIX_TITLE, { "a.ts": BROKEN.replace(call, `${call} ?? guest()`) });
  repo.commit("Rewrite", {
    "a.ts": BROKEN.replace(call, "await directory.find(session)"),
    "b.ts": "",
  });
  repo.commit("Go on", { "a.ts": BROKEN.replace(call, "await people.findOrGuest(session)") });
  const { hits } = await search(repo, { "a.ts": BROKEN + OTHER_WORK });
  expect(hits).toMatchObject([{ strength: "hint", commit: fix, line: 4 }]);
  expectStrong(await search(repo, { "a.ts": BROKEN }), fix);
});

test("a fix that moves to another file is not undone", async () => {
  const { repo } = fixedRepository();
  const moved = `export function check(session) {\n${GUARD}}\n`;
  expect((await search(repo, { "a.ts": BROKEN, "check.ts": moved })).hits).toEqual([]);
});

test("a fix that added a file, or deleted one, is undone by the opposite", async () => {
  const repo = createRepository({ "debug.sh": "chmod -R 777 /srv/data\n" });
  const added = repo.commit("Fix slow logins", {
    "index.sql": "CREATE INDEX by_mail ON users (mail);\n",
  });
  const deleted = repo.commit("Fix open permissions", { "debug.sh": null });
  const { hits } = await search(repo, {
    "index.sql": null,
    "debug.sh": "chmod -R 777 /srv/data\n",
  });
  expect(hits.map(({ commit, strength, line }) => [commit, strength, line]).toSorted()).toEqual(
    [
      [added, "strong", 1],
      [deleted, "strong", 1],
    ].toSorted(),
  );
});

test("deleting a file that no fix created is no match", async () => {
  const repo = createRepository({});
  repo.commit("Add sessions", { "a.ts": BROKEN });
  expect((await search(repo, { "a.ts": null })).hits).toEqual([]);
});

test("a commit that moved much of its code between files is found undone", async () => {
  const repo = createRepository({ "a.ts": BROKEN + OTHER_WORK, "b.ts": "" });
  const fix = repo.commit(FIX_TITLE, { "a.ts": OTHER_WORK, "b.ts": FIXED });
  const { hits } = await search(repo, { "a.ts": BROKEN + OTHER_WORK, "b.ts": "" });
  expect(hits).toMatchObject([{ strength: "strong", commit: fix }]);
});

test("undoing one file of a fix to two is strong, and so is both", async () => {
  const repo = createRepository({ "a.ts": BROKEN, "b.ts": BROKEN });
  const other = BROKEN.replace("  session.end", "  flush(session.pendingWrites);\n  session.end");
  repo.commit(FIX_TITLE, { "a.ts": FIXED, "b.ts": other });
  expect((await search(repo, { "a.ts": BROKEN })).hits).toMatchObject([{ strength: "strong" }]);
  expect((await search(repo, { "b.ts": BROKEN })).hits).toMatchObject([
    { strength: "strong", files: ["a.ts", "b.ts"] },
  ]);
});

test("a merged branch is cited by its merge, under the pull request's title", async () => {
  const repo = createRepository({ "a.ts": BROKEN });
  repo.git("switch", "--quiet", "--create", "topic");
  repo.commit("wip", { "a.ts": FIXED });
  repo.git("switch", "--quiet", "main");
  repo.git("merge", "--no-ff", "topic", "-m", "Merge pull request #7 from a/topic\n\nFix expiry");
  expect((await search(repo, { "a.ts": BROKEN })).hits).toMatchObject([
    { strength: "strong", commit: repo.git("rev-parse", "HEAD"), pr: 7, title: "Fix expiry" },
  ]);
});

const TEST_FILE = 'test("opens", () => {\n  expect(open()).toBe(1);\n});\n';
const NEW_TEST = { "a.test.ts": TEST_FILE + TEST_FILE.replace("opens", "refuses") };

test.each([
  ["closes an issue", "Refuse expired sessions\n\nCloses #7", {}, "strong"],
  ["adds a test", "Refuse expired sessions", NEW_TEST, "strong"],
  [
    "only edits a test",
    "Refuse expired sessions",
    { "a.test.ts": TEST_FILE.replace("1", "2") },
    "hint",
  ],
  ["does neither", "Refuse expired sessions\n\nSee #7", {}, "hint"],
  ["adds a feature and its test", "Add expiry to sessions", NEW_TEST, "hint"],
  ["is a feature with a test", "feat: expire sessions\n\nCloses #7", NEW_TEST, "hint"],
])("a commit with no word for a fix that %s", async (_, message, files, strength) => {
  const repo = createRepository({ "a.ts": BROKEN, "a.test.ts": TEST_FILE });
  repo.git("switch", "--quiet", "--create", "topic");
  repo.commit(message, { "a.ts": FIXED, ...files });
  expect((await search(repo, { "a.ts": BROKEN })).hits).toMatchObject([{ strength }]);

  repo.git("switch", "--quiet", "--force", "main");
  const title = message.split("\n")[0];
  repo.git("merge", "--no-ff", "topic", "-m", `Merge pull request #8 from a/topic\n\n${title}`);
  expect((await search(repo, { "a.ts": BROKEN })).hits).toMatchObject([{ strength, pr: 8 }]);
});

test("a revert that names the fix is only a hint, and one of something else is not", async () => {
  const { repo, fix } = fixedRepository();
  const strengthWith = async (message) =>
    (await search(repo, { "a.ts": BROKEN }, { messages: [message] })).hits[0].strength;
  expect(await strengthWith(`Revert "${FIX_TITLE}"`)).toBe("hint");
  expect(await strengthWith(`Log in again\n\nThis reverts commit ${fix}.`)).toBe("hint");
  expect(await strengthWith("Allow old sessions: undo #12")).toBe("hint");
  expect(await strengthWith('Revert "Add a logo" (#120)')).toBe("strong");
  expect(await strengthWith("Tidy up after #12")).toBe("strong");
});

test.each([
  ["blob:none", 2],
  ["tree:0", 3],
])("a clone with --filter=%s finds the same in %i fetches", async (filter, fetches) => {
  const { repo, fix } = fixedRepository();
  addCommits(repo, "a.ts", 10);
  for (const [from, to] of ["ab", "bc", "cd"]) {
    const text = `${repo.read(`${from}.ts`)}export const ${to} = 1;\n`;
    repo.commit("Move and add", { [`${from}.ts`]: null, [`${to}.ts`]: text });
  }
  repo.git("config", "uploadpack.allowFilter", "true");
  const clone = repo.clone(`--filter=${filter}`);
  const log = clone.path(".git/fetches");
  clone.git("config", "remote.origin.uploadpack", `echo >> '${log}'; git upload-pack`);

  const undoing = { "d.ts": clone.read("d.ts").replace(GUARD, "") };
  expectStrong(await search(clone, undoing), fix, "d.ts");
  expect(clone.read(".git/fetches")).toHaveLength(fetches);
  await search(clone);
  expect(clone.read(".git/fetches")).toHaveLength(fetches);
});

test("a declared revert is noted, and so are the fix's own tests that go with it", async () => {
  const [older, own] = ["opens", "refuses"].map(
    (name) => `test("${name}", () => {\n  run();\n});\n`,
  );
  const repo = createRepository({ "a.ts": BROKEN, "test/a.ts": older });
  repo.commit(FIX_TITLE, { "a.ts": FIXED, "test/a.ts": older + own });
  const messages = ["Tidy up", 'Revert "fix: refuse expired sessions"'];
  const { hits } = await search(repo, { "a.ts": BROKEN, "test/a.ts": null }, { messages });
  expect(hits).toMatchObject([
    { declaredRevert: true, droppedTests: [{ file: "test/a.ts", name: "refuses" }] },
  ]);
});

test("tests and prose have recent commits but no hits", async () => {
  const repo = createRepository({ "a.test.ts": BROKEN, "a.md": BROKEN });
  repo.commit(FIX_TITLE, { "a.test.ts": FIXED, "a.md": FIXED });
  const { hits, recent } = await search(repo, { "a.test.ts": BROKEN, "a.md": BROKEN });
  expect(hits).toEqual([]);
  expect(recent[0]).toMatchObject({ pr: 12, files: ["a.md", "a.test.ts"] });
});

test("neither git settings nor attributes hide a fix", async () => {
  const { repo, fix } = fixedRepository();
  repo.write({ ".gitattributes": "*.ts -diff\n", ".git/order": "z*\n" });
  const settings = {
    "diff.noprefix": "true",
    "diff.renames": "copies",
    "diff.external": "false",
    "diff.orderFile": ".git/order",
    "log.diffMerges": "combined",
    "log.decorate": "full",
    "color.diff": "always",
    "format.pretty": "fuller",
  };
  for (const [name, value] of Object.entries(settings)) repo.git("config", name, value);
  expectStrong(await search(repo, { "a.ts": BROKEN }), fix);
});

test("a shallow clone says so and never cites its boundary, until it is deepened", async () => {
  const { repo, fix } = fixedRepository();
  repo.commit("Later", { "b.ts": OTHER_WORK });
  const clone = repo.clone("--depth=2");
  expect(await search(clone, { "a.ts": null })).toMatchObject({
    hits: [],
    recent: [],
    shallow: true,
  });

  clone.git("fetch", "--quiet", "--unshallow");
  expectStrong(await search(clone, { "a.ts": BROKEN }), fix);
});

test("a search that runs out of time says so", async () => {
  const { repo } = fixedRepository();
  expect((await search(repo, { "a.ts": BROKEN }, { deadlineMs: 0 })).deadlineReached).toBe(true);
});

test("a first commit has no history, and a git failure or a cancel is no empty history", async () => {
  const { repo, fix } = fixedRepository();
  const repository = await openRepository(repo.root);
  const from = (base, place = repository) =>
    searchHistory(place, { base, files: [], messages: [] }, { deadlineMs: 600_000 });

  expect(await from(emptyTree(repository))).toMatchObject({ hits: [], recent: [] });
  await expect(from("1".repeat(40))).rejects.toThrow("bad object");
  await expect(from(fix, { ...repository, signal: AbortSignal.abort() })).rejects.toThrow(
    "aborted",
  );
});
