import { writeFileSync } from "node:fs";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, test, vi } from "vitest";
import { openRepository } from "../../src/git/repository.ts";
import { activePlanFile, clearActivePlan, writeActivePlan } from "../../src/plans/active-plan.ts";
import { planProgress } from "../../src/plans/progress.ts";

async function setUp(planned = ["a.ts", "b.ts"], { hasCommit = true, ...overrides } = {}) {
  vi.stubEnv("PUGI_HOME", scratchFolder("pugi"));
  const project = createRepository(hasCommit ? { "a.ts": "a", "b.ts": "b" } : undefined);
  const start = hasCommit ? project.git("rev-parse", "HEAD") : undefined;
  const repository = await openRepository(project.root);
  await writeActivePlan(repository.root, {
    runId: "run",
    name: "M",
    task: "Limit the rate",
    markdown: "## Goal",
    files: planned.map((path) => ({ path, change: "edit" })),
    mentioned: [],
    time: Date.now(),
    commit: start,
    ...overrides,
  });
  const notes = [];
  async function compare(paths, commits = {}) {
    const found = await planProgress(repository, { paths, ...commits }, (text) => notes.push(text));
    return (
      found && { unplanned: found.unplanned, untouched: found.untouched.map(({ path }) => path) }
    );
  }
  return { project, root: repository.root, start, notes, compare };
}

test("tells unplanned files from planned ones that are untouched", async () => {
  const { compare } = await setUp(["a.ts", "b.ts"], { mentioned: ["a.test.ts"] });
  expect(await compare(["a.ts", "a.test.ts", "c.ts"])).toEqual({
    unplanned: ["c.ts"],
    untouched: ["b.ts"],
  });
});

test.each([
  ["docs/", "docs/a/b.md", "docs.md"],
  ["docs", "docs/a.md", "docs2/a.md"],
  ["src/*.py", "src/.a.py", "src/a/b.py"],
  ["app/[id]/page.tsx", "app/[id]/page.tsx", "app/i/page.tsx"],
  ["app/(shop)/[id]/*.tsx", "app/(shop)/[id]/page.tsx", "app/shop/i/page.tsx"],
  ["caf\u00e9/*.md", "cafe\u0301/a.md", "cafe/a.md"],
  ["changelog/<ISSUE>.feature.rst", "changelog/12.feature.rst", "changelog/12.bugfix.rst"],
  ["db/{timestamp}_users.sql", "db/1700_users.sql", "db/1700_posts.sql"],
  ["db/XXXX_users.sql", "db/0042_users.sql", "db/0042_posts.sql"],
  ["db/YYYYMMDDHHMMSS_users.rb", "db/20270102120000_users.rb", "db/schema.rb"],
])("%s covers %s, and not %s", async (planned, covered, other) => {
  const { compare } = await setUp([planned]);
  expect(await compare([covered, other])).toEqual({ unplanned: [other], untouched: [] });
});

test("a file that an earlier turn changed is not untouched", async () => {
  const { project, compare } = await setUp(["a.ts", "new/b.ts"]);
  project.write({ "new/b.ts": "b" });
  expect(await compare(["a.ts"])).toEqual({ unplanned: [], untouched: [] });
});

test("the plan holds over several commits, and not for the work after them", async () => {
  const { project, start, compare } = await setUp();
  project.git("switch", "--quiet", "--create", "feature");
  project.commit("First half", { "a.ts": "A" });
  expect(await compare(["b.ts", "c.ts"])).toEqual({ unplanned: ["c.ts"], untouched: [] });
  expect(await compare(["c.ts"])).toBeUndefined();

  const tip = project.commit("Second half", { "b.ts": "B" });
  expect(await compare(["a.ts", "b.ts"], { base: start, tip })).toEqual({
    unplanned: [],
    untouched: [],
  });
  expect(await compare(["a.ts"])).toBeUndefined();
});

test("commits from before the plan, and other lines of work, are not compared", async () => {
  const { project, start, compare } = await setUp();
  expect(await compare(["a.ts"], { tip: start })).toBeUndefined();
  project.git("switch", "--quiet", "--orphan", "other");
  project.commit("Elsewhere", { "a.ts": "x" });
  expect(await compare(["a.ts"])).toBeUndefined();
});

test("a repository with no commit can have a plan", async () => {
  const { project, compare } = await setUp(["a.ts", "b.ts"], { hasCommit: false });
  expect(await compare(["a.ts"])).toEqual({ unplanned: [], untouched: ["b.ts"] });
  project.commit("First", { "a.ts": "a" });
  expect(await compare(["b.ts"])).toEqual({ unplanned: [], untouched: [] });
});

test("a plan that lists no files marks none, and ends with the first commit", async () => {
  const { project, compare } = await setUp([]);
  expect(await compare(["a.ts"])).toEqual({ unplanned: [], untouched: [] });
  project.commit("Done", { "a.ts": "A" });
  expect(await compare(["a.ts"])).toBeUndefined();
});

test.each([
  ["old", { time: 0 }],
  ["from a commit that is gone", { commit: "1".repeat(40) }],
])("a plan that is %s does not hold", async (_name, overrides) => {
  expect(await (await setUp(["a.ts"], overrides)).compare(["a.ts"])).toBeUndefined();
});

test("a newer file is reported, and a missing one is not", async () => {
  const { root, notes, compare } = await setUp();
  writeFileSync(activePlanFile(root), '{"version":2}');
  expect(await compare(["a.ts"])).toBeUndefined();
  await clearActivePlan(root);
  expect(await compare(["a.ts"])).toBeUndefined();
  expect(notes).toEqual([expect.stringContaining("format version 2")]);
});
