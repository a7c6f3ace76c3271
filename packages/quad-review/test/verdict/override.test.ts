import { existsSync, mkdirSync, readdirSync, symlinkSync, utimesSync } from "node:fs";
import { createRepository, writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { beforeEach, describe, expect, test } from "vitest";
import { protectedPaths } from "../../src/helpers/snapshot/protected-paths.ts";
import { bySeat, finding, httpError } from "../replies.ts";
import { editedRepository, everythingSent, gate, model, setEnv } from "../scene.ts";
import { undoneFix } from "../undone-fix.ts";

const SENTINEL = ".pugi/quad-review-override";
const JOURNAL = ".pugi/quad-review-overrides.jsonl";
const BOTH_FLAGS = ["--break-glass", "--confirm-regressed-override"];
const LIFTED = { overridden: true, exitCode: 0 };
const BLOCKED = { verdict: "BLOCK", overridden: false, exitCode: 1 };

const journal = (repo) =>
  repo
    .read(JOURNAL)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const ignoredBecause = (why) => ({
  ...BLOCKED,
  notes: expect.arrayContaining([expect.stringContaining(why)]),
});

describe("a plain block", () => {
  beforeEach(() => model.play(bySeat({ claude: finding("P0") })));

  test("stays lifted by a sentinel when the log folder has ignore rules of its own", async () => {
    const repo = editedRepository({ "logs/.gitignore": "*.log\n" });
    repo.write({ [SENTINEL]: "" });
    expect(await gate(repo, [], { logDir: "logs" })).toMatchObject(LIFTED);
    expect(await gate(repo, [], { logDir: "logs" })).toMatchObject(LIFTED);
  });

  test("is journalled and saved for each of several runs at once", async () => {
    const repo = editedRepository();
    const reports = await Promise.all([1, 2, 3].map(() => gate(repo, ["--break-glass"])));
    const ids = reports.map(({ id }) => id).toSorted();
    expect(
      journal(repo)
        .map(({ run }) => run)
        .toSorted(),
    ).toEqual(ids);
    expect((await gate(repo, ["log"])).runs.map(({ id }) => id).toSorted()).toEqual(ids);
  });

  test("is lifted by --break-glass, keeps its name and is journalled", async () => {
    const repo = editedRepository();
    repo.git("config", "user.email", "dev@example.com");
    const head = repo.git("rev-parse", "HEAD");

    expect(await gate(repo, ["--break-glass", "--reason", "hotfix"])).toMatchObject({
      verdict: "BLOCK",
      ...LIFTED,
    });
    expect(journal(repo)).toMatchObject([
      {
        who: "<dev@example.com>",
        time: expect.any(String),
        reason: "hotfix",
        base: head,
        head,
        findings: [{ severity: "P0" }],
      },
    ]);
  });

  test("is not lifted by the confirming flag alone", async () => {
    expect(await gate(editedRepository(), ["--confirm-regressed-override"])).toMatchObject(BLOCKED);
  });

  test("is lifted by a sentinel for one diff, until it is written again", async () => {
    const repo = editedRepository();
    repo.write({ [SENTINEL]: "" });
    utimesSync(repo.path(SENTINEL), 1, 1);
    expect(await gate(repo)).toMatchObject(LIFTED);
    expect(await gate(repo)).toMatchObject(LIFTED);
    expect(everythingSent()).not.toContain(".pugi");

    repo.write({ "b.ts": "more();\n" });
    expect(await gate(repo)).toMatchObject(ignoredBecause("a different diff"));
    repo.write({ [SENTINEL]: "" });
    expect(await gate(repo)).toMatchObject(LIFTED);
    expect(journal(repo)).toHaveLength(3);
  });

  test.each([
    ["deleted", { ".pugi/quad-review-log": null }],
    ["damaged", { ".pugi/quad-review-log/sentinel-use.json": '{"vers' }],
  ])("is not lifted by a used sentinel once the log folder is %s", async (_, damage) => {
    const repo = editedRepository();
    repo.write({ [SENTINEL]: "" });
    expect(await gate(repo)).toMatchObject(LIFTED);
    repo.write({ ...damage, "b.ts": "more();\n" });
    expect(await gate(repo)).toMatchObject(ignoredBecause("a different diff"));
    repo.write({ [SENTINEL]: "again" });
    expect(await gate(repo)).toMatchObject(LIFTED);
  });

  test("is lifted by a sentinel for only one of several diffs at once", async () => {
    const repo = editedRepository();
    const commits = [1, 2, 3, 4].map((n) => repo.commit("Edit", { "a.ts": `edit(${n});\n` }));
    repo.write({ [SENTINEL]: "" });
    const reports = await Promise.all(commits.map((commit) => gate(repo, ["--commit", commit])));
    expect(reports.filter(({ overridden }) => overridden)).toHaveLength(1);
    expect(journal(repo)).toHaveLength(1);
  });

  test("is not lifted by a sentinel that git tracks", async () => {
    const repo = editedRepository();
    repo.write({ [SENTINEL]: "x" });
    repo.git("add", SENTINEL);
    expect(await gate(repo)).toMatchObject(ignoredBecause("git tracks it"));

    repo.commit("Unblock myself");
    repo.git("rm", "--cached", SENTINEL);
    expect(await gate(repo, ["--commit", "HEAD"])).toMatchObject(ignoredBecause("git tracks it"));
  });

  test("is not lifted by a sentinel that comes in a submodule", async () => {
    const repo = editedRepository();
    const { root } = createRepository({ "quad-review-override": "x" });
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", root, ".pugi");
    expect(await gate(repo)).toMatchObject(ignoredBecause("git tracks it"));
  });

  test("is not lifted by a sentinel in CI, only by the flag", async () => {
    const repo = editedRepository();
    repo.commit("Edit");
    repo.write({ [SENTINEL]: "x" });
    setEnv({ CI: "true", GITHUB_ACTOR: "release-bot" });
    expect(await gate(repo, ["--commit", "HEAD"])).toMatchObject(ignoredBecause("in CI"));
    expect(await gate(repo, ["--commit", "HEAD", "--break-glass"])).toMatchObject(LIFTED);
    expect(journal(repo)).toMatchObject([{ who: "release-bot" }]);
  });

  test("is not lifted by a sentinel that is a link", { tags: "unix" }, async () => {
    const repo = editedRepository();
    mkdirSync(repo.path(".pugi"));
    symlinkSync("../a.ts", repo.path(SENTINEL));
    expect(await gate(repo)).toMatchObject(ignoredBecause("symbolic link"));
  });

  test("writes nothing through a .pugi that is a link", { tags: "unix" }, async () => {
    const repo = editedRepository();
    const outside = scratchFolder();
    writeFiles(outside, { "quad-review-override": "x" });
    symlinkSync(outside, repo.path(".pugi"));
    expect(await gate(repo)).toMatchObject(ignoredBecause("symbolic link"));
    expect(await gate(repo, ["--break-glass"])).toMatchObject(BLOCKED);
    expect(readdirSync(outside)).toEqual(["quad-review-override"]);
  });

  test("stands when the journal cannot be written", async () => {
    const repo = editedRepository();
    mkdirSync(repo.path(JOURNAL), { recursive: true });
    expect(await gate(repo, ["--break-glass"])).toMatchObject(ignoredBecause("Nothing was lifted"));
  });
});

test("a pass is not overridden, and spends no sentinel", async () => {
  const repo = editedRepository();
  repo.write({ [SENTINEL]: "" });
  expect(await gate(repo, ["--break-glass"])).toMatchObject({ verdict: "PASS", overridden: false });
  expect(existsSync(repo.path(JOURNAL))).toBe(false);
});

test("INCOMPLETE is lifted by --break-glass, unless the lens failed on an undone fix", async () => {
  model.play(bySeat({ lens: httpError(401) }));
  expect(await gate(editedRepository(), ["--break-glass"])).toMatchObject({
    verdict: "INCOMPLETE",
    ...LIFTED,
  });

  const { repo } = undoneFix();
  expect(await gate(repo, ["--break-glass"])).toMatchObject({ overridden: false, exitCode: 3 });
  expect(await gate(repo, BOTH_FLAGS)).toMatchObject(LIFTED);
});

describe("a REGRESSED block", () => {
  beforeEach(() =>
    model.play(bySeat({ lens: finding("REGRESSED", { file: "mean.js", cites: "PR#123" }) })),
  );

  test("needs both flags", async () => {
    const { repo } = undoneFix();
    expect(await gate(repo, ["--break-glass"])).toMatchObject(
      ignoredBecause("--confirm-regressed-override"),
    );
    expect(await gate(repo, BOTH_FLAGS)).toMatchObject({ verdict: "BLOCK", ...LIFTED });
    expect(journal(repo)).toMatchObject([{ tier: "regressed", findings: [{ cites: "PR#123" }] }]);
  });

  test("needs the exact phrase in the sentinel, however it was saved", async () => {
    const { repo } = undoneFix();
    const phrase = "CONFIRM-REGRESSED-OVERRIDE";
    const utf16 = Buffer.from(`\ufeff${phrase}\r\n`, "utf16le");
    for (const content of ["", phrase.toLowerCase(), `not ${phrase}`, utf16]) {
      repo.write({ [SENTINEL]: content });
      expect(await gate(repo)).toMatchObject(ignoredBecause(`exactly ${phrase}, saved as UTF-8`));
    }
    for (const content of [phrase, `${phrase}\n`, `\ufeff ${phrase} \r\n`]) {
      repo.write({ [SENTINEL]: content });
      expect(await gate(repo)).toMatchObject(LIFTED);
    }
  });
});

test("a journal that the user has moved is made known to rewind", async () => {
  const repo = editedRepository();
  await gate(repo, ["--offline"]);
  expect(await protectedPaths()).toEqual([]);
  await gate(repo, ["--offline"], { overrideLogFile: "audit/gate.jsonl" });
  expect(await protectedPaths()).toEqual([repo.path("audit/gate.jsonl")]);
});
