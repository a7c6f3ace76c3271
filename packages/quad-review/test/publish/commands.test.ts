import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readCommands } from "../../src/publish/commands.ts";

const everyoneWrites = { canWrite: () => Promise.resolve(true) };

function comment(body, more = {}) {
  return {
    body,
    url: "https://example.com/1",
    author: { id: "1", name: "ann" },
    createdAt: 1,
    ...more,
  };
}

function read(body, ...before) {
  return readCommands({ threads: [{ comments: [...before, comment(body)] }] }, everyoneWrites);
}

test.each([
  ["/quad-review dismiss 0a1b2c3d Not reachable", { finding: "0a1b2c3d", reason: "Not reachable" }],
  ["/quad-review dismiss `0a1b2c3d` No\r\nway\r\n", { finding: "0a1b2c3d", reason: "No way" }],
  ["Thanks!\r\n\r\n /Quad-Review Break-Glass: outage", { action: "break-glass", reason: "outage" }],
  ["/quad-review break-glass --reason outage", { reason: "outage", confirmed: false }],
  ["/quad-review break-glass CONFIRM-REGRESSED-OVERRIDE ok", { reason: "ok", confirmed: true }],
  ["/quad-review break-glass deadbeef is the cause", { reason: "deadbeef is the cause" }],
  ["/quad-review dismiss 0A1B2C3D: No", { finding: "0a1b2c3d", reason: "No" }],
  [
    "/quad-review dismiss No\r\n\r\n> Reply `/quad-review dismiss --confirm-regressed-override REASON`",
    { reason: "No", confirmed: false },
  ],
])("%j is understood", async (body, command) => {
  expect((await read(body)).commands).toMatchObject([command]);
});

test.each([
  "> /quad-review break-glass quoted",
  "Try `/quad-review break-glass now`",
  "```\n/quad-review break-glass shown\n```",
  "    /quad-review break-glass shown",
  "<!--\n/quad-review break-glass hidden\n-->",
  ">>>\r\n/quad-review break-glass quoted\r\n>>>",
  "<pre>\n/quad-review break-glass shown\n</pre>",
  "/quad-reviewer break-glass another bot",
])("%j is no command", async (body) => {
  expect(await read(body)).toEqual({ commands: [], notes: [] });
});

test("one comment can hold several commands, and name a finding of another thread", async () => {
  const opening = (id) => comment(`<!-- quad-review finding ids=${id} -->`, { isOurs: true });
  const reply = comment("/quad-review dismiss 22222222 That one\r\n/quad-review dismiss This one");
  const threads = [{ comments: [opening("11111111"), reply] }, { comments: [opening("22222222")] }];
  const { commands } = await readCommands({ threads }, everyoneWrites);
  expect(commands).toMatchObject([
    { finding: "22222222", reason: "That one" },
    { finding: "11111111", reason: "This one" },
  ]);
  expect(commands[0].key).not.toBe(commands[1].key);
});

test("a misspelt command is answered with the right ones", async () => {
  expect((await read("/quad-review dimsiss oops")).notes).toEqual([
    "A command from ann was ignored: the commands are dismiss, undo, break-glass.",
  ]);
});

test("a command whose author cannot be checked is ignored, with the cause", async () => {
  const threads = [{ comments: [comment("/quad-review break-glass now")] }];
  const canWrite = () => Promise.reject(new Error("HTTP 403"));
  expect(await readCommands({ threads }, { canWrite })).toEqual({
    commands: [],
    notes: [expect.stringContaining("could not be checked (HTTP 403)")],
  });
});

test("a thread names its finding only if we opened it and nobody edited it", async () => {
  const body = "<!-- quad-review finding job=1 ids=0a1b2c3d -->\nText";
  const findingOf = async (first) => {
    return (await read("/quad-review dismiss deadbeef fixed it", comment(body, first))).commands[0];
  };
  expect(await findingOf({ isOurs: true })).toMatchObject({
    finding: "0a1b2c3d",
    reason: "deadbeef fixed it",
  });
  expect(await findingOf({ isOurs: false })).toMatchObject({ isInThread: false });
  expect(await findingOf({ isOurs: true, editedBy: "bob" })).toMatchObject({ isInThread: false });
});

test("no text is a command when it comes from someone who may not push", async () => {
  const words = fc.constantFrom(
    "/quad-review ",
    "dismiss ",
    "break-glass ",
    "\n",
    "```",
    "0a1b2c3d ",
  );
  const property = fc.asyncProperty(fc.array(words), async (parts) => {
    const threads = [{ comments: [comment(parts.join(""))] }];
    const { commands } = await readCommands(
      { threads },
      { canWrite: () => Promise.resolve(false) },
    );
    expect(commands).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
