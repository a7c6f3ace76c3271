import { setTimeout as sleep } from "node:timers/promises";
import type { ExtraTool, Model } from "@pugi/host/contract/runner";
import * as z from "zod";
import type { Connector, Launch } from "../connector.ts";
import { variablesNamedIn } from "../process/environment.ts";
import { outputOf, request } from "../process/query.ts";
import type { ProcessSpec, Running } from "../process/run.ts";
import type { Scratch } from "../process/scratch.ts";
import { mcpName, toolsOf } from "../tool-names.ts";
import { TOOL_SERVER_NAME } from "../tool-server.ts";
import { childSettings, userServers } from "./settings.ts";
import { readClaudeStream } from "./stream.ts";

const BARE = [
  ["--print", "--verbose", "--output-format", "stream-json"],
  ["--setting-sources", "", "--strict-mcp-config", "--disable-slash-commands"],
  ["--no-session-persistence", "--permission-mode", "dontAsk", "--tools", ""],
].flat();

/** Whatever decides which model is called, where, and with which credentials and certificates. */
const VARIABLES = [
  // Never the API key: Claude Code would bill it in place of the user's subscription.
  "ANTHROPIC_(?!API_KEY$).+",
  "CLAUDE_CONFIG_DIR|CLAUDE_CODE_(OAUTH_.+|USE_.+|SKIP_.+_AUTH|API_KEY_HELPER_TTL_MS)",
  "CLAUDE_CODE_(CLIENT_.+|CERT_STORE|PROXY_RESOLVES_HOSTS|GIT_BASH_PATH)",
  "CLAUDE_CODE_DISABLE_(EXPERIMENTAL_BETAS|NONESSENTIAL_TRAFFIC)|CLAUDE_CODE_MAX_OUTPUT_TOKENS",
  "DISABLE_(PROMPT_CACHING.*|TELEMETRY|ERROR_REPORTING)|API_TIMEOUT_MS",
  "(AWS|AZURE|CLOUDSDK|GOOGLE_CLOUD|VERTEX_REGION)_.+",
  "CLOUD_ML_REGION|GCLOUD_PROJECT|GOOGLE_APPLICATION_CREDENTIALS",
];

const POLL_MS = 100;

const authStatus = z.object({ loggedIn: z.boolean() });
const modelList = z.object({
  models: z.array(
    z.object({
      value: z.string(),
      displayName: z.string(),
      supportedEffortLevels: z.array(z.string()).default([]),
    }),
  ),
});
const mcpTool = z.object({
  name: z.string(),
  description: z.string().optional(),
  annotations: z.object({ readOnly: z.boolean().optional() }).optional(),
});
const serverList = z.object({
  mcpServers: z.array(
    z.object({ name: z.string(), status: z.string(), tools: z.array(mcpTool).default([]) }),
  ),
});

export const claude: Connector = {
  name: "claude",
  label: "Claude Code",
  npmPackage: "@anthropic-ai/claude-code",
  oldestTested: "2.1.333",
  howToLogIn: "Run `claude auth login`.",
  variables: new RegExp(`^(${VARIABLES.join("|")})$`),
  efforts: ["low", "medium", "high", "xhigh", "max"],
  models,
  extraTools,
  launch,
  reader: readClaudeStream,
};

async function models(scratch: Scratch): Promise<Model[]> {
  const [status, list] = await Promise.all([
    outputOf(scratch.start({ args: ["auth", "status"] })),
    startControlled(scratch, {}).then((running) => control(running, "initialize", modelList)),
  ]);
  if (!authStatus.parse(JSON.parse(status)).loggedIn) return [];
  return list.models.map(({ value, displayName, supportedEffortLevels }) => {
    return { id: value, label: displayName, efforts: supportedEffortLevels };
  });
}

async function extraTools(scratch: Scratch): Promise<ExtraTool[]> {
  const servers = await userServers(scratch);
  if (Object.keys(servers).length === 0) return [];
  const running = await startControlled(scratch, servers);
  let list = await control(running, "mcp_status", serverList);
  while (list.mcpServers.some(({ status }) => status === "pending")) {
    await sleep(POLL_MS);
    list = await control(running, "mcp_status", serverList);
  }
  return list.mcpServers.flatMap((server) =>
    server.tools.map(({ name, description, annotations }) => ({
      name: mcpName(asInToolName(server.name), asInToolName(name)),
      description: description ?? `${name}, from the MCP server ${server.name}`,
      readOnly: annotations?.readOnly === true,
    })),
  );
}

async function launch(scratch: Scratch, plan: Launch): Promise<ProcessSpec> {
  const { model, effort, toolServer, extraTools: extra } = plan;
  const known = extra.length > 0 ? Object.entries(await userServers(scratch)) : [];
  const chosen = known.filter(([name]) => toolsOf(asInToolName(name), extra).length > 0);
  const servers = Object.fromEntries(chosen);
  const allowed = extra.filter((name) => /^mcp__[\w-]+__[\w-]+$/.test(name));
  if (toolServer) {
    const headers = { Authorization: `Bearer ${toolServer.token}` };
    servers[TOOL_SERVER_NAME] = { type: "http", url: toolServer.url, headers };
    allowed.push(...Object.keys(toolServer.tools).map((name) => mcpName(TOOL_SERVER_NAME, name)));
  }

  const { args, env } = await bare(scratch, servers);
  args.push("--include-partial-messages", "--system-prompt-file", plan.instructionsFile);
  if (allowed.length > 0) args.push("--allowedTools", allowed.join(","));
  if (model) args.push("--model", model);
  if (effort) args.push("--effort", effort);
  // Each run would leave a folder of logs in the user's cache, but the user's servers need theirs.
  const cache = chosen.length === 0 && { XDG_CACHE_HOME: scratch.path("cache") };
  return { args, env: { ...env, ...cache } };
}

async function bare(scratch: Scratch, mcpServers: object): Promise<ProcessSpec> {
  const settings = JSON.stringify(await childSettings(scratch));
  const args = [...BARE, "--settings", await scratch.write("settings.json", settings)];
  // Safe mode is a second wall, but it also shuts out every MCP server.
  if (Object.keys(mcpServers).length === 0) return { args: [...args, "--safe-mode"] };

  const servers = JSON.stringify({ mcpServers });
  args.push("--mcp-config", await scratch.write("mcp.json", servers));
  const named = variablesNamedIn(servers, scratch.userEnv);
  return { args, env: { ...named, ANTHROPIC_API_KEY: undefined } };
}

async function startControlled(scratch: Scratch, servers: object): Promise<Running> {
  const { args, env } = await bare(scratch, servers);
  return scratch.start({ args: [...args, "--input-format", "stream-json"], env });
}

async function control<Data>(
  running: Running,
  subtype: string,
  data: z.ZodType<Data>,
): Promise<Data> {
  const envelope = z.object({
    response: z.object({ request_id: z.literal(subtype), response: z.unknown().optional() }),
  });
  const message = { type: "control_request", request_id: subtype, request: { subtype } };
  return data.parse((await request(running, message, envelope)).response.response);
}

function asInToolName(name: string): string {
  return name.replace(/[^\w-]/g, "_");
}
