import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readSeat } from "../../src/findings/seat-result.ts";
import { UnusableReply } from "../../src/models/failure.ts";
import { REVIEW_FORMAT } from "../../src/review/reply/review.ts";
import { CLEAN, finding } from "../replies.ts";
import { editedRepository, gate, model } from "../scene.ts";

const ENSEMBLE = ["--reviewers", "ensemble"];
const CLAUDE = ["--reviewers", "claude"];
const NIT = { severity: "nit", file: "a.ts", line: 3, title: "Naming" };
const NO_OBJECTION = '{"findings":[],"objected":false}';
const REQUEST_CHANGES = '{"verdict":"REQUEST_CHANGES","summary":"Do not merge.","findings":[]}';

/** One model of the ensemble gives these replies in turn, and the others find nothing. */
function oneMemberSays(...replies) {
  let turn = 0;
  model.play((request) => {
    return request.model.includes("kimi") ? replies[Math.min(turn++, replies.length - 1)] : CLEAN;
  });
}

test.each([
  ["a severity in words", finding("critical")],
  ["a P0 beside an odd severity", finding("P0").replace("[", `[${JSON.stringify(NIT)},`)],
  ["a raw tab in a quote", finding("P0", { quote: "\tb" }).replace("\\t", "\t")],
  ["a P0 with an admission", `${finding("P0")}\nI could not examine the callers.`],
  ["a P0 in the summary", '{"summary":"- [P0] a.ts:2 loses data","findings":[]}'],
  ["a list for each severity", '{"findings":[],"critical":[{"file":"a.ts","title":"Loses data"}]}'],
  ["a P0 inside a mild summary", finding("P0").replace('{"findings"', '{"severity":"low","items"')],
  [
    "a P0 after an unrelated denial",
    `No test covers it, and it is a P0: a.ts:2 loses data\n${CLEAN}`,
  ],
  ["a P0 beside a lookup", { text: finding("P0"), toolCalls: [{ name: "ls", input: {} }] }],
  ["a P0 that is cut off", { text: finding("P0").slice(0, -9), finish: "length" }],
  ["a P0 in a stream that breaks", { text: finding("P0"), end: "error" }],
  ["a P0 that runs on", `${finding("P0")}${" again".repeat(100_000)}`],
])("%s blocks, though the retry and the other models are clean", async (_, reply) => {
  const repo = editedRepository();
  oneMemberSays(reply, CLEAN);
  expect((await gate(repo, ENSEMBLE)).verdict).toBe("BLOCK");

  model.play(() => CLEAN);
  expect((await gate(repo, ENSEMBLE)).verdict).toBe("BLOCK");
  expect(model.requests).toEqual([]);
});

test.each([
  [[REQUEST_CHANGES], "Do not merge."],
  [[REQUEST_CHANGES, CLEAN], "Do not merge."],
  [['{"findings":["a.ts loses data"]}', CLEAN], "loses data"],
  [['{"findings":[],"issues":[{"file":"a.ts","title":"Loses data"}]}', CLEAN], "Loses data"],
  [['{"findings":[],"unread":["b.ts"]}', CLEAN], "b.ts"],
  [[`This is a critical bug.\n${CLEAN}`, CLEAN], "critical bug"],
  [[`The diff appears to be truncated.\n${CLEAN}`], "appears to be truncated"],
  [["With an empty party this divides by zero.", CLEAN], "divides by zero"],
  [[`The second line divides by zero.\n${CLEAN}`, CLEAN], "divides by zero"],
  [['{"findings":[],"summary":"Line 2 divides by zero."}', CLEAN], "divides by zero"],
  [["The logic is correct for two people. With none it throws.", CLEAN], "it throws"],
  [["Looks good, but it throws with nobody.", CLEAN], "it throws"],
  [["This is not safe.", CLEAN], "not safe"],
  [["Diese Zeile teilt durch null.", CLEAN], "durch null"],
  [["A good way to lose data.", '{"findings":[],"objected":true}'], "lose data"],
  [[REQUEST_CHANGES, NO_OBJECTION], "Do not merge."],
])("%j is not outvoted, and its text is shown", async (replies, text) => {
  oneMemberSays(...replies);
  expect(await gate(editedRepository(), ENSEMBLE)).toMatchObject({
    verdict: "INCOMPLETE",
    reviewers: [{ status: "failed", problem: expect.stringContaining(text) }],
  });
});

test.each([
  '{"findings":[],"blocking":false,"critical":0,"high":{"count":0}}',
  '{"findings":[],"files":[{"path":"a.ts","summary":"Divides."}]}',
  `The change fixes a critical bug.\n${CLEAN}`,
])("%j is no objection", async (reply) => {
  oneMemberSays(reply, NO_OBJECTION);
  expect(await gate(editedRepository(), ENSEMBLE)).toMatchObject({ verdict: "PASS", findings: [] });
});

test("an objection in prose that the retry rates is a finding", async () => {
  oneMemberSays("The second line divides by zero.", finding("P1"));
  expect((await gate(editedRepository(), ENSEMBLE)).verdict).toBe("WARN");
});

test("a talkative clean reply is followed up under a schema, and what it said is noted", async () => {
  oneMemberSays(`The rename is harmless.\n${CLEAN}`, CLEAN);
  const { verdict, notes } = await gate(editedRepository(), ENSEMBLE);
  const [first, second] = model.requests.filter((request) => request.model.includes("kimi"));

  expect([verdict, notes]).toEqual(["PASS", [expect.stringContaining("The rename is harmless.")]]);
  expect(first.body.response_format).toBeUndefined();
  expect(second.messages.map(({ role }) => role)).toEqual(["user", "assistant", "user"]);
  expect(second.body.response_format.json_schema.schema.properties).toHaveProperty("unread");
});

test.each(["claude", "gemini"])("the %s seat is followed up under a schema too", async (seat) => {
  model.play(() => (model.requests.length === 1 ? "Fine, I think." : CLEAN));
  expect((await gate(editedRepository(), ["--reviewers", seat])).verdict).toBe("PASS");
  expect(model.requests[1].raw).toMatch(/"(?:output_config|responseJsonSchema)":.*"unread"/);
});

test("a server that refuses the schema is asked without it", async () => {
  model.play(({ raw, messages }) => {
    if (raw.includes("json_schema")) return { status: 400 };
    return messages.length === 1 ? "Fine, I think." : CLEAN;
  });
  expect((await gate(editedRepository(), ENSEMBLE)).verdict).toBe("PASS");
});

test("a finding that is given twice is reported once", async () => {
  model.play(() => `It divides by zero.\n${finding("P1")}`);
  const { verdict, findings } = await gate(editedRepository(), CLAUDE);
  expect([verdict, model.requests.length]).toEqual(["WARN", 2]);
  expect(findings).toMatchObject([{ reports: [{ severity: "P1" }] }]);
});

const splice = fc.tuple(
  fc.nat(300),
  fc.nat(6),
  fc.constantFrom(
    "",
    '"',
    "'",
    "{",
    "}",
    "[",
    "]",
    ",",
    ":",
    "\\",
    "\n",
    "\t",
    "//",
    "/*",
    "```",
    "x",
    "“",
    CLEAN,
  ),
);
const rewrite = fc.constantFrom(
  (text) => text.replaceAll('"', "'"),
  (text) => text.replaceAll('"', ""),
  (text) => text.replace(/"(\w+)":/g, "$1:"),
  (text) => text.replaceAll(",", ""),
  (text) => text.replaceAll("}", ",}"),
  (text) => text.toUpperCase(),
  (text) => text.toLowerCase(),
  (text) => text.replace("findings", "issues"),
  (text) => text.replace("severity", "rank"),
  (text) => text.replace("P0", "Critical"),
  (text) => JSON.stringify(text),
  (text) => JSON.stringify({ findings: [], summary: text }),
  (text) => `{"review":${text},"findings":[]}`,
  (text) => `\`\`\`json\n${text}`,
  (text) => `${CLEAN}\n${text}`,
  (text) => `${text}\nOn second thoughts:\n${CLEAN}`,
  (text) => `<think>${text}`,
);
const mutation = fc.oneof(
  rewrite,
  fc.nat(300).map((length) => (text) => text.slice(0, length)),
  splice.map(([place, removed, added]) => (text) => {
    const at = place % (text.length + 1);
    return text.slice(0, at) + added + text.slice(at + removed);
  }),
);

/** What the gate records when a model gives these two replies. */
function answerTo(replies) {
  const rejected = [];
  for (const [index, text] of replies.entries()) {
    try {
      REVIEW_FORMAT.check(text, { rejected, isLast: index === 1 });
      const usage = { inputTokens: 0, outputTokens: 0 };
      return { reply: { text, model: "m", usage }, cached: false, rejected };
    } catch (error) {
      if (!(error instanceof UnusableReply)) throw error;
      rejected.push(text);
    }
  }
  return { error: "unusable", cached: false, rejected };
}

test("no mutation of a reply that holds a P0 passes, whatever the retry and the other models say", async () => {
  const originals = [
    finding("P0", { detail: "b is always NaN.", quote: "const b = divide(a, 0);" }),
    finding("P0").replace("[", `[${JSON.stringify(NIT)},`),
    JSON.stringify({ findings: [{ file: "a.ts", title: "Loses data", severity: "P0" }] }, null, 2),
    "- [P0] a.ts:2 Division by zero",
  ];
  let checked = 0;
  const cases = [
    fc.constantFrom(...originals),
    fc.array(mutation, { minLength: 1, maxLength: 4 }),
    fc.boolean(),
  ];
  const property = fc.property(...cases, (original, mutations, repeats) => {
    const reply = mutations.reduce((text, mutate) => mutate(text), original);
    fc.pre(/\b(?:P0|critical)\b/i.test(reply));
    checked++;
    const members = [[reply, repeats ? reply : CLEAN], [CLEAN], [CLEAN]].map((replies) => {
      return { model: "m", answers: [answerTo(replies)] };
    });
    const { result, reported } = readSeat({
      seat: "ensemble",
      role: "general",
      parts: [["a.ts"]],
      members,
    });
    const isSerious = reported.some(({ finding: { severity } }) => /P[01]/.test(severity));
    if (!isSerious && result.status === "ok") throw new Error(`${JSON.stringify(reply)} passed`);
  });
  await fc.assert(property, { seed: 14, numRuns: 3000 });
  expect(checked).toBeGreaterThanOrEqual(3000);
});
