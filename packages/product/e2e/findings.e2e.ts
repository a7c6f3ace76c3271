// The gate and the viewer together, in a terminal of 80 by 24.

import { installClaude } from "@pugi/testkit/hosts/claude";
import { submit } from "@pugi/testkit/hosts/setup";
import { steps } from "@pugi/testkit/model/script";
import { startModelServer } from "@pugi/testkit/model/server";
import { installPi } from "@pugi/testkit/pi/install";
import { createRepository } from "@pugi/testkit/repository";
import { afterAll, expect, test } from "vitest";
import { seatReviewers } from "./shop.ts";

const model = await startModelServer();
afterAll(() => model.close());

const FILLER = Array.from(
  { length: 8 },
  (_, index) => `export const RATE_${index} = ${index};\n`,
).join("");
const bill = (share, tip) =>
  `export const share = (sum, guests) => ${share};\n${FILLER}export const tip = (sum) => ${tip};\n`;
const WRITTEN = bill("sum / guests.length", "sum * 0.2");
const FIXED = bill("sum / Math.max(1, guests.length)", "sum * 0.2");
const REASON = "Twenty percent was agreed";
const DIVISION = {
  severity: "P0",
  file: "bill.js",
  line: 1,
  title: "An empty party divides by zero",
};
const TIP = { severity: "P0", file: "bill.js", line: 10, title: "The tip has doubled" };

/** The reviewers and the agent. */
function script(host, replyTool) {
  const write = (text) => host.shellCall(`cat > bill.js <<'END'\n${text}END`);
  return (request) => {
    const { system, user, tools, messages } = request;
    const claims = /BEGIN CLAIMS \w+\n(.*?)\nEND CLAIMS/s.exec(user)?.[1].split("\n");
    if (claims) {
      return JSON.stringify({
        checks: claims.map((line) => ({ id: JSON.parse(line).id, verdict: "confirmed" })),
      });
    }
    if (system.includes("Historical Lens")) return '{"findings":[]}';
    if (system.includes('"findings"')) {
      return JSON.stringify({ findings: user.includes("Math.max") ? [TIP] : [DIVISION, TIP] });
    }
    if (tools.length === 0) return "A title";
    const id = /### (c[0-9a-f]+) /.exec(JSON.stringify(messages))?.[1];
    if (!id) return steps({ toolCalls: [write(WRITTEN)] }, "Bill written.")(request);
    const reply = { name: replyTool, input: { id, text: "It now counts **one** guest at least." } };
    return steps({ toolCalls: [write(FIXED), reply] }, "Review answered.")(request);
  };
}

test.each([
  ["Pi", installPi, "/diff", "diff_review_reply", ["host:mock/m1", "host:mock/m2"]],
  [
    "Claude Code",
    installClaude,
    "/diff-review",
    "mcp__diff-review__diff_review_reply",
    ["claude:sonnet", "claude:haiku"],
  ],
])(
  "in %s, one finding is dismissed and one is fixed, and the gate agrees",
  async (_, install, diff, replyTool, models) => {
    const repository = createRepository({ "bill.js": bill("sum", "sum * 0.1") });
    const host = await install({ modelUrl: model.url, plugins: ["diff-review", "quad-review"] });
    seatReviewers(host.env, ...models);
    model.play(script(host, replyTool));
    await using terminal = await host.openTui(repository.root, { width: 80, height: 24 });

    await submit(terminal, "Split the bill");
    await terminal.waitFor(`1 file unreviewed · ${diff}`);
    await submit(terminal, "/quad-review");
    await terminal.waitFor("Hand the findings");
    await terminal.press("Escape");
    await terminal.waitFor(/^(?![^]*Hand the findings.*\n[^]*(?:esc back|Esc to cancel))/);

    await submit(terminal, diff);
    await terminal.waitFor(
      /2 findings[^]*guests\.length;\n.*P0 from quad-review +open.*\n.*divides by zero/,
    );
    await terminal.type(`2]tx${REASON}`);
    await terminal.waitFor(`Dismiss because: ${REASON}`);
    await terminal.press("Enter");
    await terminal.waitFor(/1 finding[^]*Dismissed +P0 The tip has doubled/);
    await terminal.type("[ta");
    await terminal.waitFor("1 draft");

    await terminal.type("10GR");
    await terminal.waitFor("Rejected a change of 2 lines");
    expect(repository.read("bill.js")).toBe(bill("sum / guests.length", "sum * 0.1"));
    await terminal.type("u");
    await terminal.waitFor("The change is back");
    expect(repository.read("bill.js")).toBe(WRITTEN);
    // A click on the first line of code, as a terminal reports it.
    await terminal.type("gg");
    await terminal.waitFor("▌bill.js");
    await terminal.type("\x1b[<0;30;3M\x1b[<0;30;3m");
    await terminal.waitFor(/▌ +1 +- export const share/);
    await terminal.type("ZZ");
    await terminal.waitFor("Review answered.");
    const sent = model.requests.findLast(({ raw }) => raw.includes("Please fix this.")).raw;
    expect(sent).toContain(DIVISION.title);
    expect(sent).not.toContain("I rejected");

    await submit(terminal, diff);
    await terminal.waitFor(/1 finding[^]*quad-review +open[^]*It now counts one guest at least/);
    await terminal.type("Q");
    await terminal.waitFor("Nothing was marked as reviewed.");
    await submit(terminal, "/quad-review");
    await terminal.waitFor("PASS");

    await submit(terminal, diff);
    await terminal.waitFor(/quad-review +fixed[^]*It now counts one guest at least/);
    await terminal.type("T");
    await terminal.waitFor(
      /Fixed +bill\.js.*divides by zero\n.*Dismissed +bill\.js.*The tip has doubled/,
    );
    expect(repository.read(".pugi/quad-review-overrides.jsonl")).toContain(REASON);
  },
);
