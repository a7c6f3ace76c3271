import { delimiter } from "node:path";
import { installClaude } from "@pugi/testkit/hosts/claude";
import { installCodex } from "@pugi/testkit/hosts/codex";
import { installOpenCode } from "@pugi/testkit/hosts/opencode";
import { steps } from "@pugi/testkit/model/script";
import { startModelServer } from "@pugi/testkit/model/server";
import { installPi } from "@pugi/testkit/pi/install";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { clientOf } from "../test/support.ts";
import { expectStopped } from "./support/cli.ts";
import { fakeBrowser } from "./support/fake-browser.ts";
import { ask, button, expectText, openPage } from "./support/page.ts";
import { sampleRepository, sampleTutor } from "./support/sample.ts";

const model = await startModelServer(sampleTutor);
afterAll(() => model.close());
const setup = { plugins: ["review-tutor"], modelUrl: model.url };
const { root } = sampleRepository();

function urlIn(text) {
  const [url] = /http:\/\/127\.0\.0\.1:\d+\/#token=[\w&=-]+/.exec(text) ?? [];
  expect(url, text).toBeDefined();
  onTestFinished(() =>
    clientOf(url)
      .call("quit")
      .catch(() => {}),
  );
  return url;
}

test("in Pi the page chooses, offers the scoped models, and leaves the conversation alone", async () => {
  model.play(sampleTutor);
  const pi = await installPi(setup);
  await using rpc = pi.openRpc(root, { args: ["--models", "mock/think:high,mock/m2"] });
  const url = urlIn((await rpc.command("/review-tutor --no-open")).text);
  const page = await openPage(url);
  await button(page, /Uncommitted changes/).click();
  await ask(page, "Why?");
  await expectText(page.locator(".prose"), "bucket of tokens");

  const options = (name) =>
    page
      .getByLabel(name, { exact: true })
      .evaluate((select) => [...select].map(({ value }) => value));
  expect([await options("Model"), await options("Thinking")]).toEqual([
    ["mock/think", "mock/m2"],
    ["high"],
  ]);
  expect(model.requests).toMatchObject([{ model: "think", effort: "high" }]);
  expect((await rpc.request("get_messages")).messages).toEqual([]);
  await rpc.close();
  await expectStopped(url);
});

test("in OpenCode its own models answer, apart from the conversation", async () => {
  model.play(sampleTutor);
  const opencode = await installOpenCode(setup);
  const browser = fakeBrowser();
  opencode.env.PATH = browser.folder + delimiter + opencode.env.PATH;
  await using server = await opencode.serve(root);
  const session = await server.newSession();
  const url = urlIn(await session.command("review-tutor", "worktree"));
  // The server runs under Bun here, whose sockets must tell the ticket's owner too.
  const { headers } = await fetch(await browser.opened(), { redirect: "manual" });
  expect(new URL(headers.get("location"), url).href).toBe(url);
  const page = await openPage(url);
  await ask(page, "A private question");
  await expectText(page.locator(".thread"), /bucket of tokens.*OpenCode/s);
  expect(JSON.stringify(await session.messages())).not.toContain("A private question");

  const { stdout } = await opencode.run(root, "review-tutor", "HEAD --no-open");
  expect((await clientOf(urlIn(stdout)).call("input")).title).toBe("Start");
});

test("Claude Code's command leaves a server behind", async () => {
  const claude = await installClaude(setup);
  const { stdout } = await claude.run(root, "/review-tutor HEAD --no-open");
  expect((await clientOf(urlIn(stdout)).call("input")).title).toBe("Start");
});

test("Codex's skill leaves a server behind, and in the sandbox asks for approval", async () => {
  const codex = await installCodex(setup);
  model.play(
    steps({ toolCalls: [codex.skillCall("review-tutor", "--detach --no-open")] }, "Done."),
  );
  const [free] = (await codex.run(root, "Open the tutor")).commands;
  expect((await clientOf(urlIn(free.output)).call("input")).kind).toBe("worktree");

  await codex.run(root, "Open the tutor", { sandbox: "workspace-write" });
  expect(model.requests.at(-1).toolResults[0]).toMatch(/code 3\n[^]*approval/);
});
