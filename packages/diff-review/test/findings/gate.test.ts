import { writeFileSync } from "node:fs";
import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { openBranch } from "../../src/helpers/findings/branch.ts";
import {
  latestFindingsPath,
  readLatestFindings,
  writeLatestFindings,
} from "../../src/helpers/findings/latest.ts";
import { openRepository } from "../../src/helpers/git/repository.ts";
import { numbered, report, run, startSession, view } from "../drive.ts";

const EDITS = { 3: "divide(total, 0)", 30: "password = input" };

function findingAt(line, fields = {}) {
  const row = (sign, at, text = `line ${at}`) => ({ sign, line: at, text });
  return {
    id: `f${line}`,
    severity: "P1",
    title: `Problem on ${line}`,
    detail: "It **fails** for `0`.",
    file: "a.txt",
    line,
    state: "new",
    backing: "2 of 3 models",
    remarks: [],
    code: [row(" ", line - 1), row("-", line), row("+", line, EDITS[line]), row(" ", line + 1)],
    row: 2,
    codeDigest: "digest",
    ...fields,
  };
}

async function gated(findings) {
  const repository = createRepository({ "a.txt": numbered(40) });
  const session = await startSession(repository);
  await session.turn({ "a.txt": numbered(40, EDITS) });
  const branch = await openBranch(await openRepository(repository.root));
  const runGate = (found, fixed = []) =>
    writeLatestFindings(branch, { run: "r", time: "t", verdict: "BLOCK", findings: found, fixed });
  await runGate(findings);
  const states = async () => (await readLatestFindings(branch)).findings.map(({ state }) => state);
  return { repository, session, branch, runGate, states };
}

test("findings stand on their lines, after edits too, and one on no file heads the review", async () => {
  const general = findingAt(0, {
    file: undefined,
    row: undefined,
    code: [],
    title: "No \x1b[31mtests",
  });
  const removed = findingAt(30, { id: "old", row: 1, title: "Was needed" });
  const { repository, session } = await gated([findingAt(3), general, removed]);
  repository.write({ "a.txt": `top\n${numbered(40, EDITS)}` });
  const { ui, close } = await view(repository, { host: session.host, height: 50 });
  expect(ui.text()).toMatch(
    /3 findings[^]*Whole review\n.*P1 from quad-review +open.*\n.*No ␛\[31mtests/,
  );
  expect(ui.text()).toMatch(
    /\+ divide\(total, 0\)\n.*open · line 4.*\n.*Problem on 3\n.*It fails for .?0/,
  );
  expect(ui.text()).toMatch(/- line 30\n.*old line 30.*\n.*Was needed/);
  await close("Q");
});

test("a dismissal needs a reason, reaches the gate, and can be undone", async () => {
  const { repository, session, branch, states } = await gated([
    findingAt(3),
    findingAt(30, { severity: "REGRESSED" }),
  ]);
  const { ui, close } = await view(repository, { host: session.host });
  const answer = async (text, outcome) => {
    ui.type(text);
    ui.press("enter");
    await ui.waitFor(outcome);
  };
  await answer("]tx", "needs a reason");
  await answer("xNever zero", /1 finding[^]*Dismissed +P1 Problem on 3/);
  expect((await readLatestFindings(branch)).findings[0].dismissal.reason).toBe("Never zero");

  await answer("]txOn purpose", "Type yes");
  await answer("y", "Nothing was dismissed");
  expect(await states()).toEqual(["dismissed", "new"]);
  ui.press("u");
  await ui.waitFor("2 findings");
  expect(await states()).toEqual(["new", "new"]);
  await answer("xOn purpose", "Type yes");
  await answer("yes", "1 finding");
  expect(await states()).toEqual(["new", "dismissed"]);
  await close("Q");
});

test("a finding goes to the agent, its answer stands under it, and only the gate calls it fixed", async () => {
  const { repository, session, runGate } = await gated([findingAt(3), findingAt(30)]);
  const { ui, write, command, close } = await view(repository, { host: session.host, height: 50 });
  ui.type("]t");
  await write("c", "Guard it");
  ui.type("]ta");
  command("w");
  await ui.waitFor("2 comments sent");
  const [message] = session.queue;
  expect(message).toMatch(
    /`a\.txt`, line 3[^]*divide[^]*> A finding \(P1 from quad-review\).*Problem on 3[^]*\nGuard it[^]*Please fix this/,
  );

  await session.prompt(message);
  repository.write({ "a.txt": numbered(40, { ...EDITS, 3: "guarded()" }) });
  await session.reply({ id: /### (\w+)/.exec(message)[1], text: "It is **fixed**." });
  expect(await ui.waitFor(/^(?=[^]*\+ guarded)[^]*It is fixed\./)).toContain("2 findings");
  await runGate([findingAt(30)], [{ ...findingAt(3), why: "The code is gone." }]);
  await ui.waitFor(/1 finding[^]*P1 from quad-review +fixed[^]*It is fixed\./);
  await close("Q");
  expect((await report(repository)).findings.map(({ state }) => state).toSorted()).toEqual([
    "fixed",
    "open",
  ]);
});

test("an agent that resolves the thread does not hide an open finding", async () => {
  const { repository, session } = await gated([findingAt(3)]);
  await (await view(repository, { host: session.host })).close("]", "t", "a", "Z", "Z");
  await session.prompt(session.queue[0]);
  const [{ thread }] = (await report(repository)).findings;
  expect((await run(repository, ["resolve", thread])).exitCode).toBe(0);
  const { ui, close } = await view(repository);
  expect(ui.text()).toMatch(/1 finding[^]*Problem on 3/);
  await close("Q");
});

test("a damaged file of findings is named, and the diff is still shown", async () => {
  const { repository, branch } = await gated([]);
  writeFileSync(latestFindingsPath(branch), "{");
  const { ui, close } = await view(repository);
  expect(ui.text()).toMatch(/divide[^]*The gate's findings are not shown/);
  await close("Q");
});
