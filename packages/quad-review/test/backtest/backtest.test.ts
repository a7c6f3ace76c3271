import { runCommand } from "@pugi/testkit/command";
import { steps } from "@pugi/testkit/model/script";
import { expect, test } from "vitest";
import { plugin } from "../../src/plugin.ts";
import { CLEAN, httpError, seatOf } from "../replies.ts";
import { gate, model, run, setEnv } from "../scene.ts";
import { shopHistory } from "./history.ts";

const { repo, ids } = shopHistory();
const BACKTEST = ["backtest", "--reviewers", "gemini,claude"];

const isMatching = ({ system }) => system.startsWith("You score");
const reply = (...findings) =>
  JSON.stringify({
    findings: findings.map(([severity, file, title]) => ({ severity, file, line: 1, title })),
  });

const REVIEWS = {
  "gemini src/tax.ts": reply(["P2", "src/tax.ts", "Division by zero"]),
  "claude src/tax.ts": reply(["P0", "src/tax.ts", "Division by zero"]),
  "claude src/sale.ts": reply(["P1", "src/sale.ts", "Something else"]),
  "gemini src/cart.ts": reply(["P1", "src/cart.ts", "The cart is shared"]),
};

function script(request) {
  if (isMatching(request)) {
    return JSON.stringify({
      matches: request.user.includes("Division") ? [1] : [],
      why: "Scripted.",
    });
  }
  return REVIEWS[`${seatOf(request)} ${/^=== (\S+)/m.exec(request.user)?.[1]}`] ?? CLEAN;
}

test("each seat and the panel are scored, with the cases behind each number", async () => {
  model.play(script);
  const { seats, panel, exitCode } = await gate(repo, [...BACKTEST, "--yes"]);
  expect(exitCode).toBe(0);
  expect(seats).toMatchObject([
    { name: "gemini", caught: [ids.tax], caughtSevere: [], ordinarySevere: [ids.cart] },
    { name: "claude", caught: [ids.tax], caughtSevere: [ids.tax], ordinarySevere: [] },
  ]);
  expect(panel).toMatchObject({
    caught: [ids.tax],
    bugsBlocked: [ids.tax],
    ordinarySevere: [ids.cart],
    ordinaryBlocked: [],
  });
  expect(panel.cost.usd).toBeGreaterThan(seats[0].cost.usd);
  expect(panel.cost.usd).toBeCloseTo(seats[0].cost.usd + seats[1].cost.usd);

  const { text } = await run(repo, BACKTEST);
  expect(text).toMatch(
    /^Bugs caught\n {2}BLOCK \w+ Add tax\n +fixed by \w+ fix: a zero rate\n +P0 Division by zero/,
  );
  expect(text).toMatch(/^panel +1 of 2 +1 of 2 +1 of 2 +1 of 2 +0 of 2 +\$0\.\d+ +\d+ s$/m);
  expect(repo.git("status", "--porcelain", "--ignored")).toBe("");
});

test("reviewers see nothing of the future, and the judge no seat or severity", async () => {
  const toolCalls = [
    { name: "grep", input: { pattern: "." } },
    { name: "find", input: { pattern: "*" } },
  ];
  model.play((request) =>
    isMatching(request) ? script(request) : steps({ toolCalls }, script)(request),
  );
  await gate(repo, ["backtest", "--yes"]);

  const reviews = model.requests.filter((request) => !isMatching(request));
  expect(reviews.some(({ toolResults }) => toolResults[0]?.includes("price / rate"))).toBe(true);
  expect(reviews.map(({ raw }) => raw).join()).not.toMatch(/FUTURE|a zero rate|floor\.ts/);
  const matching = model.requests
    .filter(isMatching)
    .map(({ user }) => user)
    .join();
  expect(matching).toContain("FUTURE(price, rate)");
  expect(matching).not.toMatch(/P[0-3]|claude|gemini/);
});

test("nothing is spent without a yes", async () => {
  const unasked = await run(repo, BACKTEST);
  expect(unasked.text).toMatch(/2 bugs and 2 ordinary commits\. Estimate: \$0\.\d+.*--yes/);
  expect(unasked.exitCode).toBe(1);
  expect((await run(repo, [...BACKTEST, "--yes", "--max-cost", "0.0001"])).text).toContain(
    "no model was asked",
  );

  const answering = (value) => ({ cwd: repo.root, ui: { select: async () => value } });
  await runCommand(plugin, BACKTEST, answering(false));
  expect(model.requests).toEqual([]);
  await runCommand(plugin, BACKTEST, answering(true));
  expect(model.requests).toHaveLength(8);
});

test("a case that fails counts in no figure, and a second run asks only for what is left", async () => {
  model.play((request) =>
    seatOf(request) === "gemini" && request.user.includes("=== src/cart.ts")
      ? httpError(401)
      : script(request),
  );
  const first = await run(repo, [...BACKTEST, "--yes"]);
  expect(first.exitCode).toBe(3);
  expect(first.text).toMatch(/Not counted\n {2}\w+ Add a cart\n +gemini failed/);
  expect(first.text).toContain("Backtest of 2 bugs and 1 ordinary commit.");
  expect(first.notes.at(-1)).toContain("4 of 4 cases done");

  model.play(script);
  const second = await run(repo, [...BACKTEST, "--yes"]);
  expect(second.notes[0]).toContain("3 are done already");
  expect(second.exitCode).toBe(0);
  expect(model.requests).toHaveLength(1);
});

test("a seat without a key is refused before any work", async () => {
  setEnv({ GEMINI_API_KEY: undefined });
  const { text, exitCode } = await run(repo, [...BACKTEST, "--yes"]);
  expect(text).toContain("GEMINI_API_KEY");
  expect(exitCode).toBe(3);
  expect(model.requests).toEqual([]);
});
