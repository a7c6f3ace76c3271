import { existsSync } from "node:fs";
import { installOpenCode } from "@pugi/testkit/hosts/opencode";
import { runHost } from "@pugi/testkit/hosts/setup";
import { steps } from "@pugi/testkit/model/script";
import { createRepository } from "@pugi/testkit/repository";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { probeSetup, unbuiltProbe } from "../probe.ts";

const { setup, model, hooks, waitForHook, waitForRequest } = await probeSetup();
const repository = createRepository({ "a.txt": "one\n" });
const opencode = await installOpenCode({ ...setup, options: { probe: { level: 3 } } });
const server = await opencode.serve(repository.root);
afterAll(() => server.close());
beforeEach(() => model.play(() => "Done."));

describe("commands", () => {
  test("a result is posted with no model turn, and is no prompt", async () => {
    const session = await server.newSession();
    const posted = await session.command("probe", "where");
    expect(JSON.parse(posted)).toEqual({ session: session.id, options: { level: 3 } });
    expect(model.requests).toEqual([]);
    expect(hooks(session.id).map(({ hook }) => hook)).toEqual(["sessionStart"]);

    await session.prompt("hello");
    expect(model.requests[0].messages).toEqual([{ role: "user", text: "hello" }]);
  });

  test("arguments are never expanded, however many there are", async () => {
    const session = await server.newSession();
    const line = `${"x ".repeat(200)}"!\`touch ran\`" @a.txt $HOME`;
    const words = JSON.parse(await session.command("probe-echo", line));
    expect(words.slice(200)).toEqual(["!`touch ran`", "@a.txt", "$HOME"]);
    expect(existsSync(repository.path("ran"))).toBe(false);
  });

  test("a usage error is shown", async () => {
    const session = await server.newSession();
    expect(await session.command("probe", "--nope")).toContain(
      "Unknown option '--nope'. See `/probe --help`.",
    );
  });

  test("the agent can see a result whose hand-off nobody could be asked about", async () => {
    const session = await server.newSession();
    await session.command("probe", "block");
    await session.prompt("fix that");
    expect(model.requests[0].raw).toContain("Blocked for good reason");
  });

  test("a result waits for the end of a running turn", async () => {
    const session = await server.newSession();
    const reply = Promise.withResolvers();
    model.play(() => reply.promise);
    const turn = session.prompt("work");
    await waitForRequest("work");
    expect(await session.command("probe")).toBe("");
    reply.resolve("Done.");
    await turn;
    await waitForHook(session.id, "afterReply");
    expect((await session.messages()).at(-1).text).toBe("this is the probe");
    expect(model.requests).toHaveLength(1);
  });

  test("`opencode run` prints the whole result and carries the exit code", async () => {
    const blocked = await opencode.run(repository.root, "probe", "block");
    expect(blocked).toMatchObject({ exitCode: 1, stdout: "Blocked for good reason" });
    const long = await opencode.run(repository.root, "probe", "flood");
    expect([long.exitCode, long.stdout.length]).toEqual([0, 500_007]);
    expect(model.requests).toEqual([]);
  });

  test("an unbuilt checkout says what to run", async () => {
    const unbuilt = await installOpenCode({ ...setup, plugins: [await unbuiltProbe()] });
    const { exitCode, stderr } = await unbuilt.run(repository.root, "probe");
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining("npx -y pnpm@12 build")]);
  });
});

describe("the agent", () => {
  test("a sent message runs on the chosen model, which later ones keep", async () => {
    const session = await server.newSession();
    await session.command("probe", "send --model mock/think --effort high first");
    expect(await waitForRequest("first")).toMatchObject({ model: "think", effort: "high" });
    await waitForHook(session.id, "afterReply");
    await session.command("probe");
    await session.command("probe", "send second");
    expect(await waitForRequest("second")).toMatchObject({ model: "think", effort: "high" });
    await waitForHook(session.id, "afterReply", 2);
  });

  test("a result that follows a sent message waits for that message's turn", async () => {
    const session = await server.newSession();
    const reply = Promise.withResolvers();
    model.play(() => reply.promise);
    await session.command("probe", "send work");
    await waitForRequest("work");
    reply.resolve("Done.");
    await waitForHook(session.id, "afterReply");
    const texts = (await session.messages()).map(({ text }) => text);
    expect(texts).toEqual(["work", "Done.", "sent while idle"]);
    expect(model.requests).toHaveLength(1);
  });

  test("a sent message that fails does not delay later results", async () => {
    const session = await server.newSession();
    await session.command("probe", "send --model mock/none work");
    const transcript = async () => JSON.stringify(await session.messages());
    await expect.poll(transcript, { timeout: 45_000 }).toContain("sent while idle");
  });

  test("a message to a working agent waits for the end of its turn", async () => {
    const session = await server.newSession();
    const step = Promise.withResolvers();
    model.play(steps(() => step.promise, "Done."));
    const turn = session.prompt("work");
    await waitForRequest("work");
    await session.command("probe", "send afterwards");
    step.resolve({ toolCalls: [opencode.shellCall("true")] });
    await turn;
    await waitForHook(session.id, "afterReply", 2);
    expect(model.requests.map(({ user }) => user)).toEqual([
      "work",
      "work",
      "afterwards",
      "afterwards",
    ]);
  });

  test("its tools get the session, and a failure reaches the model", async () => {
    const session = await server.newSession();
    const calls = ["Ada", null].map((who) => ({ name: "probe_greet", input: { who } }));
    const shell = opencode.shellCall("echo $PUGI_SESSION_ID");
    model.play(steps({ toolCalls: [...calls, shell] }, "Done."));
    await session.prompt("greet");
    expect(model.requests[0].raw.match(/probe.child|code-reviewer:/)).toBeNull();
    expect(model.requests[1].toolResults).toEqual([
      `Hello Ada in ${session.id} ${repository.root}`,
      "Say who.",
      `${session.id}\n`,
    ]);
  });
});

describe("hooks", () => {
  test("a turn's hooks share a prompt id, add context and refuse a call", async () => {
    const session = await server.newSession();
    model.play(
      steps({ toolCalls: [opencode.writeCall(repository.path("held.txt"), "x")] }, "Done."),
    );
    await session.prompt("with context");
    const { id } = await waitForHook(session.id, "afterReply");
    expect(hooks(session.id)).toMatchObject([
      { hook: "sessionStart" },
      { hook: "beforePrompt", id, text: "with context" },
      { hook: "beforeTool", name: "write", editsFiles: true },
      { hook: "afterReply" },
    ]);
    expect(model.requests[1].user).toMatch(/with context\s*context from the probe/);
    expect(model.requests[1].toolResults).toEqual(["That file is held."]);
    expect(existsSync(repository.path("held.txt"))).toBe(false);
  });

  test("a subagent's calls also pass the hooks, and its prompt is not the user's", async () => {
    const session = await server.newSession();
    const input = { description: "Write", prompt: "delegated", subagent_type: "general" };
    const write = opencode.writeCall(repository.path("held.txt"), "x");
    model.play(({ user, step }) => {
      if (step > 0) return "Done.";
      return { toolCalls: [user === "delegated" ? write : { name: "task", input }] };
    });
    await session.prompt("delegate");
    expect(hooks(session.id, "beforeTool").map(({ name }) => name)).toEqual(["task", "write"]);
    expect(hooks(undefined, "beforePrompt").map(({ text }) => text)).not.toContain("delegated");
    expect(existsSync(repository.path("held.txt"))).toBe(false);
  });

  test("a follow-up starts another turn, and a broken hook stops nothing", async () => {
    const session = await server.newSession();
    await session.prompt("follow up");
    await waitForHook(session.id, "afterReply", 2);
    await session.prompt("break the hook");
    const prompts = model.requests.map(({ user }) => user);
    expect(prompts).toEqual(["follow up", "One more thing.", "break the hook"]);
  });

  test("under `opencode run` a follow-up is kept for the next run", async () => {
    await runHost(opencode, repository.root, ["run", "follow up"]);
    await server.session(hooks(undefined, "shutdown").at(-1).session).prompt("next");
    const texts = model.requests.at(-1).messages.map(({ text }) => text);
    expect(texts.slice(1)).toEqual(["Done.", "One more thing.", "next"]);
  });

  test("an undo is reported, and a command leaves it pending", async () => {
    const session = await server.newSession();
    await session.prompt("first");
    const { id } = await waitForHook(session.id, "afterReply");
    await server.request("POST", `/session/${session.id}/revert`, { messageID: id });
    expect(await waitForHook(session.id, "afterNavigate")).toMatchObject({
      target: { sessionId: session.id, promptId: id, moment: "before" },
      hostRestoredFiles: true,
    });
    await session.command("probe");
    expect((await server.request("GET", `/session/${session.id}`)).revert.messageID).toBe(id);
  });

  test("a fork names the prompt of the session that it came from", async () => {
    const session = await server.newSession();
    await session.prompt("first");
    await session.prompt("second");
    const { id } = await waitForHook(session.id, "afterReply", 2);
    for (const [body, moment] of [
      [{ messageID: id }, "before"],
      [{}, "after"],
    ]) {
      const fork = await server.request("POST", `/session/${session.id}/fork`, body);
      expect(await waitForHook(fork.id, "afterNavigate")).toMatchObject({
        target: { sessionId: session.id, promptId: id, moment },
        hostRestoredFiles: false,
      });
    }
  });

  test("closing the project shuts every session down", async () => {
    const session = await server.newSession();
    await session.prompt("hello");
    await server.request("POST", "/instance/dispose");
    await waitForHook(session.id, "shutdown");
    expect(hooks(session.id, "shutdown")).toHaveLength(1);
  });
});
