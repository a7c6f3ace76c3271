import * as fc from "fast-check";
import { expect, test } from "vitest";
import { UnusableReply } from "../../src/models/unusable.ts";
import { parseReply } from "../../src/review/reply/parse.ts";
import { CLEAN, finding } from "../replies.ts";

test.each([
  CLEAN,
  `\`\`\`json\n${CLEAN}\n\`\`\``,
  `I read it {twice}. ${CLEAN} That is all.`,
  `<think>Maybe {"findings":[{"severity":"P0"}]}?</think>${CLEAN}`,
  '{ "summary": "I did not see any problem", "findings": [] }',
  "CLEAR",
  "**CLEAR**",
  "The change only renames a variable.\r\nCLEAR\r\n",
  "CLEAR: no issues",
  "No [P0] found.\nCLEAR",
  "I looked for [P0] and [P1] problems in a.ts:2 and saw none.\nCLEAR",
  "- [P0] none\n- [P1]: no issues\nCLEAR",
  "> [P0] a.ts:2 a line of the diff\nCLEAR",
  "```\n[P0] a.ts:2 a line of the diff\n```\nCLEAR",
  "```\nCLEAR\n```",
  `<thinking>[P0] a.ts:2? No.</thinking>\n${CLEAN}`,
  `[P0] a.ts:2 perhaps. No, it is guarded.\n</think>\n${CLEAN}`,
  `The guard means that a stale job stops and cannot complete twice.\n${CLEAN}`,
  '{"summary":"Guests now cannot access the file","findings":[]}',
  `I cannot see the other files, but this part is sound.\n${CLEAN}`,
  `High-level: a.ts:2 is only renamed.\n${CLEAN}`,
  `**P0:** none found\nP1 - no blocking issues\n${CLEAN}`,
  "[P0] None. It only renames.\n[P1] No issues found in this change.\nCLEAR",
])("%j is clean", (reply) => {
  expect(parseReply(reply)).toEqual([]);
});

test.each([
  [finding("p1"), { severity: "P1", file: "a.ts", line: 2 }],
  [
    `Here it is:\n\`\`\`\n${finding("P0", { line: "12-14" })}\n\`\`\`\nThanks.`,
    { severity: "P0", line: 12 },
  ],
  [
    finding("P1", { quote: 'doc = """key: {value"""\n```' }),
    { quote: 'doc = """key: {value"""\n```' },
  ],
  [finding("P0", { quote: CLEAN, detail: "I cannot complete\nCLEAR" }), { severity: "P0" }],
  [finding("P0", { file: null, line: null }), { file: undefined, line: undefined }],
  [finding("REGRESSED", { cites: [12, "abcdef1"] }), { cites: "PR#12, abcdef1" }],
  [
    "[P1] src/a.ts:2 off by one",
    { severity: "P1", file: "src/a.ts", line: 2, title: "off by one" },
  ],
  ["1. [P1][correctness] text (f:2)", { severity: "P1", file: "f", line: 2, title: "text" }],
  [
    "- **[P0]** `a.ts:2` - leak\n  It cannot finish.",
    { file: "a.ts", title: "leak", detail: "It cannot finish." },
  ],
  ["[REGRESSED] a.ts:2 brings back PR#12", { cites: "brings back PR#12" }],
  [`The upload will not finish.\n${finding("P0")}`, { severity: "P0" }],
  [`### [P0] Division by zero\n**P0** a.ts:2 divides\n${finding("P0")}`, { severity: "P0" }],
  ["```\n[P1] a.ts:2 leak\n```", { severity: "P1" }],
  [finding("P1", { quote: ["a", "b"], fix: { use: 1 } }), { quote: "a\nb", fix: '{"use":1}' }],
  [
    '{"findings":[{"severity":"P1","path":"a.ts","line":"L2","description":"Leaks"}]}',
    { file: "a.ts", line: 2, title: "Leaks" },
  ],
  [finding("REGRESSED", { cites: "12" }), { cites: "PR#12" }],
])("%j has a finding", (reply, claim) => {
  expect(parseReply(reply)).toMatchObject([claim]);
});

test.each([
  "",
  "  \n",
  "Looks good to me.",
  "It is not CLEAR what this does.",
  "I'm sorry, but I can't help with that.",
  "<think>The change is\nCLEAR",
  "[]",
  '{"findings":null}',
  '{"issues":[]}',
  '{"findings":[{"severity":"P0","file":"a.ts","title":"cut of',
  `{"findings":[{"severity":"P0","quote":"say "hi" ${CLEAN}"}]}`,
  finding("High"),
  "1. [High][correctness] text (f:2)",
  "[High] a.ts:2 leak\nCLEAR",
  "| P0 | a.ts:2 | leak |\nCLEAR",
  "[P0] the login is open to anyone\nCLEAR",
  "[P0] a.ts:2 leak\nCLEAR",
  `${CLEAN}\n[P0] a.ts:2 leak`,
  `${finding("P0")}\n${CLEAN}`,
  '{"verdict":"BLOCK","findings":[]}',
  `I could not complete the review. ${CLEAN}`,
  "The review was incomplete.\nCLEAR",
  '{"findings":[],"review_completed":false}',
  '{"findings":[],"error":"context too long"}',
  "[P3] a.ts:2 a nit\nI was unable to review the rest.",
  "CLEAR\n```\n[P0] a.ts:2",
  "[P0] No check on the login route\n[P3] a.ts:2 a nit",
  "[P0] Crashes when the user is not found\nCLEAR",
  `**P0:** anyone can log in\n${CLEAN}`,
  `[P0] anyone can log in\n${finding("P3")}`,
  '{"findings":[],"issues":[{"severity":"P0","file":"a.ts"}]}',
  `{"severity": "P0", "file": "a.ts"}\n${CLEAN}`,
  finding("P0", { title: "...", detail: "..." }),
  `Unable to review such a large diff.\n${CLEAN}`,
  `The diff was too long, so I only reviewed the first file.\n${CLEAN}`,
  `Two files could not be reviewed.\n${CLEAN}`,
  '{"findings":[],"note":"I cannot see the diff"}',
  `I tried but could not finish the review.\n${CLEAN}`,
  `I ran out of room and did not read the rest of the diff.\n${CLEAN}`,
])("%j is no review", (reply) => {
  expect(() => parseReply(reply)).toThrow(UnusableReply);
});

const noise = fc.string({
  unit: fc.constantFrom(
    "{",
    "}",
    '"',
    "\\",
    "\n",
    " ",
    "```",
    "[P0]",
    "a.ts:2",
    "CLEAR",
    "findings",
    ":",
    "[",
    "]",
    "x",
    CLEAN,
  ),
  maxLength: 25,
});

function claimsOrNothing(reply) {
  try {
    return parseReply(reply);
  } catch (error) {
    if (error instanceof UnusableReply) return undefined;
    throw error;
  }
}

test("whatever a finding quotes, it comes through", async () => {
  const property = fc.property(noise, (detail) => {
    expect(parseReply(finding("P0", { detail: `<${detail}>` }))).toMatchObject([
      { detail: `<${detail}>` },
    ]);
  });
  await fc.assert(property, { seed: 3, numRuns: 500 });
});

test("no text around a P0, and no cut through it, makes a reply clean", async () => {
  const property = fc.property(noise, noise, fc.nat(70), (before, after, length) => {
    expect(claimsOrNothing(`${before}\n${finding("P0")}\n${after}`)).not.toEqual([]);
    expect(claimsOrNothing(finding("P0", { quote: CLEAN }).slice(0, length))).toBeUndefined();
  });
  await fc.assert(property, { seed: 4, numRuns: 2000 });
});

test.each(['{"', "[P0] ", "a", " ", "`", "1.", "("])("a flood of %j ends", (piece) => {
  expect(claimsOrNothing(piece.repeat(400_000 / piece.length))).toBeUndefined();
});
