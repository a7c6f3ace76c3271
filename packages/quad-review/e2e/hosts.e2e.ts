// One list of scenarios, run through each real host from the packed tarball.

import { installClaude } from "@pugi/testkit/hosts/claude";
import { installCodex } from "@pugi/testkit/hosts/codex";
import { installOpenCode } from "@pugi/testkit/hosts/opencode";
import { steps } from "@pugi/testkit/model/script";
import { startModelServer } from "@pugi/testkit/model/server";
import { installPi } from "@pugi/testkit/pi/install";
import { createRepository } from "@pugi/testkit/repository";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { bySeat, finding, httpError, keysFor } from "../test/replies.ts";

const seats = await startModelServer(bySeat({}));
const agent = await startModelServer(() => "Done.");
afterAll(() => Promise.all([seats.close(), agent.close()]));
const setup = { plugins: ["quad-review"], modelUrl: agent.url, env: keysFor(seats.url) };

const SCENARIOS = [
  { name: "PASS", replies: {}, exitCode: 0, shown: /PASS/ },
  {
    name: "BLOCK",
    replies: { gemini: finding("P0") },
    exitCode: 1,
    shown: /BLOCK[^]*Division by zero/,
  },
  {
    name: "INCOMPLETE",
    replies: { gemini: httpError(401) },
    exitCode: 3,
    shown: /INCOMPLETE[^]*gemini/,
  },
  {
    name: "an override",
    line: "--break-glass --reason outage",
    replies: { gemini: finding("P0") },
    exitCode: 0,
    shown: /BLOCK.*overridden/i,
    journal: '"reason":"outage"',
  },
  {
    name: "bad arguments",
    line: "--brake-glass",
    replies: {},
    exitCode: 2,
    shown: /Unknown option '--brake-glass'/,
  },
];

/** The three hosts with native commands never ask their own model. */
async function native(run) {
  agent.play(() => "Done.");
  const { exitCode, stdout, stderr } = await run();
  expect(agent.requests).toEqual([]);
  return { exitCode, output: stdout + stderr };
}

/** Each installs the plugin and returns the way to run it there. */
const HOSTS = {
  async Pi() {
    const pi = await installPi(setup);
    return (cwd, line) => native(() => pi.run(cwd, `/quad-review ${line}`));
  },
  async OpenCode() {
    const opencode = await installOpenCode(setup);
    return (cwd, line) => native(() => opencode.run(cwd, "quad-review", line));
  },
  async "Claude Code"() {
    // Its settings replace the Anthropic endpoint for every child, so these seats use the gateway.
    const claude = await installClaude(setup);
    const models = "--model claude=gateway:one --model lens=gateway:two";
    return (cwd, line) => native(() => claude.run(cwd, `/quad-review ${models} ${line}`));
  },
  async Codex() {
    const codex = await installCodex(setup);
    return async (cwd, line) => {
      agent.play(steps({ toolCalls: [codex.skillCall("quad-review", line)] }, "Done."));
      return (await codex.run(cwd, `$quad-review:quad-review ${line}`)).commands[0];
    };
  },
};

describe.each(Object.keys(HOSTS))("in %s", (host) => {
  let run;
  beforeAll(async () => void (run = await HOSTS[host]()));

  test.for(SCENARIOS)("$name", async ({ name, line = "", replies, exitCode, shown, journal }) => {
    seats.play(bySeat(replies));
    const repository = createRepository({ "a.ts": "export const a = 1;\n" });
    // Replies are cached by content, so each scenario has its own.
    repository.write({ "a.ts": `export const a = 1;\nexport const b = a / 0; // ${name}\n` });

    expect(await run(repository.root, line)).toEqual({
      exitCode,
      output: expect.stringMatching(shown),
    });
    if (journal) expect(repository.read(".pugi/quad-review-overrides.jsonl")).toContain(journal);
  });
});
