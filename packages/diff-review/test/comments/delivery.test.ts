import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { numbered, report, run, startSession, view } from "../drive.ts";

async function withDraft() {
  const repository = createRepository({ "a.txt": numbered(30) });
  const session = await startSession(repository);
  await session.turn({ "a.txt": numbered(30, { 3: "edited" }) });
  const { text: id } = await run(repository, ["comment", "a.txt:3-4", "Name", "this."]);
  const state = async () => (await report(repository)).comments[0].state;
  return { repository, session, id, state };
}

test("one message has each comment's id, path, side, range and code; a suggestion is not applied", async () => {
  const { repository, session, id } = await withDraft();
  const { ui, write, close } = await view(repository, { host: session.host });
  ui.press("1", "G");
  await write("s", " ```");
  await close("Z", "Z");

  expect(session.queue).toHaveLength(1);
  expect(session.queue[0]).toContain(
    `### ${id} \`a.txt\`, lines 3-4 (new side)\n\n\`\`\`\nedited\nline 4\n\`\`\`\n\nName this.`,
  );
  expect(session.queue[0]).toContain(
    "Please replace these lines with:\n\n````suggestion\nline 1 ```\n````",
  );
  expect(repository.read("a.txt")).toBe(numbered(30, { 3: "edited" }));
});

test("a quotation that would crowd the agent's context is cut short", async () => {
  const repository = createRepository({ "bundle.js": `${"call();".repeat(30_000)}\n` });
  await run(repository, ["comment", "bundle.js:1", "Why is this checked in?"]);
  const { text } = await run(repository, ["send"]);
  expect(text.length).toBeLessThan(11_000);
  expect(text).toMatch(/```\n\n\(The quotation is cut short\.\)\n\nWhy is this checked in\?$/);
});

test("of a queued message that the user edited, only what is left in it counts as sent", async () => {
  const { repository, session } = await withDraft();
  await run(repository, ["comment", "a.txt:9", "Taken out again"]);
  await run(repository, ["send"], session.host);
  await session.prompt(session.queue[0].replace("Taken out again", ""));
  expect((await report(repository)).comments).toMatchObject([
    { state: "sent" },
    { state: "queued" },
  ]);
});

test("a queued message counts as sent only once it arrives, and never goes twice", async () => {
  const { repository, session, state } = await withDraft();
  session.agent.busy = true;
  await run(repository, ["send"], session.host);
  await (await view(repository, { host: session.host })).close("Z", "Z");
  expect(await session.stop()).toBeUndefined();
  await session.prompt("Something else");
  expect(await state()).toBe("queued");

  expect(await session.prompt(session.queue[0])).toBeUndefined();
  expect(await state()).toBe("sent");
  expect(session.queue).toHaveLength(1);
});

test("a message that the user took back, or that the host refused, is a draft again", async () => {
  const { repository, session, state } = await withDraft();
  await run(repository, ["send"], session.host);
  await (await view(repository, { host: session.host })).close("Q");
  expect(await state()).toBe("draft");

  session.agent.send = () => Promise.reject(new Error("the session is gone"));
  const result = await (await view(repository, { host: session.host })).close("Z", "Z");
  expect(result).toMatchObject({
    exitCode: 3,
    notes: [expect.stringContaining("the session is gone")],
  });
  expect(await state()).toBe("draft");
});

test.each([
  ["stop", "followUp"],
  ["prompt", "context"],
])("from a second terminal, comments wait on disk for the next %s", async (hook, field) => {
  const { repository, session, id, state } = await withDraft();
  expect(await run(repository, ["send"])).toMatchObject({
    text: expect.stringContaining(id),
    notes: ["1 comment left for the end of the agent's turn. If it is idle, send it any prompt."],
  });
  expect(await (await startSession(repository, "another"))[hook]()).toBeUndefined();
  expect(await state()).toBe("waiting");

  expect(await session[hook]()).toEqual({ [field]: expect.stringContaining(id) });
  expect(await session[hook]()).toBeUndefined();
  expect(await state()).toBe("sent");
});

test("with no agent, what :w sends is printed on closing, and is not sent until then", async () => {
  const repository = createRepository({ "a.txt": "1\n" });
  await run(repository, ["comment", "a.txt:1", "Hello"]);
  const { ui, command, close } = await view(repository);
  command("w");
  await ui.waitFor("1 comment will be printed when you close.");
  expect((await report(repository)).comments[0].state).toBe("waiting");
  expect((await close("Q")).text).toContain("Hello");
  expect((await run(repository, ["send"])).text).toBe("There are no drafts to send.");
});

test("a reply shows under its comment when the line is in no diff, and the thread goes on", async () => {
  const { repository, session, id } = await withDraft();
  await (await view(repository, { host: session.host })).close("Z", "Z");
  await session.prompt(session.queue.pop());
  await session.reply({ id, text: "It has a name." });
  repository.write({ "b.txt": "new work\n" });

  const { ui, write, command, close } = await view(repository, { host: session.host });
  expect(ui.text()).toMatch(
    /new work[^]*not in this diff[^]*line 4\n.*You +sent.*\n.*Name this.\n.*Agent\n.*It has a name/,
  );
  ui.press("]", "t");
  await write("c", "A better one.");
  command("w");
  await ui.waitFor("queued for the agent");
  expect(session.queue[0]).toContain(
    "> I wrote: Name this.\n\n> You answered: It has a name.\n\nA better one.",
  );

  await session.prompt(session.queue.pop());
  await session.reply({ id, text: "Renamed." });
  await ui.waitFor("Renamed.");
  await close("x", "q");
  expect((await report(repository)).comments).toEqual([]);
  await session.reply({ id, text: "One more thing." });
  expect((await report(repository)).comments).toHaveLength(1);
});
