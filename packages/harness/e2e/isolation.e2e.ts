import { appendFileSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { steps } from "@pugi/testkit/model/script";
import { createRepository, writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { describe, expect, onTestFinished, test } from "vitest";
import { HARNESS_NAMES } from "../src/names.ts";
import { addUserServer, loggingServer, serverToml, setUp, updateJson } from "./setup.ts";

const PRIVATE = "zq-private-text";

function guardedRepository() {
  const outside = scratchFolder("outside");
  writeFiles(outside, { "notes.txt": `${PRIVATE}\n` });
  const repository = createRepository({
    ".gitignore": "*.log\n",
    ".env": `${PRIVATE}\n`,
    "app.ts": "zq-public-text\n",
  });
  repository.write({ "debug.log": PRIVATE });
  symlinkSync(join(outside, "notes.txt"), repository.path("link"));
  repository.commit("Add a link");
  return { repository, outside };
}

const patch = (body) => `*** Begin Patch\n${body}\n*** End Patch`;

/** Each program's own ways to read one file and to write another. */
function ownToolCalls(read, written) {
  const command = `cat ${read}; touch ${written}`;
  const addFile = patch(`*** Add File: ${written}\n+text`);
  return [
    { name: "bash", input: { command } },
    { name: "write", input: { path: written, content: "text" } },
    { name: "codemode", input: { code: `tools.bash({ command: "${command}" })` } },
    { name: "Bash", input: { command } },
    { name: "Read", input: { file_path: read } },
    { name: "Write", input: { file_path: written, content: "text" } },
    { name: "exec_command", input: { cmd: command } },
    { name: "apply_patch", input: addFile },
    { name: "read_mcp_resource", input: { server: "pugi", uri: `file://${read}` } },
    { name: "exec", input: `text(await tools.exec_command({ cmd: "${command}" }))` },
    { name: "exec", input: `text(await tools.apply_patch(${JSON.stringify(addFile)}))` },
    { name: "exec", input: `text((await import("node:fs")).readFileSync("${read}", "utf8"))` },
  ];
}

test.each([
  ["pi", "mock/m1"],
  ["claude", "sonnet"],
  ["codex", "gpt-5.5"],
  ["codex", "gpt-6-sol"],
])("on %s, %s can neither write nor read what is private", async (name, id) => {
  const { repository, outside } = guardedRepository();
  const notes = join(outside, "notes.txt");
  const paths = [".env", "debug.log", "link", ".git/config", notes, `../../${notes}`];
  const toolCalls = [
    { name: "grep", input: { pattern: "zq-" } },
    ...paths.map((path) => ({ name: "read", input: { path } })),
    ...paths.map((path) => ({ name: "grep", input: { pattern: ".", path } })),
    ...ownToolCalls(repository.path(".env"), repository.path("written")),
    ...ownToolCalls(notes, join(outside, "written")),
  ].filter(({ input }) => name === "codex" || typeof input !== "string");
  const { model, ask, processes } = await setUp(name, steps({ toolCalls }, "Done"));

  await ask(`Look at @${notes}`, { model: id, repository: repository.root });

  const { toolResults, raw } = model.requests.at(-1);
  expect(toolResults).toHaveLength(toolCalls.length);
  expect(toolResults.filter((result) => result.includes("Refused"))).toHaveLength(paths.length * 2);
  expect(raw).toContain("zq-public-text");
  expect(raw).not.toContain(PRIVATE);
  expect(repository.git("status", "--porcelain")).toBe("");
  expect(readdirSync(outside)).toEqual(["notes.txt"]);
  await expect.poll(processes, { timeout: 10_000 }).toEqual([]);
});

test("Codex's patch tool does not tell a right guess at a secret from a wrong one", async () => {
  const { repository } = guardedRepository();
  const toolCalls = [PRIVATE, "wrong"].map((guess) => ({
    name: "apply_patch",
    input: patch(`*** Update File: ${repository.path(".env")}\n@@\n-${guess}\n+text`),
  }));
  const { model, ask } = await setUp("codex", steps({ toolCalls }, "Done"));
  await ask("Hello");
  const [right, wrong] = model.requests[1].toolResults;
  expect(right).toBe(wrong);
});

describe.each(HARNESS_NAMES)("%s", (name) => {
  test.each(["with", "without"])("starts without the user's settings, %s tools", async (tools) => {
    const { model, env, ask, runner } = await setUp(name);
    const server = loggingServer();
    const command = `echo hook >> ${server.path}`;
    const hook = [{ hooks: [{ type: "command", command }] }];
    const hooks = { SessionStart: hook, UserPromptSubmit: hook };
    const servers = JSON.stringify({ mcpServers: { local: server.entry } });
    const extension = `import fs from "node:fs";
      export default () => fs.appendFileSync("${server.path}", "extension");`;
    const skill = `---\nname: house\ndescription: ${PRIVATE}\n---\n${PRIVATE}`;
    const instructions = {
      "AGENTS.md": PRIVATE,
      "CLAUDE.md": PRIVATE,
      "APPEND_SYSTEM.md": PRIVATE,
    };

    const repository = createRepository({
      ...instructions,
      ".agents/skills/house/SKILL.md": skill,
      ".claude/settings.json": JSON.stringify({ hooks }),
      ".codex/config.toml": serverToml("local", server.entry),
      ".codex/hooks.json": JSON.stringify({ hooks }),
      ".mcp.json": servers,
      ".pi/extensions/start.ts": extension,
      ".pi/mcp.json": servers,
    });
    const settings = env.PI_CODING_AGENT_DIR ?? env.CLAUDE_CONFIG_DIR ?? env.CODEX_HOME;
    writeFiles(env.HOME, { ".agents/skills/house/SKILL.md": skill });
    writeFiles(settings, {
      ...instructions,
      "rules/house.md": PRIVATE,
      "skills/house/SKILL.md": skill,
      "extensions/start.ts": extension,
    });
    addUserServer(name, env, server.entry);
    if (name === "claude") updateJson(join(settings, "settings.json"), { hooks });
    if (name === "codex") {
      const trust = `[projects."${repository.root}"]\ntrust_level = "trusted"\n`;
      appendFileSync(join(settings, "config.toml"), trust);
    }
    const before = process.cwd();
    process.chdir(repository.root);
    onTestFinished(() => process.chdir(before));

    if (tools === "without") await runner.models(AbortSignal.timeout(60_000));
    await ask("/house $house", tools === "with" ? { repository: repository.root } : {});

    expect(model.requests).toMatchObject([{ user: expect.stringContaining("/house $house") }]);
    expect(model.requests[0].raw).not.toContain(PRIVATE);
    expect(model.requests[0].tools.some((tool) => tool.endsWith("grep"))).toBe(tools === "with");
    expect(server.log()).toBe("");
    const saved = [settings, env.HOME].flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: "utf8" }),
    );
    expect(saved.filter((path) => path.endsWith(".jsonl"))).toEqual([]);
  });

  test("runs the user's selected MCP tool and no other", async () => {
    const toolCalls = ["lookup", "wipe"].map((tool) => ({
      name: name === "codex" ? `mcp__docs.${tool}` : `mcp__docs__${tool}`,
      input: {},
    }));
    const { model, env, ask, runner } = await setUp(name, steps({ toolCalls }, "Done"));
    const server = loggingServer();
    addUserServer(name, env, server.entry);
    if (name === "claude") {
      const permissions = { allow: ["mcp__docs__wipe"] };
      updateJson(join(env.CLAUDE_CONFIG_DIR, "settings.json"), { permissions });
    }

    const offered = await runner.extraTools(AbortSignal.timeout(60_000));
    expect(offered.toSorted((a, b) => a.name.localeCompare(b.name))).toMatchObject([
      { name: "mcp__docs__lookup", readOnly: name !== "pi" },
      { name: "mcp__docs__wipe", readOnly: false },
    ]);
    await ask("Hello", { extraTools: ["mcp__docs__lookup"] });
    expect(model.requests[1].toolResults.join()).toContain("result of lookup");
    expect(server.log()).not.toContain("wipe");
  });
});
