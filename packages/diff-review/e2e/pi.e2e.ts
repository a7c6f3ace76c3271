import { submit } from "@pugi/testkit/hosts/setup";
import { steps } from "@pugi/testkit/model/script";
import { startModelServer } from "@pugi/testkit/model/server";
import { installPi } from "@pugi/testkit/pi/install";
import { afterAll, expect, test } from "vitest";
import {
  agentScript,
  commentAndSend,
  createProject,
  expectFeedback,
  expectSecondReview,
  expectWakeUp,
} from "./round-trip.ts";

const model = await startModelServer(() => "");
const pi = await installPi({ plugins: ["diff-review"], modelUrl: model.url });
afterAll(() => model.close());

test("the agent edits, the user comments, the agent answers, and only what is new is shown", async () => {
  const repository = createProject();
  model.play(agentScript(repository, pi, (input) => ({ name: "diff_review_reply", input })));
  await using terminal = await pi.openTui(repository.root);

  await submit(terminal, "Write the cart");
  await terminal.waitFor("Cart written.");
  await submit(terminal, "/diff");
  await commentAndSend(terminal, "w");
  await terminal.waitFor("Review answered.");
  expectFeedback(model);
  await submit(terminal, "/diff turn");
  await expectSecondReview(terminal, "your last prompt");

  await terminal.waitFor("Nothing was marked as reviewed.");
  await submit(terminal, "/diff");
  expect(await terminal.waitFor(/cart\.js +not in this diff/)).not.toContain("notes.txt");
  await terminal.type(":turn");
  await terminal.press("Enter");
  await terminal.waitFor("Changes since your last prompt  +1 -1");
  await terminal.resize(22, 10);
  await terminal.waitFor(/▌cart\.js +√ \+1 -1/);
});

test("a comment from a second terminal wakes an idle agent", async () => {
  await expectWakeUp(pi, model, submit);
});

test("a working agent is not interrupted, and the comment is sent only once it arrives", async () => {
  const repository = createProject();
  const finished = Promise.withResolvers();
  const work = steps({ toolCalls: [pi.writeCall("a.txt", "first\n")] }, () => finished.promise);
  model.play((request) => (request.user.includes("Too terse") ? "Noted." : work(request)));
  await using terminal = await pi.openTui(repository.root);

  await submit(terminal, "Write a file");
  await expect.poll(() => model.requests.length, { timeout: 60_000 }).toBe(2);
  await submit(terminal, "/diff");
  await terminal.waitFor("1/1 file viewed");
  await terminal.type("jcToo terse");
  await terminal.press("Enter", ":", "w", "Enter");
  await terminal.waitFor(/You +queued for the agent/);
  expect(model.requests).toHaveLength(2);

  finished.resolve("Done.");
  await terminal.waitFor(/You +sent/);
  await terminal.press("q");
  await terminal.waitFor("Noted.");
  expect(model.requests.at(-1).messages.at(-2)).toMatchObject({ role: "assistant", text: "Done." });
});
