import { readdirSync } from "node:fs";
import { steps } from "@pugi/testkit/model/script";
import { expect, test } from "vitest";
import { CLEAN, seatOf } from "../replies.ts";
import { editedRepository, gate, model } from "../scene.ts";

const READ_CALLEE = steps({ toolCalls: [{ name: "read", input: { path: "divide.ts" } }] }, CLEAN);

test("every seat is offered the tools, and a review without a lookup is one round", async () => {
  await gate(editedRepository());
  expect(model.requests.map(({ tools }) => tools)).toEqual(
    Array.from({ length: 6 }, () => ["read", "grep", "find", "ls"]),
  );
});

test("every API gets the results of its lookups, and the run records them", async () => {
  const repo = editedRepository({ "divide.ts": "export const divide = 1;\n" });
  model.play(READ_CALLEE);
  expect((await gate(repo)).verdict).toBe("PASS");
  const answered = model.requests.filter(({ toolResults }) =>
    toolResults[0]?.includes("divide = 1"),
  );
  expect(new Set(answered.map(seatOf))).toEqual(new Set(["ensemble", "gemini", "claude", "lens"]));

  const saved = readdirSync(repo.path(".pugi/quad-review-log")).find((name) =>
    name.endsWith(".run.json"),
  );
  const { seats } = JSON.parse(repo.read(`.pugi/quad-review-log/${saved}`));
  expect(seats[0].members[0].answers[0].lookups).toMatchObject([
    { tool: "read", input: { path: "divide.ts" } },
  ]);
});

test("a cached reply lapses when a file that it read changes, and not for another file", async () => {
  const repo = editedRepository({ "divide.ts": "one\n", "other.ts": "one\n" });
  repo.git("checkout", "-qb", "work");
  repo.commit("Divide");
  async function requestsAfter(files) {
    repo.git("checkout", "-q", "main");
    repo.commit("Move on", files);
    repo.git("rebase", "-q", "main", "work");
    model.play(READ_CALLEE);
    await gate(repo, ["--reviewers", "claude"]);
    return model.requests.length;
  }
  expect(await requestsAfter({})).toBe(2);
  expect(await requestsAfter({ "other.ts": "two\n" })).toBe(0);
  expect(await requestsAfter({ "divide.ts": "two\n" })).toBe(2);
});
