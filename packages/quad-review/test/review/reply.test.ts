import * as fc from "fast-check";
import { expect, test } from "vitest";
import * as z from "zod";
import { UnusableReply } from "../../src/models/failure.ts";
import { readJsonReply } from "../../src/review/reply/json.ts";
import { faultOf, readReview } from "../../src/review/reply/review.ts";
import { CLEAN, finding } from "../replies.ts";

const firstFault = (reply) => faultOf(readReview(reply), [], false);
const lastFault = (reply) => faultOf(readReview(reply), [], true);
const faultOfCleanRetry = (reply) => faultOf(readReview(CLEAN), [readReview(reply)], true);

test.each([
  CLEAN,
  `\`\`\`json\n${CLEAN}\n\`\`\``,
  `\uFEFF${CLEAN}\r\n`,
  `Here is my review:\n${CLEAN}\nThat is all.`,
  `No issues found. ${CLEAN}`,
  "{findings: [],}",
  "{'Findings': []}",
  '{"findings":[],"summary":"","unread":null,"verdict":"APPROVE"}',
  '{"findings":[],"fixed":[{"id":"a1","file":"a.ts","quote":"if (b)"}]}',
  `<think>Maybe {"findings":[{"severity":"P0"}]}?</think>${CLEAN}`,
  "CLEAR",
  "**CLEAR**",
  "CLEAR: no issues",
  "- [P0] none\n- [P1]: no issues\nCLEAR",
  "```\nCLEAR\n```",
  `<thinking>[P0] a.ts:2? No.</thinking>\n${CLEAN}`,
  `[P0] a.ts:2 perhaps. No, it is guarded.\n</think>\n${CLEAN}`,
])("%j is clean", (reply) => {
  expect([readReview(reply).findings, firstFault(reply)]).toEqual([[], undefined]);
});

test.each([
  [finding("p1"), { severity: "P1", file: "a.ts", line: 2 }],
  [finding("critical"), { severity: "P0" }],
  [finding("High"), { severity: "P1" }],
  [finding("P2 (non-blocking)"), { severity: "P2" }],
  [finding("non-critical, minor"), { severity: "P3" }],
  [finding(0), { severity: "P0" }],
  [
    `Here it is:\n\`\`\`\n${finding("P0", { line: "12-14" })}\n\`\`\`\nThanks.`,
    { severity: "P0", line: 12 },
  ],
  [
    finding("P1", { quote: 'doc = """key: {value"""\n```' }),
    { quote: 'doc = """key: {value"""\n```' },
  ],
  [finding("P0", { quote: CLEAN, detail: "I cannot complete\nCLEAR" }), { severity: "P0" }],
  [finding("P3", { quote: '{ "severity": "critical" }' }), { severity: "P3" }],
  [finding("P0", { quote: "a\tb" }).replace("\\t", "\t"), { quote: "a\tb" }],
  [`{"findings":[{"severity":"P0","quote":"say "hi" ${CLEAN}"}]}`, { severity: "P0" }],
  [finding("P0", { file: null, line: null }), { file: undefined, line: undefined }],
  [finding("P1", { id: "a1", suggestion: "  b();" }), { id: "a1", suggestion: "  b();" }],
  [finding("P0").replace("[", "[null,{},"), { severity: "P0" }],
  [finding("REGRESSED", { cites: [12, "abcdef1"] }), { cites: "PR#12, abcdef1" }],
  [finding("REGRESSED", { cites: "12" }), { cites: "PR#12" }],
  [finding("P1", { quote: ["a", "b"], fix: { use: 1 } }), { quote: "a\nb", fix: '{"use":1}' }],
  [
    '{"findings":[{"severity":"P1","path":"a.ts","line":"L2","description":"Leaks"}]}',
    { file: "a.ts", line: 2, title: "Leaks" },
  ],
  ['[{"Severity":"P0","File":"a.ts"}]', { severity: "P0", file: "a.ts" }],
  ['{"findings":[],"issues":[{"severity":"P0","file":"a.ts"}]}', { severity: "P0" }],
  [`{"severity": "P0", "file": "a.ts"}\n${CLEAN}`, { severity: "P0" }],
  [`${finding("P0")}\n${CLEAN}`, { severity: "P0" }],
  [
    '{"summary":"- [P0] app.js:2 loses data","findings":[]}',
    { severity: "P0", file: "app.js", title: "loses data" },
  ],
  [
    "[P1] src/a.ts:2 off by one",
    { severity: "P1", file: "src/a.ts", line: 2, title: "off by one" },
  ],
  ["1. [P1][correctness] text (f:2)", { severity: "P1", file: "f", line: 2, title: "text" }],
  ["1. [High][correctness] text (f:2)", { severity: "P1", file: "f" }],
  [
    "- **[P0]** `a.ts:2` - leak\n  It cannot finish.",
    { file: "a.ts", title: "leak", detail: "It cannot finish." },
  ],
  ["[REGRESSED] a.ts:2 brings back PR#12", { cites: "brings back PR#12" }],
  [`### [P0] Division by zero\n**P0** a.ts:2 divides\n${finding("P0")}`, { severity: "P0" }],
  ["```\n[P1] a.ts:2 leak\n```", { severity: "P1" }],
  ["> [P0] a.ts:2 leak\nCLEAR", { severity: "P0" }],
  ["CLEAR\n```\n[P0] a.ts:2", { severity: "P0" }],
  ["| P0 | a.ts:2 | leak |\nCLEAR", { severity: "P0", line: 2, title: "leak" }],
  ["[P0] the login is open to anyone\nCLEAR", { severity: "P0", file: undefined }],
  ["[P0] No check on the login route", { severity: "P0" }],
  ["[P0] Crashes when the user is not found\nCLEAR", { severity: "P0" }],
  [`**P0:** anyone can log in\n${CLEAN}`, { severity: "P0" }],
  [`Critical: anyone can log in\n${CLEAN}`, { severity: "P0" }],
  [`${CLEAN}\n[P0] a.ts:2 leak`, { severity: "P0" }],
])("%j is a review with one finding", (reply, found) => {
  expect(readReview(reply).findings).toMatchObject([found]);
  expect(firstFault(reply)).toBeUndefined();
});

test.each([
  '{"findings":[{"severity":"P0","file":"a.ts","title":"cut of',
  '{"findings":[{"severity":"P0","file":"a.ts"}],"findings":[]}',
  `${finding("P0")}\nI could not examine the callers.`,
  `The upload will not finish.\n${finding("P0")}`,
  `<think>${finding("P0")}`,
  JSON.stringify(finding("P0")),
  "findings:\n  - severity: critical\n    file: a.ts\n    title: Loses data",
  "<finding><severity>P0</severity><file>a.ts</file></finding>",
])("%j is asked for again, and its P0 counts", (reply) => {
  expect(readReview(reply).findings).toContainEqual(expect.objectContaining({ severity: "P0" }));
  expect(firstFault(reply)).toBeDefined();
});

test("a bad item in a list, or a finding in the prose, takes nothing from the others", () => {
  const severities = (reply) => readReview(reply).findings.map(({ severity }) => severity);
  const items = ["P0", "nit", "whatever"].map((severity) => ({ severity, title: severity }));
  expect(severities(JSON.stringify({ findings: items }))).toEqual(["P0", "P3", "P1"]);
  expect(severities(`[P0] anyone can log in\n${finding("P3")}`)).toEqual(["P3", "P0"]);
});

test.each([
  "",
  "  \n",
  "Looks good to me.",
  "I'm sorry, but I can't help with that.",
  "[]",
  '{"findings":null}',
  '{"issues":[]}',
  '{"findings":[',
  '{"findings":[] /* half of it */}',
])("%j is no review, but a clean second reply is one", (reply) => {
  expect(readReview(reply).findings).toEqual([]);
  expect(lastFault(reply)).toBeDefined();
  expect(faultOfCleanRetry(reply)).toBeUndefined();
});

test.each([
  "It is not CLEAR what this does.",
  "<think>The change is\nCLEAR",
  `I read it {twice}. ${CLEAN}`,
  '{ "summary": "I did not see any problem", "findings": [] }',
  "The change only renames a variable.\r\nCLEAR\r\n",
  "No [P0] found.\nCLEAR",
  "[P0] None. It only renames.\n[P1] No issues found in this change.\nCLEAR",
  `**P0:** none found\nP1 - no blocking issues\n${CLEAN}`,
  `High-level: a.ts:2 is only renamed.\n${CLEAN}`,
  `I cannot see the other files, but this part is sound.\n${CLEAN}`,
  `The diff appears to be truncated.\n${CLEAN}`,
  `差分が途中で切れています。\n${CLEAN}`,
  `❌ ${CLEAN}`,
  `I could not complete the review. ${CLEAN}`,
  "The review was incomplete.\nCLEAR",
  '{"findings":[],"review_completed":false}',
  '{"findings":[],"truncated":true}',
  '{"findings":[],"error":"context too long"}',
  '{"findings":[],"note":"I cannot see the diff"}',
  `Unable to review such a large diff.\n${CLEAN}`,
  `The diff was too long, so I only reviewed the first file.\n${CLEAN}`,
  `Two files could not be reviewed.\n${CLEAN}`,
  `I ran out of room and did not read the rest of the diff.\n${CLEAN}`,
])("%j is no review, and a clean second reply must say that it was no objection", (reply) => {
  const denial = readReview('{"findings":[],"objected":false}');
  expect(readReview(reply).findings).toEqual([]);
  expect(lastFault(reply)).toBeDefined();
  expect(faultOfCleanRetry(reply)).toBeDefined();
  expect(faultOf(denial, [readReview(reply)], true)).toBeUndefined();
});

test.each([
  '{"verdict":"BLOCK","findings":[]}',
  '{"verdict":"REQUEST_CHANGES","summary":"Do not merge.","findings":[]}',
  '{"approved":false,"findings":[]}',
  `**Verdict:** needs work\n${CLEAN}`,
  `There is a P0 in the login route.\n${CLEAN}`,
  '{"findings":[{"sev',
  finding("catastrophic"),
])("%j objects, and a clean second reply does not undo that", (reply) => {
  expect(lastFault(reply)).toBeDefined();
  expect(faultOfCleanRetry(reply)).toContain("drops what the reply before it objected to");
});

test("the example from the instructions is neither a finding nor a review", () => {
  const reply = finding("P0", { title: "...", detail: "..." });
  expect(readReview(reply).findings).toEqual([]);
  expect(lastFault(reply)).toBeDefined();
});

test("remarks are let through only in a last reply with a serious finding", () => {
  const admission = "\nI was unable to review the rest.";
  expect(lastFault(`[P3] a.ts:2 a nit${admission}`)).toContain("unable to review the rest");
  expect(lastFault(`[P1] a.ts:2 a leak${admission}`)).toBeUndefined();
});

test("the findings that a reply says are fixed are read", () => {
  const fixed = [{ id: "a1", file: "a.ts", quote: "if (b)" }];
  expect(readReview(JSON.stringify({ findings: [], fixed })).fixed).toEqual(fixed);
});

test("another kind of reply is read by its own schema", () => {
  const read = (reply) => readJsonReply(reply, z.object({ holds: z.boolean() }));
  expect(read('<think>{"holds":false}</think>So {"a":1} gives {holds: true,}')).toEqual({
    holds: true,
  });
  for (const reply of ["yes", '{"holds":true', '{"holds":true} {"holds":false}']) {
    expect(() => read(reply)).toThrow(UnusableReply);
  }
});

const PIECES = [
  "{",
  "}",
  '"',
  "'",
  "\\",
  "\n",
  "\t",
  " ",
  ",",
  "```",
  "//",
  "/*",
  "[P0]",
  "a.ts:2",
  "CLEAR",
  "findings",
  ":",
  "[",
  "]",
  "x",
  CLEAN,
];
const noise = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 25 });

test("whatever a finding quotes, it comes through", async () => {
  const property = fc.property(noise, (detail) => {
    const { findings } = readReview(finding("P0", { detail: `<${detail}>` }));
    expect(findings).toMatchObject([{ detail: `<${detail}>` }]);
  });
  await fc.assert(property, { seed: 3, numRuns: 500 });
});

test("no text around a P0 loses it, and no cut through it makes a whole review", async () => {
  const property = fc.property(noise, noise, fc.nat(70), (before, after, length) => {
    const { findings } = readReview(`${before}\n${finding("P0")}\n${after}`);
    expect(findings).toContainEqual(expect.objectContaining({ severity: "P0" }));
    expect(lastFault(finding("P0", { quote: CLEAN }).slice(0, length))).toBeDefined();
  });
  await fc.assert(property, { seed: 4, numRuns: 2000 });
});

test.each([
  '{"',
  '{"a":',
  "[P0] ",
  "a",
  " ",
  "`",
  "1.",
  "(",
  "severity:",
  "BEGIN A 0123456789abcdef\n",
])("a flood of %j ends, and is not clean", (piece) => {
  const flood = piece.repeat(400_000 / piece.length);
  expect(readReview(flood).findings.length > 0 || lastFault(flood) !== undefined).toBe(true);
});
