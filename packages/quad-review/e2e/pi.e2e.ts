import { submit } from "@pugi/testkit/hosts/setup";
import { steps } from "@pugi/testkit/model/script";
import { startModelServer } from "@pugi/testkit/model/server";
import { installPi } from "@pugi/testkit/pi/install";
import { createRepository, writeFiles } from "@pugi/testkit/repository";
import { afterAll, expect, test } from "vitest";

const CHANGED_LINE = "export const share = (total, people) => total / (people - 1);";
const FINDING = {
  severity: "P1",
  file: "share.js",
  line: 1,
  title: "Divides by zero for one person",
  detail: "With one person the divisor is zero.",
  quote: CHANGED_LINE,
};

const model = await startModelServer(() => "");
const pi = await installPi({ modelUrl: model.url, plugins: ["quad-review"] });
const models = { ensemble: "host:mock/m2", gemini: "host:mock/think", claude: "host:mock/m2" };
writeFiles(pi.env.PUGI_HOME, { "quad-review.json": JSON.stringify({ models }) });

afterAll(() => model.close());

function changedRepository() {
  const repository = createRepository({ "share.js": "export const share = (total) => total;\n" });
  repository.write({ "share.js": `${CHANGED_LINE}\n` });
  return repository.root;
}

test("shows each seat at work, and Esc hangs up on them all", async () => {
  model.play(() => ({ end: "hang" }));
  await using terminal = await pi.openTui(changedRepository());
  await terminal.type("/quad-review --fr");
  await terminal.waitFor("Review every file again");
  await terminal.press("Tab");
  await terminal.waitFor("/quad-review --fresh");
  await terminal.press("Enter");
  await terminal.waitFor(/esc to cancel[^]*ensemble[^]*gemini[^]*claude[^]*lens/);
  await expect.poll(() => model.requests.length, { timeout: 30_000 }).toBeGreaterThanOrEqual(3);

  await terminal.press("Escape");
  expect(await terminal.waitFor("Cancelled.")).not.toContain("PASS");
  await Promise.all(model.requests.map((request) => request.closed));
});

test("blocks on the host's models, and hands the findings to the agent", async () => {
  const review = steps(
    { toolCalls: [{ name: "ls", input: {} }] },
    JSON.stringify({ findings: [FINDING] }),
  );
  model.play((request) => (request.model === "m1" ? "On it." : review(request)));
  await using terminal = await pi.openTui(changedRepository(), { height: 50 });
  await submit(terminal, "/triple-review");
  const screen = await terminal.waitFor("Hand the findings to the agent to fix?");
  expect(screen).toContain("BLOCK");
  expect(screen).toContain(FINDING.title);
  expect(model.requests.at(-1)).toMatchObject({
    tools: ["read", "grep", "find", "ls"],
    toolResults: ["share.js"],
  });

  await terminal.press("Enter");
  await terminal.waitFor("On it.");
  expect(model.requests.at(-1)).toMatchObject({
    model: "m1",
    user: expect.stringContaining(FINDING.title),
  });
});
