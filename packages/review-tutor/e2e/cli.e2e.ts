import { symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { cleanEnvironment, SYSTEM_PATH } from "@pugi/testkit/environment";
import { harnessEnvironment } from "@pugi/testkit/model/homes";
import { startModelServer } from "@pugi/testkit/model/server";
import { createRepository, writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { systemProgram } from "@pugi/testkit/system-programs";
import { expect, onTestFinished, test } from "vitest";
import { clientOf, READER } from "../test/support.ts";
import { launchChromium } from "./support/chromium.ts";
import { expectStopped, runCli, startTutor } from "./support/cli.ts";
import { fakeBrowser } from "./support/fake-browser.ts";

const { root } = createRepository({ a: "1\n" });
const ONLY_URL = /^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{22}&input=\w+$/;

async function detach(words, env) {
  const { stdout, stderr, exitCode } = await runCli(root, ["--detach", ...words], env);
  const client = clientOf(stdout);
  onTestFinished(() => client.call("quit").catch(() => {}));
  return { stdout, stderr, exitCode, ...client };
}

test.for(["SIGINT", "SIGTERM"])(
  "%s ends the server and its child, and keeps the answer",
  async (signal) => {
    const model = await startModelServer(() => ({ text: ["Half"], end: "hang" }));
    onTestFinished(() => model.close());
    const env = await harnessEnvironment(model.url, ["pi"]);
    const { url, server } = await startTutor(root, [], env);
    const { call, watch } = clientOf(url);
    const page = await watch();
    await call("ask", {
      question: "Why?",
      choice: { harness: "pi", model: "mock/m1" },
      reader: READER,
    });
    await page.next("text");

    server.child.kill(signal);
    expect(await server.child).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(ONLY_URL),
    });
    await model.requests[0].closed;
    const { exchanges } = await clientOf((await startTutor(root, [], env)).url).call("viewModel");
    expect(exchanges).toMatchObject([{ answer: { outcome: "stopped", text: "Half" } }]);
  },
);

test("--detach returns the shell, and its server stops as it says", async () => {
  const { stdout, stderr, exitCode, call } = await detach(["--no-open"]);
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(ONLY_URL)]);
  expect((await call("input")).kind).toBe("worktree");
  process.kill(Number(/kill (\d+)/.exec(stderr)[1]));
  await expectStopped(stdout);
});

test("a detached server with no page stops by itself, and a bad source starts none", async () => {
  const env = cleanEnvironment();
  writeFiles(env.PUGI_HOME, { "review-tutor.json": '\ufeff{ "idleMinutes": 0.005 } // short\r\n' });
  await expectStopped((await detach(["--no-open"], env)).stdout);
  expect(await runCli(root, ["--detach", "nope"])).toMatchObject({
    exitCode: 3,
    stdout: "",
    stderr: expect.stringContaining('"nope" is not a commit'),
  });
});

test("the browser is opened on a ticket, which is no file and no token, and works once", async () => {
  const opener = fakeBrowser();
  const env = cleanEnvironment({ PATH: opener.folder + delimiter + SYSTEM_PATH });
  const { stdout, origin, token } = await detach([], env);
  const opened = await opener.opened();
  expect(opened).toContain(`${origin}/open/`);
  expect(opened).not.toContain(token);

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(opened);
  await page.getByRole("heading", { name: "Uncommitted changes" }).waitFor();
  expect(page.url()).toBe(stdout);

  await page.goto(opened);
  await page.getByText("Open the URL that the tutor printed").waitFor();
  expect(page.url()).toBe(`${origin}/`);
  await page.goto(stdout);
  await page.getByRole("heading", { name: "Uncommitted changes" }).waitFor();
});

test("where there is no browser the URL is still printed", async () => {
  const onlyGit = scratchFolder();
  symlinkSync(systemProgram("git"), join(onlyGit, "git"));
  expect(await detach([], cleanEnvironment({ PATH: onlyGit }))).toMatchObject({
    stdout: expect.stringMatching(ONLY_URL),
    stderr: expect.stringContaining("No browser could be opened"),
  });
});

test("bad options are a usage error with --detach too", async () => {
  const env = cleanEnvironment();
  writeFiles(env.PUGI_HOME, { "review-tutor.json": '{ "idle": 1 }' });
  expect(await runCli(root, ["--detach"], env)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('unknown option "idle"'),
  });
});
