import { cpSync } from "node:fs";
import { join } from "node:path";
import { steps } from "@pugi/testkit/model/script";
import { startModelServer } from "@pugi/testkit/model/server";
import { WORKSPACE } from "@pugi/testkit/pack";
import { installPi } from "@pugi/testkit/pi/install";
import { createRepository, writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { buildProbe } from "../probe.ts";

const model = await startModelServer(() => "Done.");
const pi = await installPi({ modelUrl: model.url, folders: [(await buildProbe()).folder] });
const { root } = createRepository({ "a.txt": "alpha\n", ".env": "KEY=secret\n" });
const rpc = pi.openRpc(root, {
  args: ["--models", "mock/m2,mock/think:high,mock/m1", "--model", "mock/m1"],
});

beforeEach(() => model.play(() => "Done."));
afterAll(() => Promise.all([rpc.close(), model.close()]));

describe("pi -p", () => {
  test("prints the whole result and carries the exit code, with no model call", async () => {
    const blocked = await pi.run(root, "/probe block");
    expect(blocked).toMatchObject({ exitCode: 1, stdout: "Blocked for good reason" });
    const long = await pi.run(root, "/probe flood");
    expect([long.exitCode, long.stdout.length, model.requests]).toEqual([0, 500_007, []]);
  });

  test.each([
    ["/probe --nope", 2, "Unknown option '--nope'"],
    ["/probe crash", 3, "A bug."],
  ])("%s exits with %i", async (line, exitCode, message) => {
    const expected = { exitCode, stdout: "", stderr: expect.stringContaining(message) };
    expect(await pi.run(root, line)).toEqual(expected);
  });

  test("an unbuilt checkout says what to run, and its command does not pass", async () => {
    const packages = join(scratchFolder("checkout"), "packages");
    for (const path of ["quad-review/pi.ts", "host/src/pi/unbuilt.ts"]) {
      cpSync(join(WORKSPACE, "packages", path), join(packages, path));
    }
    writeFiles(packages, { "quad-review/package.json": '{"pi":{"extensions":["./pi.ts"]}}' });
    const args = ["--extension", join(packages, "quad-review")];
    const { exitCode, stderr } = await pi.run(root, "/quad-review", { args });
    expect([exitCode, model.requests]).toEqual([3, []]);
    expect(stderr).toContain("Run `npx -y pnpm@12 build`");

    await using session = pi.openRpc(root, { args });
    await session.command("/quad-review");
    expect(JSON.stringify(session.events)).toContain("There is no /quad-review.");
    expect(model.requests).toEqual([]);
  });
});

describe("a command in a session", () => {
  test("gets its words unexpanded, and its result is not sent to the model", async () => {
    const result = await rpc.command(`/probe echo "two words" $HOME don't`);
    expect(JSON.parse(result.text)).toEqual(["two words", "$HOME", "don't"]);
    await rpc.prompt("hello");
    expect(model.requests[0].raw).not.toContain("two words");
  });

  test("tells equal choices apart, and can be backed out of", async () => {
    const [picked] = await Promise.all([rpc.command("/probe pick"), rpc.choose("3. pear")]);
    const [declined] = await Promise.all([rpc.command("/probe pick"), rpc.choose(undefined)]);
    expect([picked.text, declined.text]).toEqual(["picked 2", "picked undefined"]);
  });

  test("does not interrupt a busy agent", async () => {
    const { promise: released, resolve: release } = Promise.withResolvers();
    model.play(() => released.then(() => "Done."));
    const turn = rpc.prompt("first");
    await expect.poll(() => model.requests, { timeout: 30_000 }).toHaveLength(1);
    expect((await rpc.command("/probe send second")).text).toBe("sent while busy");
    release();
    await turn;
    expect(model.requests.map((request) => request.user)).toEqual(["first", "second"]);
  });

  test("keeps or drops the conversation, on the chosen model", async () => {
    await using session = pi.openRpc(root);
    await session.prompt("earlier");
    for (const line of [
      "send --model mock/m2 kept",
      "fresh --model mock/think --effort high new",
    ]) {
      const since = session.events.length;
      expect(await session.command(`/probe ${line}`)).toMatchObject({ exitCode: 0 });
      await session.settled(since);
    }
    const [, kept, fresh] = model.requests;
    expect(kept).toMatchObject({
      model: "m2",
      user: "kept",
      raw: expect.stringContaining("earlier"),
    });
    expect(fresh).toMatchObject({ model: "think", effort: "high", messages: [{ text: "new" }] });
  });

  test("leaves the session as it is when the model is unknown", async () => {
    const { sessionId } = await rpc.state();
    const result = await rpc.command("/probe fresh --model mock/none hello");
    expect(result.text).toContain("Pi cannot run mock/none.");
    expect(await rpc.state()).toMatchObject({ sessionId });
  });
});

describe("the runner", () => {
  test("lists the scoped models with their pinned levels, the current one first", async () => {
    const models = JSON.parse((await rpc.command("/probe models")).text);
    expect(models.map(({ id, efforts }) => [id, efforts])).toEqual([
      ["mock/m1", []],
      ["mock/m2", []],
      ["mock/think", ["high"]],
    ]);
  });

  test("lists every level of every model when there is no scope", async () => {
    const models = JSON.parse((await pi.run(root, "/probe models")).stdout);
    expect(models.at(-1).efforts).toEqual(["off", "minimal", "low", "medium", "high"]);
  });

  test("gives a child only our tools, within the repository, and remembers", async () => {
    const toolCalls = [
      { name: "read", input: { path: "a.txt" } },
      { name: "read", input: { path: ".env" } },
      { name: "shout", input: {} },
      pi.writeCall("a.txt", "changed"),
    ];
    model.play(steps({ toolCalls }, { text: "Seen.", usage: { input: 100, output: 10 } }));
    const { replies, events } = JSON.parse(
      (await rpc.command("/probe ask --model mock/think one two")).text,
    );

    const [first, second, third] = model.requests;
    expect(first).toMatchObject({ effort: "high", system: "Be brief." });
    expect(first.tools).toEqual(["read", "grep", "find", "ls", "shout"]);
    expect(second.toolResults).toEqual([
      expect.stringContaining("alpha"),
      expect.stringContaining("Refused"),
      "HEY",
      expect.stringContaining("There is no tool named write."),
    ]);
    expect(third.messages).toContainEqual({ role: "assistant", text: "Seen." });
    expect(replies[1]).toMatchObject({ text: "Seen.", model: "mock/think" });
    expect(replies[1].usage.inputTokens).toBeGreaterThanOrEqual(100);
    expect(events).toContainEqual({ type: "tool", name: "read", summary: "a.txt" });
    expect(events).toContainEqual({ type: "text", delta: "Seen." });
  });

  test.each([
    [{ text: " " }, "gave an empty answer"],
    [{ text: "Half", finish: "length" }, "was cut off"],
    [{ text: "Half", end: "cut" }, "failed"],
    [{ status: 401, body: { error: { message: "Bad key dummy-key" } } }, "Bad key [redacted]"],
  ])("takes %j for a failure", async (reply, message) => {
    model.play(() => reply);
    const result = await rpc.command("/probe ask --model default question");
    expect(result).toMatchObject({ exitCode: 3, text: expect.stringContaining(message) });
  });
});
