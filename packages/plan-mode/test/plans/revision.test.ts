import { expect, test } from "vitest";
import { readRevision } from "../../src/plans/revision.ts";
import { withOpeningLast, withoutOuterFence } from "../../src/plans/sections.ts";
import { PLANS } from "../setting.ts";

const PLAN = PLANS.one.trim();
const read = (reply: string, ids = ["x", "y"]) => {
  const { markdown, replies } = readRevision(reply, ids);
  return [markdown?.trim(), ...replies.map(({ text }) => text)];
};

test.each([
  "## Replies to comments\n1. Done.\n2. No.",
  "### Responses to your comments\r\n\r\n2) No.\r\n1) Done.",
  "**Replies to comments:**\n- **Comment 1:** Done.\n- **Comment 2** — No.",
  "## Replies\n### Comment 1\nDone.\n### Comment 2\nNo.",
  "## Replies to comments\n- #1: Done.\n- #2: No.",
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

test("replies that cannot be told apart stay in the plan, unless there was one comment", () => {
  const reply = `${PLAN}\n\n## Replies to comments\nAll done.`;
  expect(read(reply)).toEqual([reply, "", ""]);
  expect(read(reply, ["x"])).toEqual([PLAN, "All done."]);
});

test("an author that only replies gives no plan", () => {
  expect(read("Nothing needs to change.", ["x"])).toEqual([undefined, "Nothing needs to change."]);
  expect(read("## Replies to comments\n1. No.\n2. Nor.")).toEqual([undefined, "No.", "Nor."]);
});

test.each([
  [PLAN, PLAN],
  ["Just do it.\n\n## Notes\nFew.", "Just do it.\n\n## Notes\nFew."],
  [`Here it is.\n\n---\n\n${PLAN}`, `${PLAN}\n\n## Remarks\nHere it is.\n`],
  [`\`\`\`markdown\n${PLAN}\n\`\`\`sh\nls\n\`\`\`\n\`\`\``, `${PLAN}\n\`\`\`sh\nls\n\`\`\``],
])("a plan is taken out of what surrounds it %#", (reply, plan) => {
  expect(withOpeningLast(withoutOuterFence(reply))).toBe(plan);
});
