import { createRepository } from "@pugi/testkit/repository";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { bySeat, CLEAN, finding, httpError, seatOf } from "../replies.ts";
import { everythingSent, gate, model } from "../scene.ts";
import { FAULT, fault, faultyBranch, lines, source } from "./branch.ts";

const ONE_SEAT = ["--reviewers", "claude"];
const GUARD = "if (people.length === 0) return;";

async function blockedBranch(more = {}, reply = fault()) {
  const repo = faultyBranch(more);
  model.play(bySeat({ claude: reply }));
  const { findings } = await gate(repo);
  expect(findings).toMatchObject([{ state: "new" }]);
  model.play(bySeat({}));
  return { repo, id: findings[0].id };
}

function pointingTo(id, file, quote) {
  return JSON.stringify({ findings: [], fixed: [{ id, file, quote }] });
}

test("a finding keeps its id through moved lines, a rebase and other wording", async () => {
  const { repo, id } = await blockedBranch();
  repo.git("checkout", "--quiet", "main");
  repo.commit("Add imports", { "a.ts": source("const share = 0;", lines("imported", 5)) });
  repo.git("checkout", "--quiet", "feature");
  repo.git("rebase", "--quiet", "main");
  repo.git("commit", "--quiet", "--amend", "--message", "Share the bill");

  expect((await gate(repo)).findings).toMatchObject([{ id, state: "open", line: 36 }]);
  expect(model.requests).toEqual([]);

  repo.commit("More", { "a.ts": source(FAULT, lines("imported", 9)) });
  model.play(bySeat({ gemini: fault("P0", { line: 40, title: "An empty party gives Infinity" }) }));
  expect((await gate(repo)).findings).toMatchObject([
    { id, state: "open", line: 40, seats: ["claude", "gemini"] },
  ]);
});

test("a push asks only about its files, and names the rest and the open findings", async () => {
  const modules = Array.from({ length: 29 }, (_, index) => [
    `m${index}.ts`,
    lines(`m${index}_`, 80),
  ]);
  const repo = faultyBranch(Object.fromEntries(modules));
  model.play(bySeat({ claude: fault() }));
  const { id } = (await gate(repo)).findings[0];
  const first = everythingSent().length;

  repo.commit("Adjust one", { "m7.ts": `${lines("m7_", 80)}adjusted();\n` });
  model.play(bySeat({}));
  expect(await gate(repo)).toMatchObject({
    verdict: "BLOCK",
    findings: [{ id, state: "open" }],
    fixed: [],
  });

  expect(model.requests).toHaveLength(6);
  expect(everythingSent().length).toBeLessThan(first / 5);
  for (const { user } of model.requests) {
    expect(user.match(/^=== \S+/gm)).toEqual(["=== m7.ts"]);
    expect(user).toContain("m28.ts");
    expect(user).toContain(id);
  }
});

test("a file is asked about again when something that was looked up for it changes", async () => {
  const repo = faultyBranch();
  const readB = { toolCalls: [{ name: "read", input: { path: "b.ts" } }] };
  const script = () =>
    bySeat({ claude: ({ toolResults }) => (toolResults.length > 0 ? CLEAN : readB) });
  model.play(script());
  await gate(repo, ONE_SEAT);

  repo.commit("Another file", { "c.ts": "c();\n" });
  model.play(bySeat({}));
  await gate(repo, ONE_SEAT);
  expect(everythingSent()).not.toContain(FAULT);

  repo.commit("Edit what was read", { "b.ts": lines("b", 4) });
  await gate(repo, ONE_SEAT);
  expect(everythingSent()).toContain(FAULT);
});

test.each([
  ["an edit elsewhere in its file", { "a.ts": `${source()}more();\n` }],
  ["a comment beside it", { "a.ts": source(`// Safe.\n${FAULT}`) }],
  ["moving it to a new file", { "a.ts": source("split();"), "split.ts": `${FAULT}\n` }],
  ["re-indenting it", { "a.ts": source(`    ${FAULT}`) }],
])("%s, with reviewers who now say nothing, leaves the block", async (_, files) => {
  const { repo, id } = await blockedBranch();
  repo.commit("Push", files);
  expect(await gate(repo, ["--fresh"])).toMatchObject({ verdict: "BLOCK", findings: [{ id }] });
});

test("so does naming the same work in another way, as the hooks do", async () => {
  const { repo, id } = await blockedBranch();
  repo.commit("Push", { "a.ts": `${source()}more();\n` });
  const push = () => gate(repo, [`main...${repo.git("rev-parse", "HEAD")}`]);
  expect((await gate(repo, ["--base", "main"])).findings).toMatchObject([{ id, state: "open" }]);
  expect((await push()).findings).toMatchObject([{ id, state: "open" }]);
  expect((await gate(repo, ["--commit", "HEAD"])).findings).toEqual([]);
  expect((await gate(repo, ["--commit", "HEAD~", "--offline"])).findings).toEqual([]);

  repo.commit("Guard", { "a.ts": source("const share = mean(people);") });
  expect(await push()).toMatchObject({ verdict: "PASS", fixed: [{ id }] });
});

test("a finding outside the hunks stays for as long as the code that it quotes", async () => {
  const repo = faultyBranch();
  model.play(bySeat({ claude: fault("P0", { line: 2, quote: "const before1 = 1;" }) }));
  const { id } = (await gate(repo)).findings[0];
  model.play(bySeat({}));
  repo.write({ "a.ts": `${source()}more();\n` });
  expect((await gate(repo)).verdict).toBe("BLOCK");
  repo.write({ "a.ts": source().replace("before1 = 1", "before1 = 2") });
  expect((await gate(repo)).fixed).toMatchObject([{ id }]);
});

test.each(["/home/me/project/a.ts", "a.ts:31", "`a.ts`", ".\\a.ts", undefined])(
  "a finding whose file is given as %s is put on its code",
  async (file) => {
    model.play(bySeat({ claude: fault("P2", { file }) }));
    const { findings } = await gate(faultyBranch(), ONE_SEAT);
    expect(findings).toMatchObject([{ file: "a.ts", line: 31, inDiff: true }]);
  },
);

test("fewer seats, a milder second report and a rename leave the block", async () => {
  const repo = faultyBranch({ "new.ts": `${lines("n", 4)}explode(everything);\n` });
  model.play(bySeat({ claude: finding("P0", { file: "new.ts", line: 5 }) }));
  const { id } = (await gate(repo)).findings[0];

  model.play(bySeat({ claude: finding("P3", { file: "new.ts", line: 5 }) }));
  for (const words of [["--offline"], ["--reviewers", "gemini"], ["--fresh"]]) {
    expect((await gate(repo, words)).verdict).toBe("BLOCK");
  }
  model.play(bySeat({}));
  repo.git("mv", "new.ts", "newer.ts");
  expect((await gate(repo)).findings).toMatchObject([{ id, severity: "P0", file: "newer.ts" }]);
});

test("a finding is fixed once its code changes and the reviewers have read that", async () => {
  const { repo, id } = await blockedBranch();
  repo.commit("Guard", { "a.ts": source("const share = total / Math.max(1, people.length);") });
  expect((await gate(repo, ["--offline"])).verdict).toBe("BLOCK");
  model.play(bySeat({ claude: httpError(401) }));
  expect((await gate(repo)).verdict).toBe("BLOCK");

  model.play(bySeat({}));
  expect(await gate(repo)).toMatchObject({ verdict: "PASS", findings: [], fixed: [{ id }] });
  expect(model.requests.map(seatOf)).toEqual(["claude"]);
  expect((await gate(repo)).fixed).toEqual([]);

  repo.git("revert", "--no-edit", "HEAD");
  expect(await gate(repo, ["--fresh"])).toMatchObject({ verdict: "BLOCK", findings: [{ id }] });
});

test.each([
  ["the line after it", { line: 31, quote: undefined }],
  ["new code below it", { line: 32, quote: "log(share);" }],
])("putting a removed guard back fixes a finding on %s", async (_, place) => {
  const repo = createRepository({ "a.ts": source(`${GUARD}\n${FAULT}`) });
  repo.write({ "a.ts": source(`${FAULT}\nlog(share);`) });
  model.play(bySeat({ claude: fault("P0", place) }));
  const { id } = (await gate(repo, ONE_SEAT)).findings[0];

  model.play(bySeat({}));
  repo.write({ "a.ts": source(`// Unrelated.\n${FAULT}\nlog(share);`) });
  expect((await gate(repo, ONE_SEAT)).verdict).toBe("BLOCK");
  repo.write({ "a.ts": source(`${GUARD}\n${FAULT}\nlog(share);`) });
  expect(await gate(repo, ONE_SEAT)).toMatchObject({ verdict: "PASS", fixed: [{ id }] });
});

test("an edit that reviewers still object to keeps the id", async () => {
  const { repo, id } = await blockedBranch();
  repo.commit("Rename", { "a.ts": source("const each = sum / guests.length;") });
  model.play(bySeat({ claude: finding("P0", { line: 31, title: "No guests", id }) }));
  expect(await gate(repo)).toMatchObject({ findings: [{ id, title: "No guests" }], fixed: [] });
});

test("editing one of two equal lines fixes only the finding on that one", async () => {
  const twice = (second) => source(`${FAULT}\n${lines("between", 8)}${second}`);
  const { repo, id } = await blockedBranch({ "a.ts": twice(FAULT) }, fault("P0", { line: 40 }));
  repo.commit("Fix the second", { "a.ts": twice("const share = mean(people);") });
  expect(await gate(repo)).toMatchObject({ verdict: "PASS", fixed: [{ id }] });
});

test("a reviewer can point to new code elsewhere, for as long as that stays", async () => {
  const { repo, id } = await blockedBranch();
  repo.commit("Guard the caller", { "b.ts": `${GUARD}\n${lines("b", 3)}` });
  model.play(bySeat({ gemini: pointingTo(id, "b.ts", GUARD) }));
  expect(await gate(repo)).toMatchObject({
    verdict: "PASS",
    fixed: [{ id, why: expect.stringContaining("b.ts:1") }],
  });
  expect((await gate(repo)).verdict).toBe("PASS");

  repo.git("revert", "--no-edit", "HEAD");
  expect((await gate(repo)).verdict).toBe("BLOCK");
});

test("a reviewer can say that the cause was taken back, for as long as it stays out", async () => {
  const withCause = { "a.ts": source(`people.length = 0;\n${FAULT}`) };
  const { repo, id } = await blockedBranch(withCause);
  model.play(bySeat({ gemini: JSON.stringify({ findings: [], fixed: [{ id, removed: true }] }) }));
  repo.commit("Add something else", { "c.ts": "more();\n" });
  expect((await gate(repo)).verdict).toBe("BLOCK");

  repo.commit("Keep the people", { "a.ts": source() });
  expect(await gate(repo)).toMatchObject({ verdict: "PASS", fixed: [{ id }] });
  expect((await gate(repo)).verdict).toBe("PASS");

  repo.commit("Drop them again", withCause);
  expect((await gate(repo, ["--offline"])).verdict).toBe("BLOCK");
});

test.each([
  ["one more", 1, 2, { quote: "release(lock);" }],
  ["one fewer", 2, 1, { removed: true }],
])("%s of a row that was in the change can be the fix", async (_, before, after, claim) => {
  const releasing = (times) => ({ "c.ts": "release(lock);\n".repeat(times) });
  const { repo, id } = await blockedBranch(releasing(before));
  const fixed = [{ id, file: "c.ts", ...claim }];
  model.play(bySeat({ claude: JSON.stringify({ findings: [], fixed }) }));
  repo.write(releasing(after));
  expect((await gate(repo, ONE_SEAT)).verdict).toBe("PASS");
  repo.write(releasing(before));
  expect((await gate(repo, ["--offline"])).verdict).toBe("BLOCK");
});

test("an edit that is taken back before a review leaves no remark", async () => {
  const { repo } = await blockedBranch();
  repo.write({ "a.ts": source("const share = mean(people);") });
  expect((await gate(repo, ["--offline"])).findings[0].remarks).toHaveLength(1);
  repo.write({ "a.ts": source() });
  expect((await gate(repo)).findings[0].remarks).toEqual([]);
});

test.each([
  ["code that is not there", "assertGuests(people);"],
  ["a comment", "// People is never empty."],
  ["an unchanged line", "const b0 = 0;"],
  ["a line that was in the change before", "prepare(people);"],
])("pointing to %s fixes nothing", async (_, quote) => {
  const before = `prepare(people);\n${lines("b", 3)}`;
  const { repo, id } = await blockedBranch({ "b.ts": before });
  repo.commit("Push", { "b.ts": `// People is never empty.\n${before}` });
  model.play(bySeat({ gemini: pointingTo(id, "b.ts", quote) }));
  expect((await gate(repo)).verdict).toBe("BLOCK");
});

test("having the file skipped fixes nothing, and taking the edit back does", async () => {
  const { repo, id } = await blockedBranch();
  expect((await gate(repo, [], { ignore: ["a.ts"] })).verdict).toBe("BLOCK");
  repo.git("revert", "--no-edit", "HEAD");
  expect(await gate(repo)).toMatchObject({ findings: [], fixed: [{ id }] });
});

test("code that was merged is no longer reported, and is not called fixed", async () => {
  const { repo } = await blockedBranch();
  repo.git("branch", "--force", "main", "feature");
  expect(await gate(repo)).toMatchObject({ findings: [], fixed: [] });
});

test("another branch starts with nothing, and --staged leaves the branch's findings alone", async () => {
  const { repo, id } = await blockedBranch();
  expect(await gate(repo, ["--staged"])).toMatchObject({ findings: [], fixed: [] });
  repo.git("checkout", "--quiet", "-b", "other", "main");
  expect(await gate(repo)).toMatchObject({ findings: [], fixed: [] });
  repo.git("checkout", "--quiet", "feature");
  expect((await gate(repo)).findings).toMatchObject([{ id, state: "open" }]);
});

test("no sequence of runs and of edits around the faulty line lifts its block", async () => {
  const step = fc.record({
    above: fc.nat(3),
    neighbour: fc.constantFrom("", "// Note.\n", `${FAULT}\n`, "log(total);\n"),
    words: fc.constantFrom([], ["--fresh"], ["--offline"]),
    reply: fc.constantFrom(CLEAN, fault("P3"), httpError(401)),
  });
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 3, maxLength: 3 }),
    async (steps) => {
      const repo = faultyBranch();
      model.play(bySeat({ claude: fault() }));
      const { id } = (await gate(repo, [...ONE_SEAT, "--fresh"])).findings[0];
      for (const { above, neighbour, words, reply } of steps) {
        repo.write({ "a.ts": source(neighbour + FAULT, lines("above", above)) });
        model.play(bySeat({ claude: reply }));
        const { verdict, findings } = await gate(repo, [...ONE_SEAT, ...words]);
        expect([verdict, findings[0].id]).toEqual(["BLOCK", id]);
      }
    },
  );
  await fc.assert(property, { seed: 16, numRuns: 8 });
});

test.each([
  [
    { quote: FAULT.trim(), suggestion: "const share = mean(people);" },
    { startLine: 31, endLine: 31, code: "  const share = mean(people);" },
  ],
  [
    { quote: `${FAULT}\nconst after0 = 0;`, suggestion: "  both();" },
    { startLine: 31, endLine: 32, code: "  both();" },
  ],
  [{ quote: "total / people.length", suggestion: "mean(people)" }, undefined],
  [{ quote: undefined, suggestion: "anything();" }, undefined],
])("a suggestion is kept only for whole lines: %j", async (more, suggestion) => {
  model.play(bySeat({ claude: fault("P2", more) }));
  const { findings } = await gate(faultyBranch({ "a.ts": source(`  ${FAULT}`) }), ONE_SEAT);
  expect(findings[0].suggestion).toEqual(suggestion);
});
