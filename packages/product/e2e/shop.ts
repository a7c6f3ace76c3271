// The story that every host plays: an agent is asked to log refunds, and undoes an old fix on the way.

import { type Script, steps, type ToolCall } from "@pugi/testkit/model/script";
import { createRepository, type TestRepository, writeFiles } from "@pugi/testkit/repository";

export const PLUGINS = ["plan-mode", "diff-review", "rewind", "review-tutor", "quad-review"];

export const TASK = "Log each refund";
export const COMMENT = "Log the amount too.";
export const REPLY = "It now logs the total.";
export const BLOCKED = /BLOCK[^]*REGRESSED[^]*never refund an order twice/;
export const QUESTION = "What could go wrong?";
export const LESSON = "Nothing checks refundedAt any more, so a second call pays again.";

export const FILE = "src/refund.js";
const GUARD = "  if (order.refundedAt) return;\n";

function refund(guard: string, logging: string): string {
  return `export async function refund(order) {
${guard}  await payments.credit(order.customer, order.total);
  order.refundedAt = new Date();
${logging}}
`;
}

/** The file after each step. The agent works from a copy that predates the fix. */
const FIXED = refund(GUARD, "");
export const IMPLEMENTED = refund("", '  log.info("refunded", order.id);\n');
export const REVISED = refund("", '  log.info("refunded", order.id, order.total);\n');

export function createShop(): TestRepository {
  const repository = createRepository({ "README.md": "# Shop\n" });
  repository.commit("Add refunds", { [FILE]: refund("", "") });
  repository.commit("fix: never refund an order twice (#412)", { [FILE]: FIXED });
  return repository;
}

function plan(goal: string, step: string, files: string[]): string {
  return `## Goal\n${goal}\n\n## Steps\n1. ${step}\n
## Files\n${files.map((file) => `- ${file}`).join("\n")}\n
## Risks\nLogs must not hold card details.\n
## How to verify\nRefund an order and read the log.\n
## Open questions\nNone.\n`;
}

const PLAN_A = plan("Write one log line in refund().", "Log after the credit.", [
  `\`${FILE}\` (edit): the log call`,
]);
const PLAN_B = plan("Emit an event, and log in a listener.", "Add a listener.", [
  `\`${FILE}\` (edit): emit the event`,
  "`src/audit.js` (new): the listener",
]);

const REGRESSION = {
  severity: "REGRESSED",
  file: FILE,
  line: 2,
  title: "An order can be refunded twice again",
  detail: "Without the check of refundedAt, a second call credits the customer again.",
  cites: "PR#412",
};

/** Plays both planners, the tutor, the reviewers and the user's agent. */
export function shopScript(
  agent: { shellCall(command: string): ToolCall },
  replyCall: (input: object) => ToolCall,
): Script {
  const write = (text: string) => agent.shellCall(`cat > ${FILE} <<'END'\n${text}END`);
  const implement = steps({ toolCalls: [write(IMPLEMENTED)] }, "Refunds are logged.");

  return (request) => {
    const { system, model, tools, messages } = request;
    if (system.includes("You plan a change")) return /m2|haiku|sol/.test(model) ? PLAN_B : PLAN_A;
    if (system.includes("Historical Lens")) return JSON.stringify({ findings: [REGRESSION] });
    if (system.includes('"findings"')) return '{"findings":[]}';

    const heard = JSON.stringify(messages);
    if (heard.includes(QUESTION)) return LESSON;
    if (tools.length === 0) return "A title";
    const id = /### (c[0-9a-f]{5}) /.exec(heard)?.[1];
    if (!id) return heard.includes("one log line") ? implement(request) : "I was given no plan.";
    const toolCalls = [write(REVISED), replyCall({ id, text: REPLY })];
    return steps({ toolCalls }, "Review answered.")(request);
  };
}

/** Puts the gate's four seats on these two models. */
export function seatReviewers(env: Record<string, string>, one: string, other: string): void {
  const models = { ensemble: one, gemini: other, claude: one, lens: other };
  writeFiles(env.PUGI_HOME, { "quad-review.json": JSON.stringify({ models }) });
}
