// The same loop in the other three hosts, with all five plugins installed, by commands alone.
// It runs in the newest and in the oldest release of each that is tested.

import { installClaude } from "@pugi/testkit/hosts/claude";
import { installCodex } from "@pugi/testkit/hosts/codex";
import { CodexServer } from "@pugi/testkit/hosts/codex-server";
import { installOpenCode } from "@pugi/testkit/hosts/opencode";
import { steps } from "@pugi/testkit/model/script";
import { startModelServer } from "@pugi/testkit/model/server";
import { OLDEST, PINNED } from "@pugi/testkit/programs";
import type { TestRepository } from "@pugi/testkit/repository";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { expectTurnsCapturedOnce, expectTutorToTeach } from "./checks.ts";
import {
  BLOCKED,
  COMMENT,
  createShop,
  FILE,
  IMPLEMENTED,
  PLUGINS,
  REPLY,
  REVISED,
  seatReviewers,
  shopScript,
  TASK,
} from "./shop.ts";

const model = await startModelServer();
afterAll(() => model.close());
const setup = { plugins: PLUGINS, modelUrl: model.url };

interface Session {
  env: Record<string, string>;
  /** The host's own harness, and two of its models. */
  harness: string;
  models: [string, string];
  /** Runs a plugin as this host does, and resolves to what it printed. */
  run: (plugin: string, line: string) => Promise<string>;
  /** Hands plan A to the agent, and resolves when that turn is over. */
  implement(): Promise<unknown>;
  /** Sends the drafts, likewise. */
  sendComments(): Promise<unknown>;
  /** How many turns the agent has had by then. */
  turns: number;
}

async function expectWholeLoop(repository: TestRepository, session: Session) {
  const { env, harness, models, run } = session;
  const planners = models.map((id) => `--planner ${harness}:${id}`).join(" ");
  expect(await run("plan-mode", `--print ${planners} ${TASK}`)).toMatch(
    /one log line[^]*Emit an event/,
  );
  await session.implement();
  expect(repository.read(FILE)).toBe(IMPLEMENTED);

  await run("diff-review", `comment ${FILE}:4 ${COMMENT}`);
  await session.sendComments();
  expect(repository.read(FILE)).toBe(REVISED);
  await expectTurnsCapturedOnce(env, session.turns);
  async function expectComment({ outdated }) {
    const [json] = /\{[^]*\}/.exec(await run("diff-review", "--format json"));
    expect(JSON.parse(json).comments).toMatchObject([
      { text: COMMENT, line: 4, state: "sent", outdated, replies: [{ text: REPLY }] },
    ]);
  }

  const [, id] = /(\w{12}) .*before .*\s+then changed/.exec(await run("rewind", "list")) ?? [];
  await run("rewind", `restore ${id} --yes`);
  expect(repository.read(FILE)).toBe(IMPLEMENTED);
  await expectComment({ outdated: false });
  await run("rewind", "undo --yes");
  expect(repository.read(FILE)).toBe(REVISED);
  await expectComment({ outdated: true });

  const opened = await run("review-tutor", "worktree --detach --no-open");
  await expectTutorToTeach(opened, { harness, model: models[0] });

  const provider = harness === "opencode" ? "host" : harness;
  seatReviewers(env, `${provider}:${models[0]}`, `${provider}:${models[1]}`);
  const verdict = await run("quad-review", "");
  expect(verdict).toMatch(BLOCKED);
}

test.each([PINNED.opencode, OLDEST.opencode])("%s", async (release) => {
  const repository = createShop();
  const opencode = await installOpenCode({ ...setup, release });
  model.play(shopScript(opencode, (input) => ({ name: "diff_review_reply", input })));
  await using server = await opencode.serve(repository.root);
  const chat = await server.newSession();
  const run = (plugin, line) => chat.command(plugin === "plan-mode" ? "plan" : plugin, line);
  async function runUntil(command, line, answer) {
    await chat.command(command, line);
    const transcript = async () => JSON.stringify(await chat.messages());
    await expect.poll(transcript, { timeout: 45_000 }).toContain(answer);
  }

  await expectWholeLoop(repository, {
    env: opencode.env,
    harness: "opencode",
    models: ["mock/m1", "mock/m2"],
    run,
    implement: () => runUntil("plan-implement", "A", "Refunds are logged."),
    sendComments: () => runUntil("diff-review", "send", "Review answered."),
    turns: 2,
  });
});

test.each([PINNED.claude, OLDEST.claude])("%s", async (release) => {
  const repository = createShop();
  const claude = await installClaude({ ...setup, release });
  model.play(
    shopScript(claude, (input) => ({ name: "mcp__diff-review__diff_review_reply", input })),
  );
  let resume;
  async function say(line) {
    const { stdout, sessionId } = await claude.run(repository.root, line, { resume });
    resume = sessionId;
    return stdout;
  }
  const run = (plugin, line) => say(`/${plugin === "rewind" ? "rewind-files" : plugin} ${line}`);

  await expectWholeLoop(repository, {
    env: claude.env,
    harness: "claude",
    models: ["sonnet", "haiku"],
    run,
    implement: () => say("/plan-implement A").then(() => say("Go ahead.")),
    sendComments: () => run("diff-review", "send").then(() => say("See my review.")),
    turns: 2,
  });
});

test.each([PINNED.codex, OLDEST.codex])("%s, with its default permissions", async (release) => {
  const repository = createShop();
  const codex = await installCodex({ ...setup, release });
  const story = shopScript(codex, (input) =>
    codex.toolCall("diff-review", "diff_review_reply", input),
  );
  // A skill is a turn in which the model runs the CLI.
  model.play((request) => {
    const prompt = request.messages.findLast(
      ({ role, text }) => role === "user" && !text.startsWith("<"),
    );
    const [, plugin, line] = /^\$([\w-]+):\S+ (.*)/.exec(prompt?.text ?? "") ?? [];
    if (!plugin) return story(request);
    return steps({ toolCalls: [codex.approvedSkillCall(plugin, line)] }, "Done.")(request);
  });
  const server = await CodexServer.open(codex, repository.root);
  onTestFinished(() => server.close());
  const thread = await server.newThread();
  const say = async (line) => (await server.prompt(thread, line)).outputs[0];
  const run = (plugin, line) => say(`$${plugin}:${plugin} ${line}`);

  await expectWholeLoop(repository, {
    env: codex.env,
    harness: "codex",
    models: ["gpt-5.5", "gpt-6-sol"],
    run,
    implement: () => run("plan-mode", "implement A").then(() => say("Go ahead.")),
    sendComments: () => run("diff-review", "send").then(() => say("See my review.")),
    turns: 6,
  });
});
