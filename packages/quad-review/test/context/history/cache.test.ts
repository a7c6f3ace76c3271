import { existsSync, globSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchFolder } from "@pugi/testkit/scratch";
import { pugiHome } from "@pugi/toolkit/storage/home";
import { beforeEach, expect, test, vi } from "vitest";
import { summariesKey, SummaryCache } from "../../../src/context/history/log/summary-cache.ts";
import { loadEntries, timelineKey } from "../../../src/context/history/log/timeline-cache.ts";
import { readTimeline } from "../../../src/context/history/log/timeline.ts";
import { toPatches } from "../../../src/context/history/text/edits.ts";
import { openRepository } from "../../../src/helpers/git/repository.ts";
import { openCache } from "../../../src/store/cache.ts";
import { addCommits, BROKEN, FIXED, fixedRepository, GUARD, hunksOf, search } from "./past.ts";

const SAMPLES = join(import.meta.dirname, "../../fixtures/history-cache-v1");

beforeEach(() => {
  vi.stubEnv("PUGI_HOME", scratchFolder("pugi"));
});

function longRepository() {
  const { repo, fix } = fixedRepository();
  addCommits(repo, "a.ts", 200);
  return { repo, fix, undoing: { "a.ts": repo.read("a.ts").replace(GUARD, "") } };
}

const cachedFiles = () => globSync(pugiHome("quad-review/history/[0-9a-f]*"));

test("a search gives the same with a cache made for another change, a damaged one or none", async () => {
  const { repo, fix, undoing } = longRepository();
  await search(repo, { "a.ts": `${repo.read("a.ts")}unrelated();\n` });
  expect(cachedFiles()).toHaveLength(2);
  const warm = await search(repo, undoing);
  expect(warm.hits).toMatchObject([{ strength: "strong", commit: fix }]);

  const withoutFields = (text) => text.replace(/"(?:parent|gained)":/g, '"other":');
  const withOtherPath = (text) => text.replace('"a.ts"', '"b.ts"');
  for (const damage of [withOtherPath, withoutFields, (text) => text.slice(0, 99), () => "null"]) {
    for (const file of cachedFiles()) writeFileSync(file, damage(readFileSync(file, "utf8")));
    expect(await search(repo)).toEqual(warm);
  }

  vi.stubEnv("PUGI_HOME", repo.path("a.ts"));
  expect(await search(repo)).toEqual(warm);
  expect(repo.git("status", "--short", "--ignored")).toBe(" M a.ts");
});

test("the cache of a clone that has not been written to for a month is removed", async () => {
  const { repo, undoing } = longRepository();
  const abandoned = pugiHome("quad-review/history/v1/abandoned");
  mkdirSync(dirname(abandoned), { recursive: true });
  writeFileSync(abandoned, "");
  utimesSync(abandoned, 1, 1);
  await search(repo, undoing);
  expect(existsSync(abandoned)).toBe(false);
  expect(cachedFiles()).toHaveLength(2);
});

test("a history of several batches is listed whole and in order", async () => {
  const { repo } = fixedRepository();
  addCommits(repo, "a.ts", 1300);
  const { entries } = await readTimeline(
    await openRepository(repo.root),
    repo.git("rev-parse", "HEAD"),
  );
  expect(entries.map(({ commit }) => commit).join("\n")).toBe(repo.git("rev-list", "HEAD"));
});

test("cached commits need no git, and new or rewritten ones are read", async () => {
  const { repo, fix } = longRepository();
  const repository = await openRepository(repo.root);
  const tip = repo.git("rev-parse", "HEAD");
  const tooLate = AbortSignal.abort();
  expect(await readTimeline(repository, tip, { deadline: tooLate })).toEqual({
    entries: [],
    isComplete: false,
  });
  const timeline = await readTimeline(repository, tip);
  expect(await readTimeline(repository, tip, { deadline: tooLate })).toEqual(timeline);

  repo.git("reset", "--quiet", "--hard", fix);
  const rewritten = repo.commit("Go another way", { "b.ts": "" });
  const { entries } = await readTimeline(repository, rewritten);
  expect(entries).toMatchObject([{ commit: rewritten }, { commit: fix }, { title: "Start" }]);
});

test("version 1 files open, and hold the features that this release derives", async () => {
  const repository = { commonDir: "/sample" };
  const sample = (name) => JSON.parse(readFileSync(join(SAMPLES, name), "utf8"));
  await openCache("history").write(timelineKey(repository), sample("timeline.json"));
  await openCache("history").write(summariesKey(repository, "a.ts"), sample("outlines.json"));

  const entry = (await loadEntries(repository)).get("f1");
  expect(entry).toEqual({
    commit: "f1",
    parent: "f0",
    date: "2020-01-02",
    title: "fix: it",
    pr: 12,
    paths: ["a.ts", "b.ts"],
    created: ["b.ts"],
    renames: [["a.ts", "old.ts"]],
  });

  const related = { entry, names: new Map([["a.ts", "a.ts"]]) };
  const summaries = await SummaryCache.load(repository, Array(100).fill(related));
  const { code, lines } = toPatches([{ path: "a.ts", hunks: hunksOf(BROKEN, FIXED) }]).get("a.ts");
  expect(summaries.get(related).get("a.ts")).toEqual({ code, lines });
});
