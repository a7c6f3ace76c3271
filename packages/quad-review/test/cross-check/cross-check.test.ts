import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { isQuoteFound } from "../../src/findings/quote.ts";
import { bySeat, checks, claimsIn, finding, httpError, isCrossCheck } from "../replies.ts";
import { gate, model, run } from "../scene.ts";
import { undoneFix } from "../undone-fix.ts";

const GUARD = "if (divisor === 0) return 0;";
const REFUTED = { verdict: "refuted", file: "divide.ts", quote: GUARD, why: "Zero is handled." };

function guardedRepository() {
  const repo = createRepository({
    "a.ts": "const a = 1;\nconst b = 2;\n",
    "divide.ts": `// Callers never pass zero here.\nexport function divide(value, divisor) {\n  ${GUARD}\n  return value / divisor;\n}\n`,
    "divide.py":
      'def divide(value, divisor):\n    """\n    Callers never pass zero here.\n    """\n',
    "README.md": "Callers never pass zero here.\n",
    ".env": "NEVER_ZERO=true\n",
  });
  repo.write({ "a.ts": "const a = 1;\nconst b = divide(a, 0);\n" });
  return repo;
}

function play(answer, replies = { claude: finding("P0") }) {
  model.play(bySeat({ ...replies, check: (request) => checks(request, answer) }));
}

const checkers = () => model.requests.filter(isCrossCheck).map((request) => request.model);

test("a lone P0 that two other models refute with code is shown, and has no vote", async () => {
  const repo = guardedRepository();
  play(REFUTED);
  const report = await gate(repo);

  expect(report).toMatchObject({
    verdict: "WARN",
    exitCode: 0,
    findings: [{ crossCheck: { refuted: true } }],
  });
  expect(checkers().toSorted()).toEqual(["gemini-pro-latest", "qwen/qwen3-coder"]);
  const request = model.requests.find(isCrossCheck);
  expect(claimsIn(request)).toMatchObject([
    { id: report.findings[0].id, title: "Division by zero" },
  ]);
  expect(request.tools).toHaveLength(4);

  const { text } = await run(repo, ["replay", report.id]);
  expect(text).toMatch(/^WARN/);
  expect(text).toContain(`refuted it with \`${GUARD}\` in divide.ts: Zero is handled.`);
});

test.each([
  ["doubt", { verdict: "unsure" }],
  ["no quote", { quote: undefined }],
  ["an invented quote", { quote: "assertNotZero(divisor);" }],
  ["a quote that is half invented", { quote: `${GUARD}\nassertNotZero(divisor);` }],
  ["a quote of another file", { file: "a.ts" }],
  ["a removed line", { file: "a.ts", quote: "const b = 2;" }],
  ["a comment", { quote: "// Callers never pass zero here." }],
  ["a comment's words", { quote: "Callers never pass zero here." }],
  ["a comment and a brace", { quote: "} // Callers never pass zero here." }],
  ["a docstring", { file: "divide.py", quote: "Callers never pass zero here." }],
  ["the README", { file: "README.md", quote: "Callers never pass zero here." }],
  ["a secret file", { file: ".env", quote: "NEVER_ZERO=true" }],
  ["another finding's id", { id: "00000000" }],
])("%s leaves the block", async (_, change) => {
  play({ ...REFUTED, ...change });
  expect(await gate(guardedRepository())).toMatchObject({ verdict: "BLOCK", rule: 2 });
  expect(checkers()).toHaveLength(2);
});

test.each([
  ["confirms", (request) => checks(request, { verdict: "confirmed" })],
  ["is silent", () => '{"checks":[]}'],
  ["rambles", () => "It is refuted, I think."],
  ["fails", () => httpError(401)],
])("the block stays when one refutes and the other %s", async (_, other) => {
  const check = (request) => (request.api === "gemini" ? checks(request, REFUTED) : other(request));
  model.play(bySeat({ claude: finding("P0"), check }));
  expect((await gate(guardedRepository())).verdict).toBe("BLOCK");
});

test("running again does not ask for another opinion, even with --fresh", async () => {
  const repo = guardedRepository();
  play({ verdict: "unsure" });
  await gate(repo);
  play(REFUTED);
  expect((await gate(repo, ["--fresh"])).verdict).toBe("BLOCK");
  expect(checkers()).toEqual([]);
});

test("a refutation lapses when the code that it quotes is gone", async () => {
  const repo = guardedRepository();
  play(REFUTED);
  await gate(repo);
  model.play(bySeat({}));
  expect((await gate(repo)).verdict).toBe("WARN");

  repo.write({ "divide.ts": "export const divide = (value, divisor) => value / divisor;\n" });
  expect((await gate(repo)).verdict).toBe("BLOCK");
});

test("what two different models report is not checked, but one model in two seats is", async () => {
  play(REFUTED, { claude: finding("P1"), gemini: finding("P1") });
  expect((await gate(guardedRepository())).verdict).toBe("BLOCK");
  expect(checkers()).toEqual([]);

  play(REFUTED, { claude: finding("P1"), lens: finding("P1") });
  expect(await gate(guardedRepository(), ["--fresh"])).toMatchObject({
    verdict: "WARN",
    findings: [{ backing: "claude, lens; 2 of 6 models, which are one and the same" }],
  });
});

test("two unrelated P1s are each checked by the others, and never worded as agreement", async () => {
  const other = finding("P1", { line: 1, title: "Shadows a global" });
  play({ verdict: "confirmed" }, { claude: finding("P1"), gemini: other });
  const { summary, findings } = await gate(guardedRepository());

  expect(summary).toBe("BLOCK: 2 separate P1s, each from one seat (gemini, claude)");
  for (const { reports, crossCheck, backing } of findings) {
    expect(backing).toContain("1 of 6 models");
    expect(crossCheck.checks.map((check) => check.model)).not.toContain(reports[0].model);
  }
});

test("the only seated model is asked afresh twice, and the report says so", async () => {
  play(REFUTED);
  const { text } = await run(guardedRepository(), ["--reviewers", "claude"]);
  expect(checkers()).toEqual(["claude-sonnet-5-6", "claude-sonnet-5-6"]);
  expect(text).toContain("asked afresh as too few other models are seated");
});

test("a lone P1, a REGRESSED and a secret are not checked", async () => {
  play(REFUTED, { claude: finding("P1") });
  expect((await gate(guardedRepository())).verdict).toBe("WARN");
  expect(checkers()).toEqual([]);

  play(REFUTED, { lens: finding("REGRESSED", { file: "mean.js", cites: "PR#123" }) });
  expect((await gate(undoneFix().repo)).rule).toBe(1);
  expect(checkers()).toEqual([]);

  const repo = guardedRepository();
  repo.write({ "b.ts": `use("ghp_${"q7Zr2LmX9vKp4TnB8wYc3HdF6jSg1AeU5oRi"}");\n` });
  play(REFUTED, {});
  expect((await gate(repo)).rule).toBe(2);
  expect(checkers()).toEqual([]);
});

test("the user can turn it off, and a repository cannot", async () => {
  play(REFUTED);
  expect((await gate(guardedRepository(), [], { crossCheck: false })).verdict).toBe("BLOCK");
  expect(checkers()).toEqual([]);

  const repo = guardedRepository();
  repo.commit("Options", { ".pugi/quad-review.json": '{"crossCheck":false}' });
  expect((await run(repo)).text).toContain("which a repository may not set");
});

test.each([
  ["main.tf", "// Callers never pass zero."],
  ["divide.php", "# Callers never pass zero."],
  ["divide.clj", ";; Callers never pass zero."],
  ["divide.rb", "=begin\nCallers never pass zero.\n=end"],
  ["divide.lua", "--[[\nCallers never pass zero.\n]]"],
])("a comment in %s is no code to quote", async (file, text) => {
  const tree = { readText: async () => `${text}\ndivide(total, people)\n` };
  expect(await isQuoteFound({ file, quote: "Callers never pass zero." }, tree)).toBe(false);
  expect(await isQuoteFound({ file, quote: "divide(total, people)" }, tree)).toBe(true);
});
