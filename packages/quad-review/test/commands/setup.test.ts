import { runCommand } from "@pugi/testkit/command";
import { scratchFolder } from "@pugi/testkit/scratch";
import { pathWithGitAlone } from "@pugi/testkit/system-programs";
import { beforeEach, expect, test } from "vitest";
import { plugin } from "../../src/plugin.ts";
import { proposeSeats, sharedModels } from "../../src/review/propose.ts";
import { ENSEMBLE_IDS } from "../../src/review/seats.ts";
import { CLEAN, httpError } from "../replies.ts";
import { gate, model, run, setEnv } from "../scene.ts";

const here = { root: scratchFolder() };

beforeEach(() => {
  setEnv({ PATH: pathWithGitAlone() });
});

test("doctor --live asks each model once, every time, and says what to change", async () => {
  model.play(({ api }) => (api === "gemini" ? httpError(401, "Bad key") : "Hello!"));
  await run(here, ["doctor", "--live"]);
  const { text, exitCode } = await run(here, ["doctor", "--live"]);

  expect([exitCode, model.requests.length]).toEqual([3, 2 * 5]);
  expect(Math.max(...model.requests.map(({ raw }) => raw.length))).toBeLessThan(500);
  expect(text).toContain("✓ claude   anthropic:claude-sonnet-5-6 answered at");
  expect(text).toMatch(/✗ gemini .*HTTP 401.*\n +Check GEMINI_API_KEY/);
});

test("init offers the live check, and calls no model unless it is accepted", async () => {
  expect((await run(here, ["init"])).text).toContain("doctor --live");
  expect(model.requests).toEqual([]);

  const ui = { select: async (_, choices) => choices[0].value };
  const { text } = await runCommand(plugin, ["init"], { cwd: here.root, ui });
  expect([text, model.requests.length]).toEqual([expect.stringContaining("answered at"), 6]);
});

test("with one key, init gives the three voting seats different models", async () => {
  setEnv({ GEMINI_API_KEY: "", PUGI_API_KEY: "" });
  const { models, notes } = await gate(here, ["init"]);
  expect(new Set([models.ensemble, models.gemini, models.claude].flat()).size).toBe(3);
  expect(notes).toEqual([expect.stringMatching(/claude and lens share .* pays for it 2 times/)]);
});

test("init seats only what a gateway lists, and says when one model is paid for again", async () => {
  setEnv({ GEMINI_API_KEY: "", ANTHROPIC_API_KEY: "" });
  model.play(() => CLEAN, [{ id: "nomic-embed-text" }, { id: "local" }]);
  const { models, notes } = await gate(here, ["init"]);
  expect(new Set(Object.values(models).flat())).toEqual(new Set(["gateway:local"]));
  expect(notes).toEqual([expect.stringMatching(/4 times.*"reviewers": \["claude","lens"\]/)]);
});

test("with only the ensemble's models, none of them gets two votes", () => {
  const models = ENSEMBLE_IDS.map((id) => `gateway:${id}`);
  const { ensemble, gemini, claude } = proposeSeats(models);
  expect([...ensemble, ...gemini, ...claude].toSorted()).toEqual(models.toSorted());
});

test("one model under several names is one model", () => {
  const names = ["anthropic:claude-opus-5-6", "claude:opus[1m]", "pi:anthropic/claude-opus-5-6"];
  const seats = proposeSeats([...names, "claude:sonnet", "claude:haiku"]);
  expect(sharedModels(seats)).toEqual([{ model: names[0], seats: ["claude", "lens"] }]);
});
