import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runCommand } from "@pugi/testkit/command";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, test } from "vitest";
import { plugin } from "../../src/plugin.ts";
import { toOutcome } from "../../src/report/outcome.ts";
import { readRun } from "../../src/store/runs.ts";
import { judge } from "../../src/verdict/judge.ts";
import { bySeat, finding, httpError } from "../replies.ts";
import { editedRepository, gate, model, run, setEnv } from "../scene.ts";
import { undoneFix } from "../undone-fix.ts";

const HOSTILE = "\x1b[2J<img src=x> ![a](http://x) @team\n::add-mask::x\n##[error]y\n```";

function underActions() {
  const repo = editedRepository();
  repo.commit("Edit");
  const summary = join(scratchFolder(), "summary.md");
  setEnv({ GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: summary });
  return {
    report: (...words) => run(repo, ["--commit", "HEAD", ...words]),
    summary: () => readFileSync(summary, "utf8"),
  };
}

test("the text has the verdict, its rule, each finding with its code, and the tokens", async () => {
  model.play(
    bySeat({ claude: finding("P0", { detail: "b is always NaN.", fix: "Divide by c." }) }),
  );
  const { text, handOff } = await run(editedRepository());

  expect(text).toMatch(/^BLOCK: a P0 from claude \(rule 2\)/);
  expect(text).toMatch(
    /P0 a.ts:2 Division by zero\n {2}\w{8}, new \(claude; 1 of 6 models\)\n {2}b is always NaN./,
  );
  expect(text).toContain("    2 + const b = divide(a, 0);");
  expect(text).toMatch(/\d+ tokens in, \d+ out, \$0\.\d+$/);
  expect(handOff.prompt).toContain("Division by zero");
});

test("at 80 columns no word is broken, and the last lines say what matters", async () => {
  const detail = "The divisor is a literal zero, so every caller gets Infinity. ".repeat(12);
  model.play(
    bySeat({
      claude: finding("P0", { detail }),
      gemini: finding("P3", { line: 1, title: "Unclear name" }),
    }),
  );
  const { text } = await runCommand(plugin, [], { cwd: editedRepository().root, columns: 80 });

  const lines = text.split("\n");
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
  expect(text.replace(/\s+/g, " ")).toContain(detail);
  expect(text.split("\n\n").at(-1)).toMatch(
    /^P0 a.ts:2 Division by zero\nBLOCK: a P0 from claude \(rule 2\)\n2 new; run /,
  );
});

test("an agent gets the findings with their ids, and nothing on how to get round them", async () => {
  const { repo } = undoneFix();
  model.play(bySeat({ lens: finding("REGRESSED", { file: "mean.js", cites: "PR#123" }) }));
  const { findings, notes } = await gate(repo);
  expect(notes.join()).toContain("--break-glass");

  const { text, markdown, handOff } = await runCommand(plugin, [], {
    cwd: repo.root,
    session: { id: "s" },
  });
  expect(handOff.prompt).toContain(findings[0].id);
  expect(text + markdown + handOff.prompt).not.toMatch(/overrid|break-glass|dismiss/i);
});

test("a model's text stays text in a terminal and in Markdown", async () => {
  model.play(
    bySeat({ claude: finding("P0", { title: HOSTILE, detail: `x${HOSTILE}`, file: HOSTILE }) }),
  );
  const { text, markdown } = await run(editedRepository());
  expect(text + markdown).not.toContain("\x1b");
  expect(markdown.replace(/```` .* ````/, "")).not.toMatch(/(?<!\\)(<img|\[a\]|`{3})|@team/);
});

test("SARIF has stable rules and fingerprints, and marks a run that did not finish", async () => {
  const sarifFor = async (replies) => {
    model.play(bySeat(replies));
    return JSON.parse((await run(editedRepository(), ["--format", "sarif", "--fresh"])).text)
      .runs[0];
  };
  const first = await sarifFor({ claude: finding("P0") });
  const second = await sarifFor({
    claude: finding("P0", { title: "Other words" }),
    gemini: httpError(401),
  });

  const physicalLocation = { artifactLocation: { uri: "a.ts" }, region: { startLine: 2 } };
  expect(first.results).toMatchObject([
    { ruleId: "P0", level: "error", locations: [{ physicalLocation }] },
  ]);
  expect(second.results[0].partialFingerprints).toEqual(first.results[0].partialFingerprints);
  expect([first, second].map(({ invocations }) => invocations[0].executionSuccessful)).toEqual([
    true,
    false,
  ]);
});

test("a model's words become no placeholder and no link in SARIF", async () => {
  model.play(bySeat({ claude: finding("P1", { title: "f({0}) or [this](https://a.example)" }) }));
  const { runs } = JSON.parse((await run(editedRepository(), ["--format", "sarif"])).text);
  expect(runs[0].results[0].message.text).toBe("f({{0}}) or \\[this\\](https://a.example)");
});

test("under Actions a finding in the diff is inline, one outside is in the summary, and both count", async () => {
  model.play(
    bySeat({
      claude: finding("P1", { line: 3, title: "100%, wrong" }),
      gemini: finding("P1", { line: 40, title: "Far away" }),
    }),
  );
  const { report, summary } = underActions();
  const { text, exitCode } = await report();

  expect(exitCode).toBe(1);
  expect(text.match(/^::.*/gm)).toEqual([
    "::error title=quad-review%3A BLOCK::2 separate P1s, each from one seat (gemini, claude) (rule 3)",
    expect.stringContaining(
      "::warning file=a.ts,line=3,title=P1 (claude; 1 of 6 models)::100%25, wrong%0A",
    ),
  ]);
  expect(summary()).toContain("Far away");
});

test.each(["text", "markdown", "json"])(
  "under Actions a model cannot issue a command through %s",
  async (format) => {
    model.play(bySeat({ claude: finding("P0", { line: 90, detail: HOSTILE }) }));
    const { text } = await underActions().report("--format", format);
    expect(text).not.toMatch(/^\s*::add-mask|##\[/m);
    if (format === "json") expect(JSON.parse(text).findings[0].detail).toBe(HOSTILE);
  },
);

test("a summary that is too long loses its mildest findings, whole", async () => {
  const findings = Array.from({ length: 150 }, (_, index) => ({
    severity: index === 149 ? "P0" : "P3",
    file: "a.ts",
    line: 2,
    title: `T${index}`,
    detail: "d".repeat(2000),
  }));
  model.play(bySeat({ claude: JSON.stringify({ findings }) }));
  const { report, summary } = underActions();
  const { text } = await report();

  expect(summary().length).toBeLessThan(250_000);
  expect(summary()).toMatch(/T149[^]*shortened/);
  expect(text.match(/^::notice/gm)).toHaveLength(10);
});

test("JSON names each reviewer with its model and status", async () => {
  const { reviewers } = await gate(editedRepository());
  expect(
    reviewers.map(({ seat, model: name, status }) => `${seat} ${name.split(":")[0]} ${status}`),
  ).toEqual([
    "ensemble gateway ok",
    "gemini google ok",
    "claude anthropic ok",
    "lens anthropic ok",
  ]);
});

test("every strong hit has its hunks, and hints past the third get one line each", async () => {
  const { repo } = undoneFix();
  const { id } = await gate(repo, ["--offline"]);
  const saved = await readRun(repo, ".pugi/quad-review-log", id);
  const [hit] = saved.history.hits;
  saved.history.hits = Array.from({ length: 10 }, (_, index) => ({
    ...hit,
    strength: index < 4 ? "strong" : "hint",
    ours: ["-evidence"],
  }));

  const { text, markdown } = toOutcome(judge(saved), "text", { color: false });

  for (const shown of [text, markdown]) {
    expect(shown.match(/evidence/g)).toHaveLength(7);
    expect(shown.match(/refuse an empty list/g)).toHaveLength(10);
  }
});

test.each([
  ["BLOCK", finding("P0")],
  ["INCOMPLETE", httpError(401)],
])("--fail-on never reports %s, exits 0 and overrides nothing", async (verdict, claude) => {
  model.play(bySeat({ claude }));
  const { text, exitCode } = await underActions().report("--fail-on", "never", "--break-glass");
  expect(exitCode).toBe(0);
  expect(text).toContain(`::warning title=quad-review%3A ${verdict} (advisory)::`);
});

test("Code Quality has each finding once, and is not empty when a seat failed", async () => {
  const replies = [finding("P0"), finding("P2", { line: 3, title: "Unused constant" })];
  model.play(bySeat({ claude: replies[0], lens: replies[1], gemini: httpError(401) }));
  const { text, exitCode } = await run(editedRepository(), ["--format", "codequality"]);
  const issues = JSON.parse(text);

  expect(exitCode).toBe(1);
  expect(issues).toMatchObject([
    { check_name: "quad-review/incomplete", description: expect.stringContaining("gemini") },
    { severity: "blocker", location: { path: "a.ts", lines: { begin: 2 } } },
    { severity: "minor", description: "Unused constant" },
  ]);
  expect(new Set(issues.map(({ fingerprint }) => fingerprint)).size).toBe(3);
});
