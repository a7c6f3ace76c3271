import { runCommand } from "@pugi/testkit/command";
import { expect, test } from "vitest";
import { plugin } from "../../src/plugin.ts";
import { bySeat, CLEAN, finding, httpError } from "../replies.ts";
import { editedRepository, gate, model, setEnv } from "../scene.ts";

const only = (seat) => ["--reviewers", seat];

test.each([
  ["claude", { text: CLEAN, finish: "max_tokens" }],
  ["claude", { text: CLEAN, finish: "pause_turn" }],
  ["claude", { text: CLEAN, finish: "refusal" }],
  ["claude", { text: CLEAN, end: "cut" }],
  ["claude", { text: CLEAN, end: "error" }],
  ["claude", { reasoning: "Let me think." }],
  ["claude", { status: 200, body: "<html>Sign in</html>" }],
  ["claude", "Looks good to me!"],
  ["claude", ({ user }) => `${user}\n${CLEAN}`],
  ["gemini", { text: CLEAN, finish: "MAX_TOKENS" }],
  ["gemini", { text: CLEAN, finish: "RECITATION" }],
  ["gemini", { text: CLEAN, end: "cut" }],
  ["ensemble", { text: CLEAN, finish: "length" }],
  ["ensemble", { text: CLEAN, finish: "content_filter" }],
  ["ensemble", { text: CLEAN, end: "cut" }],
])("%s answering %j gets one retry and then fails", async (seat, reply) => {
  model.play(bySeat({ [seat]: reply }));
  const report = await gate(editedRepository(), only(seat));
  expect(report).toMatchObject({
    verdict: "INCOMPLETE",
    reviewers: [{ status: "failed", unread: ["a.ts"] }],
  });
  expect(model.requests).toHaveLength(seat === "ensemble" ? 6 : 2);
});

test("a reply that runs on is given up, and only its start is logged", async () => {
  model.play(() => "again ".repeat(100_000));
  const repo = editedRepository();
  const { id, reviewers } = await gate(repo, only("claude"));
  expect(reviewers).toMatchObject([{ problem: expect.stringContaining("far too long") }]);
  expect(repo.read(`.pugi/quad-review-log/${id}.run.json`).length).toBeLessThan(50_000);
});

test("a good second reply counts, and the first is saved as it came", async () => {
  model.play(() => (model.requests.length === 1 ? "findings: a.ts is off" : finding("P0")));
  const repo = editedRepository();
  const report = await gate(repo, only("claude"));
  expect(report.verdict).toBe("BLOCK");
  expect(repo.read(`.pugi/quad-review-log/${report.id}.run.json`)).toContain(
    "findings: a.ts is off",
  );
});

test("a server error is retried twice, and is then INCOMPLETE", async () => {
  model.play(() => httpError(500));
  expect(await gate(editedRepository())).toMatchObject({ verdict: "INCOMPLETE", exitCode: 3 });
  expect(model.requests).toHaveLength(6 * 3);
});

test("a retired model is named, and the key in the error is not", async () => {
  model.play(
    bySeat({
      gemini: {
        status: 404,
        body: { error: { code: 404, status: "NOT_FOUND", message: "no model for gemini-dummy" } },
      },
    }),
  );
  const { reviewers } = await gate(editedRepository(), only("gemini"));
  expect(reviewers).toMatchObject([
    { model: "google:gemini-pro-latest", problem: "HTTP 404 (no model for [REDACTED])" },
  ]);
});

test("a redirect is not followed", async () => {
  model.play(() => ({ status: 307, headers: { location: `${model.url}/v1/messages?moved` } }));
  const { verdict } = await gate(editedRepository(), only("claude"), { timeoutSeconds: 1.5 });
  expect(verdict).toBe("INCOMPLETE");
  expect(model.requests.filter(({ url }) => url.includes("moved"))).toEqual([]);
});

test("a model that hangs meets the deadline", async () => {
  model.play(() => ({ end: "hang" }));
  const report = await gate(editedRepository(), only("claude"), { timeoutSeconds: 0.2 });
  expect(report.reviewers[0].problem).toContain("no answer within 0.2 s");
});

test("cancelling ends the requests and is never a pass", async () => {
  const cancel = new AbortController();
  model.play(() => {
    cancel.abort();
    return { end: "hang" };
  });
  const result = await runCommand(plugin, [], {
    cwd: editedRepository().root,
    signal: cancel.signal,
  });
  expect(result).toMatchObject({ exitCode: 3, text: "quad-review: Cancelled." });
  await Promise.all(model.requests.map((request) => request.closed));
});

test("the ensemble needs two of its three, and names the silent one", async () => {
  model.play((request) => (request.model.includes("kimi") ? httpError(401) : CLEAN));
  const {
    reviewers: [seat],
    notes,
  } = await gate(editedRepository(), only("ensemble"));
  expect(notes).toEqual([expect.stringContaining("Check PUGI_API_KEY")]);
  expect(seat).toMatchObject({
    status: "ok",
    problem: expect.stringMatching(/^gateway:moonshotai\S+ was silent/),
  });

  model.play((request) => (request.model.includes("qwen") ? CLEAN : httpError(401)));
  expect((await gate(editedRepository(), [...only("ensemble"), "--fresh"])).verdict).toBe(
    "INCOMPLETE",
  );
});

test("one key can fill every seat, and the lens follows the claude seat", async () => {
  setEnv({ OPENROUTER_API_KEY: "router-dummy", OPENROUTER_BASE_URL: model.url });
  const moves = ["ensemble=openrouter:a:free", "gemini=openrouter:b", "claude=openrouter:b"];
  const report = await gate(
    editedRepository(),
    moves.flatMap((move) => ["--model", move]),
  );

  expect(model.requests.map((request) => `${request.key} ${request.model}`).toSorted()).toEqual([
    "router-dummy a:free",
    ...Array(3).fill("router-dummy b"),
  ]);
  expect(report.notes).toEqual([
    expect.stringContaining("gemini and claude were answered by the same model"),
  ]);
});

test("the report has the model that really answered, and the tokens", async () => {
  model.play(() => ({ text: CLEAN, model: "claude-fallback", usage: { input: 120, output: 7 } }));
  const { reviewers } = await gate(editedRepository(), only("claude"));
  expect(reviewers).toMatchObject([
    { answeredBy: ["claude-fallback"], inputTokens: 120, outputTokens: 7 },
  ]);
});

test("a host's model is no seat outside a host", async () => {
  const report = await gate(editedRepository(), [...only("claude"), "--model", "claude=host:m1"]);
  expect(report.gaps).toEqual([expect.stringContaining("inside Pi or OpenCode")]);
});
