import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { setUp } from "../setting.ts";

const extraTools = [
  { name: "docs_search", description: "Searches the docs", readOnly: true },
  { name: "issue_read", description: "Reads an issue", readOnly: true },
  { name: "db_write", description: "Writes\nrows \x1b[2J", readOnly: false },
];

async function finish({ ui, seen }: ReturnType<typeof setUp>, running: Promise<unknown>) {
  ui.press("enter");
  await ui.waitFor("i implement");
  ui.press("ctrl+c");
  await running;
  return seen.asked.map(({ setup }) => setup);
}

test("the settings offer what is available, and are remembered", async () => {
  const setting = setUp({ screens: true });
  const { run, ui } = setting;
  const running = run(["A task"]);
  expect(await ui.waitFor("demo:one")).not.toContain("B model");
  await ui.waitFor(/codex: .*not installed/i);

  ui.press("right", "down", "down", "down", "down", "left");
  expect(ui.text()).toMatch(/B model +demo:two\n› B effort +‹ high ›/);
  ui.press("up", "up", "up", " ");
  await ui.choose("demo:two");
  ui.press("enter");
  await ui.waitFor("Tools");
  ui.press("escape");
  await ui.waitFor(/A model +demo:two/);
  ui.press("enter");
  await ui.waitFor("Tools");
  expect(await finish(setting, running)).toMatchObject([{ model: "two" }, { effort: "high" }]);

  const again = run(["Another task"]);
  await ui.waitFor(/B effort +high/);
  ui.press("escape");
  expect((await again).text).toBe("Nothing was planned.");
});

async function openTools(setting: ReturnType<typeof setUp>) {
  const running = setting.run(["A task"]);
  await setting.ui.waitFor("demo:one");
  setting.ui.press("enter");
  await setting.ui.waitFor("Tools");
  return { running };
}

test("read tools are on, the rest off, and each row says why", { tags: "unix" }, async () => {
  const setting = setUp({ screens: true, extraTools, options: { alwaysOffer: ["issue_*"] } });
  const { running } = await openTools(setting);
  const screen = await setting.ui.waitFor(/Protections: .*no sandbox/);
  expect(screen).toMatch(/\[x\] read +only reads.*\n.*\[x\] shell.*\n.*\[ \] docs_search/);
  expect(screen).toMatch(/\[x\] issue_read +in alwaysOffer.*\n.*\[ \] db_write +may write/);

  setting.ui.press("down", " ", "down", "down", " ", "down", " ");
  expect(setting.ui.text()).toContain("Policy widened by: tool db_write");
  const [setup] = await finish(setting, running);
  expect(setup.extraTools).toEqual(["db_write"]);
  expect(setup.tools).not.toHaveProperty("shell");
});

test("an MCP server that never answers holds nothing up", async () => {
  const setting = setUp({ screens: true, extraTools: new Promise(() => {}) });
  const { running } = await openTools(setting);
  expect(await finish(setting, running)).toHaveLength(1);
});

describe("Jev", () => {
  /** Answers only when `reply` is called, and then thinks that every tool would help. */
  async function startJev() {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => server.close().closeAllConnections());
    vi.stubEnv("TYPESAFE_API_KEY", "dummy");
    const asked = once(server, "request").then(async ([request, response]) => {
      const body = await json(request);
      const answers = Object.fromEntries(
        Object.keys(body.questions).map((id) => [id, { type: "noul", noul: 0.9 }]),
      );
      const reply = (status = 200, text = JSON.stringify({ answers })) =>
        response.writeHead(status).end(text);
      return { body, key: request.headers.authorization, reply };
    });
    const options = { jev: { url: `http://127.0.0.1:${server.address().port}/v1/systemone` } };
    return { asked, setting: setUp({ screens: true, extraTools, options }) };
  }

  test("selects only readers, and never against the user", async () => {
    const { asked, setting } = await startJev();
    const { running } = await openTools(setting);
    const { body, key, reply } = await asked;
    expect(key).toBe("Bearer dummy");
    expect(body).toMatchObject({ model: "jev-latest", state: { task: "A task" } });

    await setting.ui.waitFor("Asking Jev");
    // From the end of the list, since Windows has no row for the shell.
    setting.ui.press(...Array(5).fill("down"), "up", " ", " ");
    reply();
    const screen = await setting.ui.waitFor(/\[x\] docs_search +Jev suggests it/);
    expect(screen).toMatch(/\[ \] issue_read +your choice/);
    expect(screen).toMatch(/\[ \] db_write +Jev suggests it, but it may write/);
    expect(await finish(setting, running)).toMatchObject([{ extraTools: ["docs_search"] }]);
  });

  test.each([
    [500, "", "status 500"],
    [200, "<html>", "could not be read"],
  ])("failing with %i changes nothing", async (status, text, message) => {
    const { asked, setting } = await startJev();
    const { running } = await openTools(setting);
    (await asked).reply(status, text);
    await setting.ui.waitFor(message);
    expect((await finish(setting, running))[0].extraTools).toBeUndefined();
  });

  test("staying silent holds nothing up", async () => {
    const { asked, setting } = await startJev();
    const { running } = await openTools(setting);
    await asked;
    expect(await finish(setting, running)).toHaveLength(1);
  });
});
