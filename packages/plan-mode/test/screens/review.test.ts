import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { waitUntil } from "@pugi/testkit/wait";
import { UserError } from "@pugi/toolkit/errors";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { readActivePlan } from "../../src/helpers/plans/active-plan.ts";
import { type Model, PLANS, REVISED, setUp, TWO_PLANNERS, UNTIDY } from "../setting.ts";

const planner: Model = ({ setup, prompt }) => {
  if (prompt.includes("Revise your plan")) return REVISED;
  return setup.model === "one" ? UNTIDY : PLANS.two;
};

const FROM_A_SHELL = { session: undefined, resident: undefined };

async function openBoard(model = planner, width = 80, height = 24) {
  const setting = setUp({ kind: "chat", screens: true, model });
  const { ui, run } = setting;
  await run([...TWO_PLANNERS, "--print", "Limit the rate"]);
  ui.resize(width, height);
  const running = run([]);
  await ui.waitFor("ready");

  function goTo(text: string) {
    ui.type(`/${text}`);
    ui.press("enter", "escape");
  }
  function comment(on: string, text: string) {
    goTo(on);
    ui.type(`c${text}`);
    ui.press("enter");
  }
  async function send(label: string) {
    ui.type(":w");
    ui.press("enter");
    await ui.choose(label);
  }
  return { ...setting, running, goTo, comment, send };
}

test("at 80 by 24 one plan has the width, and begins with the plan", async () => {
  const { ui, goTo } = await openBoard();
  expect(ui.text()).not.toContain("Side by side");
  expect(ui.text()).toMatch(/more\n› Plan: limit the rate\n {2}1. Goal\n {2}Each client .{55,}\n/);
  expect(ui.text()).toContain("│ The limit is for each process.");
  goTo("Option │");
  expect(ui.text()).toMatch(/rate +│ none +│ how many/);
  ui.press("G");
  expect(ui.text()).toMatch(/☐ npm test\n.*☑ mypyc[^]*Remarks\n.*I have read the router/);
});

test("where two plans fit, each section starts on one row in both", async () => {
  const { ui, comment } = await openBoard(planner, 200, 60);
  comment("Retry-After", "In seconds?");
  for (const section of ["Goal", "[Ss]teps", "Files", "Risks", "How to verify", "Open questions"]) {
    expect(ui.text()).toMatch(new RegExp(`${section} +│ +${section}$`, "m"));
  }
  expect(ui.text()).toMatch(/Both +2 +src\/app.ts +src\/routes.ts/);

  ui.resize(80, 24);
  expect(ui.text()).toContain("A  demo:one");
});

test("a search goes through both plans and across the ends of rows", async () => {
  const { ui, seen } = await openBoard(planner, 110, 24);
  ui.type("/mypyc");
  ui.press("enter");
  expect(ui.text()).toMatch(/› ☑ mypyc[^]*Match 1 of 1/);
  expect(ui.rows().join()).toContain("\x1b[7mmypyc\x1b[27m");

  ui.type("/use a sliding");
  ui.press("enter");
  expect(ui.text()).toMatch(/│ › Use a sliding window/);
  ui.type("/finds its bucket empty is refused with a 429 before its body is read");
  ui.press("enter");
  expect(ui.text()).toContain("Match 1 of 1");
  ui.type("/MYPYC(");
  ui.press("enter");
  expect(ui.text()).toContain("Nothing in this view matches.");
  expect(seen.sent).toEqual([]);
});

test("comments go to the planner together, and its revision shows changes and replies", async () => {
  const { ui, seen, goTo, comment, send } = await openBoard();
  goTo("Key it");
  ui.type("vjcUse the API key.");
  ui.press("ctrl+j");
  ui.type("Proxies hide the address.");
  ui.press("escape");
  comment("Document the", "Not needed.");
  expect(ui.text()).toMatch(
    /Retry-After.\n {2}┃ Comment \(draft\): Use the API key.\n {2}┃ Proxies/,
  );
  await send("Send 2 comments to planner A");

  const screen = await ui.waitFor("version 2 of 2 · changes since A1");
  expect(seen.asked).toHaveLength(3);
  expect(seen.asked[2].prompt).toMatch(
    /Comment 1[^]*> +- Key it by.*\n> +- Send `Retry-After`[^]*API key.\nProxies[^]*Comment 2[^]*Not needed/,
  );
  expect(screen).toMatch(
    /On A1: Key it by the client.s address. Send Retry-After[^]*You: Use the API key[^]*A2: It now uses the key\./,
  );
  expect(screen).toMatch(/You: Not needed.\n.*A2: Dropped./);
  expect(seen.posts.at(-1)).toMatch(
    /Changes since A1[^]*\n- +- Key it.*address.\n\+ +- Key it.*key/,
  );

  ui.press("n", "n");
  expect(ui.text()).toMatch(/›- +• Key it by the client's address.\n \+ +• Key it .* API key./);
  expect(ui.text()).toContain(" -3. Document the option.");
  ui.press("D");
  expect(ui.text()).not.toContain("address");
  ui.press("[");
  goTo("Document the");
  expect(ui.text()).toMatch(/Document the option.\n.*You: Not needed.\n.*A2: Dropped./);
});

test("a comment can follow up a reply, or be on a line that was removed", async () => {
  const { ui, tool, comment, send } = await openBoard();
  comment("Key it", "Use the API key.");
  await send("Send 1 comment to planner A");
  await ui.waitFor("changes since A1");
  ui.type("cWhich key?");
  ui.press("enter");
  comment("Document the", "Bring it back.");
  expect(ui.text()).toContain("Bring it back.");
  expect(await tool("plan_read", { plan: "A" })).toMatch(
    /> +- Key it.*\n\n.*Which key[^]*> 3. Document the option.\n\n.*Bring it back/,
  );
});

test("a new comment is in view, also below the last row", async () => {
  const { ui } = await openBoard();
  ui.type("GcA long comment. ".padEnd(400, "On and on. ") + "The end.");
  ui.press("enter");
  expect(ui.text()).toContain("end.");
});

test("comments on both plans go to M, whose next version answers them", async () => {
  const { ui, run, running, seen, tool, comment, send } = await openBoard();
  comment("Send Retry", "Keep this.");
  ui.press("tab");
  comment("sliding", "Too costly.");
  await send("Send 2 comments to your agent");
  await running;
  expect(seen.sent).toMatchObject([
    { text: expect.stringMatching(/On plan A[^]*Keep this[^]*On plan B[^]*Too costly/) },
  ]);

  const replies = "\n**Replies**\n\n- **Comment 2:** Agreed.\n";
  await tool("plan_save", { markdown: PLANS.one + replies });
  expect(seen.status).toBe("Plan: A ready, B ready, M ready · edits held · /plan opens");
  void run([]);
  expect(await ui.waitFor("M  your agent")).toMatch(/Too costly.\n.*M: Agreed./);
  expect(await tool("plan_read", { plan: "A" })).toMatch(/comments on it[^]*Keep this/);
  expect(await tool("plan_read", { plan: "M" })).not.toContain("**Replies**");
});

test("a first plan M is compared with the plan that it builds on", async () => {
  const { ui, run, running, tool, comment, send } = await openBoard();
  ui.press("tab");
  comment("sliding", "Too costly.");
  await send("Send 1 comment to your agent");
  await running;
  await tool("plan_save", { markdown: REVISED });
  expect((await run(["show", "M"])).text).toContain("## Changes since A");
});

test("a comment that is edited while M works on it stays a draft", async () => {
  const { ui, run, running, tool, comment, send } = await openBoard();
  comment("one proxy", "Say how");
  await send("Send 1 comment to your agent");
  await running;
  void run([]);
  await ui.waitFor("ready");
  ui.type("ni, and test it");
  ui.press("enter");
  await tool("plan_save", { markdown: REVISED });
  expect(await tool("plan_read", { plan: "M" })).not.toContain("Say how");
  expect(ui.text()).toContain("Comment (draft): Say how, and test it");
});

test("the agent hears of a comment that got only a reply", async () => {
  const { ui, run, seen, comment, send } = await openBoard((asked) =>
    asked.prompt.includes("Revise") ? "Agreed." : planner(asked),
  );
  comment("Queue or refuse", "Queue.");
  await send("Send 1 comment to planner A");
  await ui.waitFor("A2: Agreed.");
  await run(["implement", "--context", "keep", "A"]);
  expect(seen.sent[0].text).toMatch(/token bucket[^]*Answer:\*\* Queue.[^]*Agreed/);
});

test("Ctrl-C on a plan that is being implemented only closes the board", async () => {
  const { ui, run, running, repository } = await openBoard();
  await run(["implement", "--context", "keep", "A"]);
  ui.press("ctrl+c");
  await running;
  expect(await readActivePlan(repository.root)).toMatchObject({ name: "A" });
});

test("a comment stays on its version when another process has saved one meanwhile", async () => {
  const { ui, run, repository, comment, tool } = await openBoard();
  await tool("plan_save", { markdown: PLANS.one });
  repository.write({ "m.md": PLANS.two });
  await run(["save", "m.md"], FROM_A_SHELL);
  useEditor("fs.writeFileSync(path, 'Mine.\\n\\n' + text)");
  ui.press("tab", "tab", "E");
  await ui.waitFor("Saved your edit as plan M3.");
  comment("Mine", "Why?");
  await tool("plan_read", {});
  expect((await run(["show", "M"], FROM_A_SHELL)).text).toMatch(/> Mine.\n\n.*Why/);
});

test("a draft can be edited, deleted and brought back, and outlives its process", async () => {
  const { ui, run, running, comment } = await openBoard();
  comment("one proxy", "Say how");
  ui.press("j", "i");
  ui.type(" to fix it.");
  ui.press("enter");
  expect(ui.text()).toContain("› ┃ Comment (draft): Say how to fix it.");
  ui.type("dd");
  expect(ui.text()).not.toContain("Say how");
  ui.type("u");
  ui.type("gcHalf a thou");

  await waitUntil(
    async () =>
      /Say how to fix it[^]*Half a thou/.test((await run(["show", "A"], FROM_A_SHELL)).text),
    () => "the drafts on disk",
  );
  ui.type("ght");
  ui.press("ctrl+c");
  await running;
  expect((await run(["show", "A"], FROM_A_SHELL)).text).toContain("Half a thought");
});

test("a revision that fails keeps the plan, and the comments are drafts again", async () => {
  const { ui, comment, send } = await openBoard((asked) => {
    if (asked.prompt.includes("Revise")) throw new UserError("It is down.", "");
    return planner(asked);
  });
  comment("token bucket", "Why?");
  await send("Send 1 comment to planner A");
  ui.press("g");
  expect(await ui.waitFor("It is down.")).toMatch(/token bucket[^]*Comment \(draft\): Why\?/);
});

test("an answer and a note go to the agent, and the plan is recorded", async () => {
  const { ui, running, seen, repository, goTo } = await openBoard();
  goTo("Queue or refuse");
  expect(ui.text()).toContain("c answer");
  ui.type("cQueue.");
  ui.press("enter", "i");
  await ui.choose("Implement A with a note");
  ui.type("Skip the docs");
  ui.press("enter");
  for (const label of ["one", "Keep"]) await ui.choose(label);
  await running;

  const told = /> 1\. Queue or refuse.*\n\n\*\*Answer:\*\* Queue.[^]*Skip the docs\n$/;
  expect(seen.sent).toMatchObject([{ text: expect.stringMatching(told) }]);
  const active = await readActivePlan(repository.root);
  expect(active).toMatchObject({ name: "A", markdown: expect.stringMatching(told) });
  expect(active?.files).toHaveLength(4);
});

function useEditor(script: string) {
  const folder = scratchFolder("editor");
  writeFiles(folder, {
    "edit.cjs": `const fs = require("fs"), path = process.argv.at(-1);
      const text = fs.readFileSync(path, "utf8");
      ${script}`,
  });
  vi.stubEnv("VISUAL", `node "${join(folder, "edit.cjs")}"`);
}

test("an edit in $EDITOR is a new version, which drafts follow and the planner is told of", async () => {
  useEditor(`const edited = text.replace("## 1. Goal", "Mine.\\n\\n## 1. Goal");
    fs.writeFileSync(path, "\\uFEFF" + edited.replaceAll("\\n", "\\r\\n"));`);
  const { ui, seen, tool, comment } = await openBoard();
  comment("each process", "Fine.");
  ui.press("E");
  const screen = await ui.waitFor("Saved your edit as plan A2.");
  expect(screen).toMatch(/your edit · changes since A1[^]*\+Mine.[^]*out of scope.\n.*Fine./);
  expect(screen.match(/^.[+-]/gm)).toHaveLength(1);

  await tool("plan_ask", { planner: "A", question: "Is it sound?" });
  expect(seen.asked[2].prompt).toContain("Mine.");
});

test.each([
  ["", "Nothing changed."],
  ["fs.writeFileSync(path, ' ')", "The plan is empty."],
  ["process.exit(1)", "ended with code 1"],
])("an editor that does %j makes no version", async (script, message) => {
  useEditor(script);
  const { ui } = await openBoard();
  ui.press("E");
  expect(await ui.waitFor(message)).not.toContain("version");
});

test("text from an editor that failed is kept", async () => {
  useEditor("fs.writeFileSync(path, text + 'Mine.'); process.exit(1)");
  const { ui } = await openBoard(planner, 300, 24);
  ui.press("E");
  const path = /text is in\s(\S+)\./.exec(await ui.waitFor("Your text is in"))?.[1];
  expect(existsSync(path) && readFileSync(path, "utf8")).toContain("Mine.");
});

test("no keys without Enter start work or write a file, at any size", async () => {
  const { ui, seen, repository } = await openBoard();
  const letters = "mypcirae/:wvdjknN[]{}DGghlu? ".split("");
  const keys = fc.constantFrom(...letters, "tab", "pageDown", "backspace");
  const size = fc.tuple(fc.integer({ min: 1, max: 130 }), fc.integer({ min: 1, max: 40 }));
  await fc.assert(
    fc.property(fc.array(keys, { minLength: 5 }), size, (pressed, [width, height]) => {
      ui.resize(width, height);
      ui.press(...pressed);
      ui.resize(80, 24);
      while (!ui.text().includes("? more")) ui.press("escape");
    }),
    { seed: 6, numRuns: 100 },
  );
  ui.press("enter", "enter");
  expect([seen.asked.length, seen.sent]).toEqual([2, []]);
  expect(repository.git("status", "--porcelain")).toBe("");
});
