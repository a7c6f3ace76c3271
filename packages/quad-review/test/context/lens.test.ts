import { rmSync } from "node:fs";
import { pathWithGitAlone } from "@pugi/testkit/system-programs";
import { expect, test } from "vitest";
import { bySeat, finding, seatOf } from "../replies.ts";
import { editedRepository, gate, model, run, setEnv } from "../scene.ts";
import { undoneFix } from "../undone-fix.ts";

const regressed = (cites, more = {}) => finding("REGRESSED", { file: "mean.js", cites, ...more });
const lensPrompt = () => model.requests.find((request) => seatOf(request) === "lens").user;

test("an undone fix alone is WARN, offline too, with its evidence", async () => {
  const { repo, fix } = undoneFix();
  repo.git("remote", "add", "origin", "git@github.com:acme/stats.git");
  const hit = {
    strength: "strong",
    commit: fix,
    pr: 123,
    file: "mean.js",
    line: 2,
    title: expect.stringContaining("refuse an empty list"),
  };

  expect(await gate(repo, ["--offline"])).toMatchObject({
    verdict: "WARN",
    offline: true,
    history: [hit],
  });
  const { text } = await run(repo, ["--offline"]);
  expect(text).toContain("https://github.com/acme/stats/pull/123");
  expect(text).toMatch(/PR#123 did:\n +\+ +(if .*"empty input"\);)\n +This change does:\n +- +\1/);
});

test("a hint changes no verdict", async () => {
  const report = await gate(undoneFix("feat: validate input (#123)").repo);
  expect(report).toMatchObject({ verdict: "PASS", history: [{ strength: "hint" }] });
});

test("the lens gets the hit first, however old, and then the latest changes", async () => {
  await gate(undoneFix().repo, [], { historicalPrLimit: 3 });
  expect(lensPrompt().match(/^PR#\d+/gm)).toEqual(["PR#123", "PR#206", "PR#205"]);
  expect(lensPrompt()).toMatch(/What it did:\n +\+ +if \(values.length === 0\)/);
});

test("a hit that the lens confirms blocks, by pull request or by commit", async () => {
  model.play(bySeat({ lens: regressed("PR#123") }));
  expect(await gate(undoneFix().repo)).toMatchObject({
    verdict: "BLOCK",
    rule: 1,
    findings: [{ severity: "REGRESSED" }],
  });

  const { repo, fix } = undoneFix("fix: refuse an empty list");
  model.play(bySeat({ lens: regressed(fix.slice(0, 8)) }));
  expect(await gate(repo)).toMatchObject({ verdict: "BLOCK", rule: 1 });
});

test.each([
  [{ lens: regressed("PR#12") }, "(PR#12) is not in the gathered history"],
  [{ lens: regressed("PR#1234") }, "is not in the gathered history"],
  [{ lens: regressed("PR#201") }, "is not in the gathered history"],
  [{ lens: regressed(undefined) }, "it cites no pull request or commit"],
  [{ lens: regressed("PR#123", { file: "other.js" }) }, "PR#123 did not touch that file"],
  [{ claude: regressed("PR#123") }, "only the lens sees the history"],
])("%j becomes a P1 and says why", async (replies, why) => {
  model.play(bySeat(replies));
  const report = await gate(undoneFix().repo);
  expect(report).toMatchObject({ verdict: "WARN", findings: [{ severity: "P1" }] });
  expect(report.findings[0].remarks.join()).toContain(why);
});

test("local history covers files beyond changedFileLimit", async () => {
  const { repo } = undoneFix();
  repo.write({ "a.js": "a\n", "b.js": "b\n" });
  expect((await gate(repo, ["--offline"], { changedFileLimit: 1 })).history).toHaveLength(1);
});

test("risky lines are pointed out, removed ones too", async () => {
  const repo = editedRepository({ "lock.ts": "mutex.acquire();\n" });
  repo.write({ "lock.ts": "trace(skipAuth);\ntrace(broker);\n" });
  await gate(repo);
  expect(/BEGIN RISKY LINES \w+\n([^]*?)\nEND/.exec(lensPrompt())[1].split("\n")).toEqual([
    "=== lock.ts (modified)",
    "      - mutex.acquire();",
    "    1 + trace(skipAuth);",
  ]);
});

test("shallow history is reported, and in CI is INCOMPLETE", async () => {
  const { repo: origin } = undoneFix();
  origin.commit("Tidy");
  const repo = origin.clone("--depth=2");
  const words = ["--commit", "HEAD"];

  expect(await gate(repo, words)).toMatchObject({
    verdict: "PASS",
    history: [],
    notes: [expect.stringContaining("shallow")],
  });
  expect(lensPrompt()).toContain("Older history is unavailable");
  setEnv({ CI: "true" });
  expect(await gate(repo, words)).toMatchObject({
    verdict: "INCOMPLETE",
    gaps: [expect.stringContaining("fetch-depth: 0")],
  });
  expect((await gate(repo, [...words, "--triple"])).verdict).toBe("PASS");
});

test("history that cannot be read is not taken for no history", async () => {
  const { repo, fix } = undoneFix();
  const tree = repo.git("rev-parse", `${fix}^{tree}`);
  rmSync(repo.path(`.git/objects/${tree.slice(0, 2)}/${tree.slice(2)}`));
  for (const words of [[], ["--offline"]]) {
    expect(await gate(repo, words)).toMatchObject({
      verdict: "INCOMPLETE",
      notes: [expect.stringContaining("History unavailable")],
    });
  }
});

test("a search that reaches its deadline says so", async () => {
  const report = await gate(undoneFix().repo, ["--offline"], { historyTimeoutSeconds: 0.001 });
  expect(report.notes).toEqual([expect.stringContaining("reached its deadline")]);
});

test("GitHub is not asked on behalf of a lens that has no key", async () => {
  const { repo } = undoneFix();
  repo.git("remote", "add", "origin", "https://github.example/acme/shop.git");
  // With git alone on PATH, any call of gh would leave the note that it is not installed.
  setEnv({ PATH: pathWithGitAlone(), GH_HOST: "github.example" });
  const notes = async () => (await gate(repo, ["--reviewers", "lens"])).notes.join();

  expect(await notes()).toContain("not installed");
  setEnv({ ANTHROPIC_API_KEY: "" });
  expect(await notes()).not.toContain("not installed");
});

test("in CI, a history search that did not finish is a gap", async () => {
  const { repo } = undoneFix();
  repo.commit("Tidy");
  setEnv({ CI: "true" });
  const words = ["--offline", "--commit", "HEAD"];
  expect(await gate(repo, words, { historyTimeoutSeconds: 0.001 })).toMatchObject({
    verdict: "INCOMPLETE",
    gaps: [expect.stringContaining("historyTimeoutSeconds")],
  });
});
