import { mkdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openBranch } from "../../src/helpers/findings/branch.ts";
import { recordDismissal } from "../../src/helpers/findings/dismissals.ts";
import { readLatestFindings } from "../../src/helpers/findings/latest.ts";
import { openRepository } from "../../src/helpers/git/repository.ts";
import { FAULT, fault, faultyBranch, source } from "../findings/branch.ts";
import { bySeat, finding } from "../replies.ts";
import { gate, model, run, setEnv } from "../scene.ts";
import { undoneFix } from "../undone-fix.ts";

const JOURNAL = ".pugi/quad-review-overrides.jsonl";
const REASON = ["--reason", "There is always a host"];

async function dismissedBranch(replies = { claude: fault() }) {
  const repo = faultyBranch();
  model.play(bySeat(replies));
  const { id } = (await gate(repo)).findings[0];
  expect((await run(repo, ["dismiss", id, ...REASON])).exitCode).toBe(0);
  model.play(bySeat(replies));
  return { repo, id };
}

test("a dismissal lifts the finding without a request, is journalled, and can be undone", async () => {
  const { repo, id } = await dismissedBranch();
  const report = await gate(repo);
  expect(report).toMatchObject({
    verdict: "PASS",
    findings: [{ id, state: "dismissed", dismissal: { reason: REASON[1] } }],
  });
  expect(model.requests).toEqual([]);

  expect((await run(repo, ["dismiss", id.slice(0, 4), "--undo"])).text).toContain("Reopened");
  expect((await gate(repo)).verdict).toBe("BLOCK");
  expect((await gate(repo, ["replay", report.id])).verdict).toBe("PASS");
  expect((await gate(repo, ["log"])).dismissals).toMatchObject([
    { action: "undo", finding: id },
    { action: "dismiss", finding: id, reason: REASON[1], who: expect.any(String) },
  ]);
});

test("it lifts that finding alone", async () => {
  const other = finding("P0", { line: 25, title: "Shadows a global" });
  const { repo } = await dismissedBranch({ claude: fault(), gemini: other });
  const { verdict, findings } = await gate(repo);
  expect([verdict, ...findings.map(({ state }) => state).toSorted()]).toEqual([
    "BLOCK",
    "dismissed",
    "open",
  ]);
});

test("it outlives moved lines, and lapses when its code changes", async () => {
  const { repo, id } = await dismissedBranch();
  repo.write({ "a.ts": source(FAULT, "moved();\n") });
  expect((await gate(repo)).verdict).toBe("PASS");

  repo.write({ "a.ts": source("const share = total / guests.length;") });
  expect(await gate(repo)).toMatchObject({ verdict: "BLOCK", findings: [{ id, state: "open" }] });
});

test("it does not cover a higher severity, or another problem on the line", async () => {
  const detail = "With nobody in the party the division gives Infinity, which reaches the invoice.";
  const { repo, id } = await dismissedBranch({ claude: fault("P1", { detail }) });
  const rounding = {
    title: "Fractional cents",
    detail: "Floating point amounts are never rounded, so ledger sums drift apart.",
  };
  model.play(bySeat({ claude: fault("P1", rounding) }));
  expect((await gate(repo, ["--fresh"])).verdict).toBe("WARN");

  model.play(bySeat({ claude: fault("P0", { detail }) }));
  expect((await gate(repo, ["--fresh"])).findings[0]).toMatchObject({
    id,
    state: "open",
    severity: "P0",
  });
});

test("it does not cover another problem on the line that is told in a few words", async () => {
  const repo = faultyBranch();
  model.play(bySeat({ claude: fault() }));
  await run(repo, ["dismiss", (await gate(repo)).findings[0].id, ...REASON]);
  model.play(bySeat({ claude: fault("P0", { title: "Rounding loses cents", detail: "" }) }));
  expect((await gate(repo, ["--fresh"])).verdict).toBe("BLOCK");
});

test("it holds for the same code in a range, as a pre-push hook reviews it", async () => {
  const { repo } = await dismissedBranch();
  expect((await gate(repo, ["main...HEAD"])).verdict).toBe("PASS");
});

test("it holds, and so does an open finding, for a branch that is pushed from another", async () => {
  const other = finding("P0", { line: 25, title: "Shadows a global" });
  const { repo } = await dismissedBranch({ claude: fault(), gemini: other });
  repo.git("checkout", "--quiet", "main");
  model.play(bySeat({}));
  const { findings } = await gate(repo, [`main...${repo.git("rev-parse", "feature")}`, "--fresh"]);
  expect(findings.map(({ state }) => state).toSorted()).toEqual(["dismissed", "open"]);
});

test("it outlives a new name for the branch, and so does an open finding", async () => {
  const other = finding("P0", { line: 25, title: "Shadows a global" });
  const { repo } = await dismissedBranch({ claude: fault(), gemini: other });
  repo.git("branch", "--move", "split-the-bill");
  model.play(bySeat({}));
  const { findings } = await gate(repo, ["--fresh"]);
  expect(findings.map(({ state }) => state).toSorted()).toEqual(["dismissed", "open"]);
});

test("it lifts nothing in CI or on another machine, though the journal is committed", async () => {
  const { repo, id } = await dismissedBranch();
  repo.commit("Keep the journal");
  expect(repo.git("ls-files", JOURNAL)).toBe(JOURNAL);

  setEnv({ CI: "true" });
  expect((await gate(repo)).verdict).toBe("BLOCK");
  expect((await run(repo, ["dismiss", id, ...REASON])).text).toContain("does not count in CI");
  setEnv({ CI: "", PUGI_HOME: repo.path(".git/other-home") });
  expect((await gate(repo)).verdict).toBe("BLOCK");
});

test("a REGRESSED needs the confirmation", async () => {
  const { repo } = undoneFix();
  model.play(bySeat({ lens: finding("REGRESSED", { file: "mean.js", cites: "PR#123" }) }));
  const { id } = (await gate(repo)).findings[0];

  expect((await run(repo, ["dismiss", id, ...REASON])).exitCode).toBe(1);
  expect((await gate(repo)).verdict).toBe("BLOCK");
  await run(repo, ["dismiss", id, ...REASON, "--confirm-regressed-override"]);
  expect((await gate(repo)).verdict).toBe("PASS");
});

test("a dismissed secret does not cover another value", async () => {
  const token = (start) => `use("ghp_${start}Zr2LmX9vKp4TnB8wYc3HdF6jSg1AeU5oRi");\n`;
  const repo = faultyBranch();
  repo.write({ "t.ts": token("q7") });
  const { id } = (await gate(repo, ["--offline"])).findings[0];
  await run(repo, ["dismiss", id, "--reason", "Revoked, and only a sample"]);
  expect((await gate(repo, ["--offline"])).verdict).toBe("PASS");

  repo.write({ "t.ts": token("k3") });
  expect(await gate(repo, ["--offline"])).toMatchObject({ verdict: "BLOCK", fixed: [{ id }] });
});

test("another plugin's dismissal counts once the gate has journalled it", async () => {
  const repo = faultyBranch();
  model.play(bySeat({ claude: fault() }));
  await gate(repo);
  const branch = await openBranch(await openRepository(repo.root));
  const [shared] = (await readLatestFindings(branch)).findings;
  expect(shared.code[shared.row].text).toBe(FAULT);
  await recordDismissal(branch, shared, { action: "dismiss", reason: "From the viewer" });

  mkdirSync(repo.path("folder"));
  expect((await gate(repo, [], { overrideLogFile: "folder" })).verdict).toBe("BLOCK");
  expect((await gate(repo)).verdict).toBe("PASS");
  await gate(repo);
  expect(readFileSync(repo.path(JOURNAL), "utf8").match(/From the viewer/g)).toHaveLength(1);
});

test.each([
  [["dismiss"], "id of one finding"],
  [["dismiss", "0a1b2c3d"], "and a reason"],
  [["dismiss", "0a1b2c3d", ...REASON], 'has no open finding "0a1b2c3d"'],
])("%j is a usage error", async (words, message) => {
  expect(await run(faultyBranch(), words)).toMatchObject({
    exitCode: 2,
    text: expect.stringContaining(message),
  });
});
