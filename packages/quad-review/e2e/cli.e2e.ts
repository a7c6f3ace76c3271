import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { SYSTEM_PATH } from "@pugi/testkit/environment";
import { harnessEnvironment } from "@pugi/testkit/model/homes";
import { steps } from "@pugi/testkit/model/script";
import { WORKSPACE } from "@pugi/testkit/pack";
import { createRepository, writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { systemProgram } from "@pugi/testkit/system-programs";
import { openTerminal } from "@pugi/testkit/terminal";
import { execa } from "execa";
import { expect, test } from "vitest";
import { bySeat, CLEAN, finding, httpError } from "../test/replies.ts";
import { undoneFix } from "../test/undone-fix.ts";
import { BIN, cli, environment, model, report } from "./cli.ts";

function edited() {
  const repo = createRepository({ "a.ts": "one\ntwo\n" });
  repo.write({ "a.ts": "one\nthree\n" });
  return repo;
}

function documented(language, heading) {
  const page = readFileSync(join(WORKSPACE, "docs/ci.md"), "utf8");
  return page.split(`## ${heading}\n`)[1].split(`\`\`\`${language}\n`)[1].split("```")[0];
}

test.each([
  ["PASS", 0, {}],
  ["WARN", 0, { gemini: finding("P1") }],
  ["BLOCK", 1, { ensemble: finding("P0") }],
  ["INCOMPLETE", 3, { claude: httpError(401) }],
])("%s exits %i", async (verdict, exitCode, replies) => {
  model.play(bySeat(replies));
  expect(await report(edited())).toMatchObject({ verdict, exitCode, stderr: "" });
});

test("both tiers of override", async () => {
  model.play(bySeat({ claude: finding("P0") }));
  expect(await report(edited(), ["--break-glass"])).toMatchObject({
    overridden: true,
    exitCode: 0,
  });

  const { repo } = undoneFix();
  model.play(bySeat({ lens: finding("REGRESSED", { file: "mean.js", cites: "PR#123" }) }));
  expect((await cli(repo, ["--break-glass"])).exitCode).toBe(1);
  expect((await cli(repo, ["--break-glass", "--confirm-regressed-override"])).exitCode).toBe(0);
});

test("runs at the same time each leave their journal entry and their log", async () => {
  const repo = edited();
  model.play(bySeat({ claude: finding("P0") }));
  await Promise.all([1, 2, 3, 4].map(() => cli(repo, ["--break-glass"])));
  expect(await report(repo, ["log"])).toMatchObject({
    runs: { length: 4 },
    overrides: { length: 4 },
  });
});

test("a terminal shows each seat's progress, and Ctrl-C is no pass", async () => {
  model.play(bySeat({ gemini: { end: "hang" } }));
  await using terminal = await openTerminal([process.execPath, BIN], {
    cwd: edited().root,
    env: environment(),
  });
  expect(await terminal.waitFor(/✓ claude +answered/)).toMatch(
    /… gemini +asking gemini-pro-latest/,
  );
  await terminal.press("C-c");
  expect(await terminal.exitCode()).toBe(3);
});

test("logged-in agents fill the seats, with no key, and see the checkout only through our tools", async () => {
  const repo = edited();
  const noKeys = { ANTHROPIC_API_KEY: "", GEMINI_API_KEY: "", PUGI_API_KEY: "" };
  const env = { ...(await harnessEnvironment(model.url, ["pi", "claude", "codex"])), ...noKeys };
  const { models } = await report(repo, ["init"], env);
  const programs = Object.values(models).map(([name]) => name.split(":")[0]);
  expect(new Set(programs)).toEqual(new Set(["pi", "claude", "codex"]));

  const lookup = { toolCalls: [{ name: "grep", input: { pattern: "thr.e" } }] };
  model.play(steps(lookup, ({ api }) => (api === "responses" ? finding("P0") : CLEAN)));
  const { verdict, reviewers } = await report(repo, [], env);

  expect([verdict, ...reviewers.map(({ status }) => status)]).toEqual([
    "BLOCK",
    "ok",
    "ok",
    "ok",
    "ok",
  ]);
  for (const { raw, api, tools, step, toolResults } of model.requests) {
    expect(raw).not.toContain(repo.root);
    if (step === 1) expect(toolResults.join()).toContain("a.ts:2: three");
    if (api !== "responses") {
      expect(tools.map((name) => name.split("__").at(-1)).toSorted()).toEqual([
        "find",
        "grep",
        "ls",
        "read",
      ]);
    }
  }
});

test("the documented workflow passes actionlint", async () => {
  const lint = await execa(systemProgram("actionlint"), ["-"], {
    input: documented("yaml", "Set it up on GitHub"),
    reject: false,
  });
  expect(lint).toMatchObject({ stdout: "", exitCode: 0 });
});

test("the documented pre-push hook stops a blocked branch, until the sentinel lifts it", async () => {
  const repo = createRepository({ "a.ts": "one\n" }).clone();
  repo.git("checkout", "--quiet", "-b", "feature");
  repo.commit("Break it", { "a.ts": "one\ntwo\n" });
  repo.git("checkout", "--quiet", "main");
  const bin = scratchFolder();
  writeFileSync(join(bin, "quad-review"), `#!/bin/sh\nexec node "${BIN}" "$@"\n`, { mode: 0o755 });
  writeFileSync(repo.path(".git/hooks/pre-push"), documented("sh", "Before a push"), {
    mode: 0o755,
  });
  const env = environment({ PATH: [bin, SYSTEM_PATH].join(delimiter) });
  const push = (refspec) =>
    execa("git", ["push", "origin", refspec], {
      cwd: repo.root,
      env,
      extendEnv: false,
      reject: false,
    });
  model.play(bySeat({ claude: finding("P0") }));

  expect(await push("feature")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("BLOCK"),
  });
  writeFiles(repo.root, { ".pugi/quad-review-override": "" });
  expect((await push("feature")).exitCode).toBe(0);
  expect(await push(":feature")).toMatchObject({ exitCode: 0, stdout: "" });
});
