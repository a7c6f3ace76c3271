import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { pathWithGitAlone } from "@pugi/testkit/system-programs";
import { pugiHome } from "@pugi/toolkit/storage/home";
import { expect, test } from "vitest";
import { proposeSeats } from "../../src/review/propose.ts";
import { bySeat, finding } from "../replies.ts";
import { editedRepository, gate, model, run, setEnv } from "../scene.ts";

test("doctor shows where each seat goes and what is missing, and calls no model", async () => {
  setEnv({ GEMINI_API_KEY: "" });
  const { text, exitCode } = await run({ root: scratchFolder() }, ["doctor"]);
  expect(text).toContain(`✓ claude   anthropic:claude-sonnet-5-6 at ${model.url}/v1`);
  expect(text).toContain("✗ gemini   google:gemini-pro-latest cannot be asked: set GEMINI_API_KEY");
  expect(text).not.toContain("dummy");
  expect([exitCode, model.requests]).toEqual([3, []]);
});

test("--dry-run estimates what a run then sends", async () => {
  const repo = editedRepository();
  const { requests, tokens } = await gate(repo, ["--dry-run"]);
  expect(requests.map(({ destination }) => destination)).toContain(`${model.url}/v1beta`);
  expect(model.requests).toEqual([]);

  await gate(repo);
  const bytes = model.requests.reduce(
    (sum, { system, user }) => sum + system.length + user.length,
    0,
  );
  expect(bytes / tokens).toBeCloseTo(3.5, 0);
});

test("log lists runs and overrides, past a damaged run", async () => {
  const repo = editedRepository();
  model.play(bySeat({ claude: finding("P0") }));
  const { id } = await gate(repo, ["--break-glass", "--reason", "hotfix"]);
  repo.write({ ".pugi/quad-review-log/0.run.json": "{" });

  const { text, notes } = await run(repo, ["log"]);

  expect(text).toMatch(
    new RegExp(`${id}  BLOCK \\(overridden\\)[^]*${id}  BLOCK lifted by .*: hotfix`),
  );
  expect(notes).toEqual([expect.stringContaining("0.run.json is damaged")]);
});

test("log names the lines of the journal that it cannot read, and lists the others", async () => {
  const repo = editedRepository();
  const file = ".pugi/quad-review-overrides.jsonl";
  model.play(bySeat({ claude: finding("P0") }));
  await gate(repo, ["--break-glass", "--reason", "hotfix"]);
  const entry = repo.read(file);

  repo.write({ [file]: `x${entry}{"version":1}\n${entry}` });
  const { text, notes } = await run(repo, ["log"]);
  expect(text).toContain(`hotfix\n  2 lines of ${file} could not be read`);
  expect(notes).toEqual([expect.stringMatching(/^Line 1 of/), expect.stringMatching(/^Line 2 of/)]);

  repo.write({ [file]: Buffer.from(entry, "utf16le") });
  expect((await run(repo, ["log"])).text).not.toContain("No overrides");
});

test("replay derives the verdict from the saved replies, not from the saved verdict", async () => {
  const repo = editedRepository();
  model.play(bySeat({ claude: finding("P0") }));
  const original = await gate(repo);
  repo.write({ "a.ts": null });
  model.play(bySeat({}));
  expect(await gate(repo, ["replay", original.id])).toEqual({
    ...original,
    notes: [expect.stringContaining("is the same")],
  });

  const file = `.pugi/quad-review-log/${original.id}.run.json`;
  repo.write({ [file]: repo.read(file).replace("P0", "P1") });
  expect((await gate(repo, ["replay", original.id.slice(-6)])).verdict).toBe("WARN");
  expect(model.requests).toEqual([]);
});

test("replay refuses an unknown id and a newer format", async () => {
  const repo = editedRepository();
  repo.write({ ".pugi/quad-review-log/new.run.json": '{"version":3}' });
  expect((await run(repo, ["replay", "../x"])).exitCode).toBe(2);
  expect((await run(repo, ["replay", "new"])).text).toContain("format version 3");
});

test("what format version 1 stored still opens", async () => {
  const repo = editedRepository();
  cpSync(join(import.meta.dirname, "../fixtures/stored-v1"), repo.path(".pugi"), {
    recursive: true,
  });

  const { runs, overrides } = await gate(repo, ["log"]);

  expect(overrides).toMatchObject([{ via: "sentinel", tier: "regressed", run: runs[0].id }]);
  expect(await gate(repo, ["replay", runs[0].id])).toMatchObject({
    verdict: "BLOCK",
    rule: 1,
    overridden: true,
    history: [{ pr: 123 }],
  });
  repo.write({ ".pugi/quad-review-override": "" });
  model.play(bySeat({ claude: finding("P0") }));
  expect((await gate(repo)).overridden).toBe(true);
});

test("init writes seats for the keys that it finds, and keeps the rest of the file", async () => {
  const here = { root: scratchFolder() };
  setEnv({ PATH: pathWithGitAlone(), PUGI_API_KEY: "" });
  writeFiles(pugiHome(), { "quad-review.json": '{\n  // mine\n  "maxDiffBytes": 9000\n}\n' });

  expect(await gate(here, ["init"])).toMatchObject({
    written: true,
    found: ["anthropic key", "google key"],
  });
  expect(readFileSync(pugiHome("quad-review.json"), "utf8")).toMatch(
    /\/\/ mine[^]*9000[^]*"models"/,
  );
  expect((await gate(here, ["doctor"])).ready).toBe(true);
  expect((await gate(here, ["init"])).written).toBe(false);
  expect((await gate(here, ["init", "--yes"])).written).toBe(true);
});

test("proposed seats are as different as possible", () => {
  const models = [
    "pi:google/gemini-pro",
    "claude:opus",
    "claude:sonnet",
    "codex:gpt-6",
    "codex:gpt-5",
  ];
  expect(proposeSeats(models)).toEqual({
    ensemble: ["codex:gpt-6"],
    gemini: ["pi:google/gemini-pro"],
    claude: ["claude:opus"],
    lens: ["claude:sonnet"],
  });
});

test("--dry-run refuses a format that it cannot print", async () => {
  expect((await run(editedRepository(), ["--dry-run", "--format", "sarif"])).exitCode).toBe(2);
});
