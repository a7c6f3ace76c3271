import { expect, test } from "vitest";
import { readRevision } from "../../src/plans/revision.ts";
import { withOpeningLast, withoutWrapper } from "../../src/plans/unwrap.ts";
import { PLANS } from "../setting.ts";

const PLAN = PLANS.one.trim();
const OLD = PLANS.two.trim();
const read = (reply: string, ids = ["x", "y"]) => {
  const { markdown, replies } = readRevision(reply, ids, OLD);
  return [markdown.trim(), ...ids.map((id) => replies.find((each) => each.id === id)?.text)];
};

test.each([
  "## Replies to comments\n1. Done.\n2. No.",
  "### Responses to your comments\r\n\r\n2) No.\r\n1) Done.",
  "**Replies to comments:**\n- **Comment 1:** Done.\n- **Comment 2** — No.",
  "## Replies\n### Comment 1\nDone.\n### Comment 2\nNo.",
  "## Replies to comments\n- #1: Done.\n- #2: No.",
  "## Replies to comments\n**1.** Done.\n\n**2** - No.",
])("reads the replies in %j", (section) => {
  expect(read(`${PLAN}\n\n${section}`)).toEqual([PLAN, "Done.", "No."]);
});

test("replies may come first, inside a fence, and hold lists of their own", () => {
  const replies = "## Replies to comments\n1. Twice:\n   1. a\n   2. b\n2. No.";
  expect(read(`\`\`\`markdown\n${replies}\n\n${PLAN}\n\`\`\``)).toEqual([
    PLAN,
    "Twice:\n1. a\n2. b",
    "No.",
  ]);
});

test.each([
  ["**Comment 1:** Both:\n1. a\n2. b\n\n**Comment 2:** No.", "Both:\n1. a\n2. b", "No."],
  ["1. Yes.\n\n2 tries, in\n2.5 s.\n\n2. No.", "Yes.\n\n2 tries, in\n2.5 s.", "No."],
  ["I could not run it.\n\n1. Yes.\n2. No.", "I could not run it.\n\nYes.", "No."],
  ["2. No.", undefined, "No."],
])("each comment gets its own reply, and all of it, from %j", (text, first, second) => {
  expect(read(`${PLAN}\n\n## Replies to comments\n${text}`)).toEqual([PLAN, first, second]);
});

test.each(["### $1", "**$1**"])("replies that come first leave headings like %s", (style) => {
  const plan = PLAN.replace(/## (.*)/g, style);
  expect(read(`## Replies\n1. Done.\n2. No.\n\n${plan}`)).toEqual([plan, "Done.", "No."]);
});

test("code in a reply does not keep the plan inside its fence", () => {
  const code = "Now:\n```js\nx\n```";
  expect(read(`\`\`\`md\n${PLAN}\n\`\`\`\n## Replies\n1. ${code}`, ["x"])).toEqual([PLAN, code]);
});

test.each([
  "## Steps\n1. Pay $&.",
  "## Goal\nUnchanged.\n\n## Steps\n1. Pay $&.\n\n## Files\n_(same as before)_\n\n## Risks\nNo changes.",
])("a section that %j leaves out is kept from the last version", (text) => {
  const whole = OLD.replace("Change it", () => "Pay $&").replace(/\s+## Open[^]*/, "");
  expect(read(`${text}\n\n## Replies\n1. Done.`, ["x"])).toEqual([whole, "Done."]);
});

test.each([
  ["a renamed section", PLAN.replace("## Steps", "## The work")],
  ["another language", "## Ziel\nA.\n\n## Schritte\nB.\n\n## Dateien\nC."],
  ["no question left", PLAN.replace(/\s+## Open[^]*/, "")],
])("nothing is put back into a plan with %s", (_name, plan) => {
  expect(read(`${plan}\n\n## Replies\n1. Done.`, ["x"])).toEqual([plan, "Done."]);
});

test("replies that cannot be told apart stay in the plan, unless there was one comment", () => {
  const reply = `${PLAN}\n\n## Replies to comments\nAll done.`;
  expect(read(reply)).toEqual([reply, undefined, undefined]);
  expect(read(reply, ["x"])).toEqual([PLAN, "All done."]);
});

test("an author that only replies gives no plan", () => {
  expect(read("Nothing needs to change.", ["x"])).toEqual([OLD, "Nothing needs to change."]);
  expect(read("## Replies to comments\n1. No.\n2. Nor.")).toEqual([OLD, "No.", "Nor."]);
  const essay = "**Why not**\nIt is slow.\n\n**Instead**\nCache it.";
  expect(read(`${essay}\n\n## Replies\n1. No.`, ["x"])).toEqual([OLD, `No.\n\n${essay}`]);
});

test.each([
  [PLAN, PLAN],
  ["Just do it.\n\n## Notes\nFew.", "Just do it.\n\n## Notes\nFew."],
  [`Here it is.\n\n---\n\n${PLAN}`, `${PLAN}\n\n## Remarks\nHere it is.\n`],
  [`\`\`\`markdown\n${PLAN}\n\`\`\`sh\nls\n\`\`\`\n\`\`\``, `${PLAN}\n\`\`\`sh\nls\n\`\`\``],
  [`\`\`\`markdown\n${PLAN}\n\`\`\`sh\nls\n\`\`\``, `${PLAN}\n\`\`\`sh\nls\n\`\`\``],
  [`<plan>\n${PLAN}\n</plan>`, PLAN],
  ["Do this:\n1. Add it.\n\n## Risks\nFew.", "Do this:\n1. Add it.\n\n## Risks\nFew."],
])("a plan is taken out of what surrounds it %#", (reply, plan) => {
  expect(withOpeningLast(withoutWrapper(reply))).toBe(plan);
});
