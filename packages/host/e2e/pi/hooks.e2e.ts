import { existsSync } from "node:fs";
import { steps } from "@pugi/testkit/model/script";
import { startModelServer } from "@pugi/testkit/model/server";
import { installPi } from "@pugi/testkit/pi/install";
import { createRepository } from "@pugi/testkit/repository";
import { afterAll, beforeEach, expect, test } from "vitest";
import { buildProbe, hookLog } from "../probe.ts";

const model = await startModelServer(() => "Done.");
const folders = [(await buildProbe()).folder, (await buildProbe("twin")).folder];
const pi = await installPi({ modelUrl: model.url, folders });
const repository = createRepository({ "a.txt": "alpha\n" });

beforeEach(() => model.play((request) => `Re: ${request.user}`));
afterAll(() => model.close());

test("hooks run in order, refuse a tool and offer our own", async () => {
  const toolCalls = [
    pi.writeCall("held.txt", "no"),
    pi.shellCall("echo hi"),
    { name: "probe_greet", input: { who: "Pi" } },
    { name: "probe_greet", input: {} },
  ];
  model.play(steps({ toolCalls }, "Done."));
  const log = hookLog();
  expect(await pi.run(repository.root, "go", log)).toMatchObject({ exitCode: 0, stdout: "Done." });

  expect(log.read().map(({ hook, editsFiles }) => editsFiles ?? hook)).toEqual([
    "sessionStart",
    "beforePrompt",
    true,
    false,
    false,
    false,
    "afterReply",
    "shutdown",
  ]);
  const greeting = `Hello Pi in ${log.read()[0].session} ${repository.root}`;
  expect(model.requests[1].toolResults).toEqual([
    "That file is held.",
    "hi\n",
    greeting,
    "Say who.",
  ]);
  expect(existsSync(repository.path("held.txt"))).toBe(false);
});

test("a second plugin takes the next free name, and a broken hook stops nothing", async () => {
  await using rpc = pi.openRpc(repository.root);
  expect((await rpc.command("/probe")).text).toBe("this is the probe");
  expect((await rpc.command("/probe-too")).text).toBe("this is the twin");

  await rpc.prompt("break the hook");
  expect(rpc.posts().at(-1)).toMatchObject({
    kind: "failure",
    text: expect.stringContaining("broke"),
  });
  expect(model.requests).toHaveLength(1);
});

test("queued prompts and follow-ups each get their id, context and reply", async () => {
  const { promise: released, resolve: release } = Promise.withResolvers();
  model.play(() => released.then(() => "Done."));
  const log = hookLog();
  await using rpc = pi.openRpc(repository.root, log);
  const turn = rpc.prompt("follow up");
  await expect.poll(() => model.requests, { timeout: 30_000 }).toHaveLength(1);
  await rpc.request("prompt", { message: "with context", streamingBehavior: "followUp" });
  release();
  await turn;

  const prompts = log.read({ hook: "beforePrompt" });
  const ids = prompts.map((prompt) => prompt.id);
  expect(prompts.map((prompt) => prompt.text)).toEqual([
    "follow up",
    "with context",
    "One more thing.",
  ]);
  expect(new Set(ids).size).toBe(3);
  expect(log.read({ hook: "beforePrompt", plugin: "twin" }).map((prompt) => prompt.id)).toEqual(
    ids,
  );
  expect(log.read({ hook: "afterReply" }).map((prompt) => prompt.id)).toEqual(ids);
  expect(model.requests[1].user).toMatch(
    /with context\s*context from the probe\s*context from the twin/,
  );
  expect(model.requests[2].raw).toContain("context from the probe");
});

test("prompt ids survive /tree, /fork and a restart", async () => {
  const log = hookLog();
  const lastTarget = () => log.read({ hook: "afterNavigate", plugin: "twin" }).at(-1).target;
  await using rpc = pi.openRpc(repository.root, log);
  for (const text of ["first", "second", "third"]) await rpc.prompt(text);
  const { sessionId } = await rpc.state();
  const [first, second, third] = log.read({ hook: "beforePrompt" }).map((prompt) => prompt.id);

  await rpc.goTo("third");
  expect(lastTarget()).toEqual({ sessionId, promptId: third, moment: "before" });
  await rpc.prompt("another third");
  expect(log.read({ hook: "beforePrompt" }).at(-1).id).not.toBe(third);

  await rpc.fork("another third");
  const fork = await rpc.state();
  expect(fork.sessionId).not.toBe(sessionId);
  expect(lastTarget()).toMatchObject({ sessionId, moment: "before" });
  await rpc.goTo("Re: second");
  expect(lastTarget()).toEqual({ sessionId, promptId: second, moment: "after" });

  await rpc.request("clone");
  expect(log.read({ hook: "afterNavigate" })).toHaveLength(3);
  await rpc.close();

  await using resumed = pi.openRpc(repository.root, {
    ...log,
    args: ["--session", fork.sessionFile],
  });
  await resumed.fork("first");
  expect(lastTarget()).toEqual({ sessionId, promptId: first, moment: "before" });
});
