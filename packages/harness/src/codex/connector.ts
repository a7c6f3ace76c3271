import type { ExtraTool, Model } from "@pugi/host/contract/runner";
import * as z from "zod";
import type { Connector, Launch } from "../connector.ts";
import { request } from "../process/query.ts";
import type { ProcessSpec } from "../process/run.ts";
import type { Scratch } from "../process/scratch.ts";
import { mcpName, toolsOf } from "../tool-names.ts";
import { TOOL_SERVER_NAME } from "../tool-server.ts";
import { privateHome, readUserConfig, type UserConfig } from "./home.ts";
import { readCodexStream } from "./stream.ts";

/** These delegate to further agents or run for hours, which a child must not. */
const UNFIT_EFFORTS = new Set(["ultra", "persistent"]);

/** A server's tools are declared to the model at once, and run without asking. */
const DIRECT = {
  required: true,
  omit_tools_from: ["deferred", "code_mode"],
  default_tools_approval_mode: "approve",
};

const account = z.object({ account: z.object({}).nullish(), requiresOpenaiAuth: z.boolean() });
const codexModel = z.object({
  model: z.string(),
  displayName: z.string(),
  isDefault: z.boolean(),
  supportedReasoningEfforts: z.array(z.object({ reasoningEffort: z.string() })),
});
const mcpTool = z.object({
  name: z.string(),
  description: z.string().default(""),
  annotations: z.object({ readOnlyHint: z.boolean().optional() }).optional(),
});
const mcpServer = z.object({ name: z.string(), tools: z.record(z.string(), mcpTool) });

export const codex: Connector = {
  name: "codex",
  label: "Codex",
  npmPackage: "@openai/codex",
  oldestTested: "0.172.0",
  howToLogIn: "Run `codex login`, with credentials stored in a file (the default).",
  variables: /^(CODEX_API_KEY|CODEX_CA_CERTIFICATE|OPENAI_(BASE_URL|ORGANIZATION|PROJECT))$/,
  models,
  extraTools,
  launch,
  reader: readCodexStream,
};

async function models(scratch: Scratch): Promise<Model[]> {
  const user = await readUserConfig(scratch);
  const server = await startAppServer(scratch, { ...user, mcp_servers: {} });
  // The list is the same when nobody is logged in.
  const login = await server.call("account/read", account);
  if (login.requiresOpenaiAuth && !login.account && !scratch.userEnv.CODEX_API_KEY) return [];

  const catalog = await server.list("model/list", codexModel);
  const all = catalog.map(({ model, displayName, supportedReasoningEfforts }) => {
    const efforts = supportedReasoningEfforts.map(({ reasoningEffort }) => reasoningEffort);
    return {
      id: model,
      label: displayName,
      efforts: efforts.filter((level) => !UNFIT_EFFORTS.has(level)),
    };
  });
  const usual = user.model ?? catalog.find(({ isDefault }) => isDefault)?.model;
  if (usual === undefined) return all;
  const first = all.find(({ id }) => id === usual) ?? { id: usual, label: usual, efforts: [] };
  return [first, ...all.filter((model) => model !== first)];
}

async function extraTools(scratch: Scratch): Promise<ExtraTool[]> {
  const user = await readUserConfig(scratch);
  if (!user.mcp_servers) return [];
  const appServer = await startAppServer(scratch, user);
  const servers = await appServer.list("mcpServerStatus/list", mcpServer);
  return servers.flatMap((server) =>
    Object.values(server.tools).map(({ name, description, annotations }) => ({
      name: mcpName(server.name, name),
      description,
      readOnly: annotations?.readOnlyHint === true,
    })),
  );
}

async function launch(scratch: Scratch, plan: Launch): Promise<ProcessSpec> {
  const { toolServer } = plan;
  const user = await readUserConfig(scratch);
  const servers: UserConfig["mcp_servers"] = {};
  for (const [name, server] of Object.entries(user.mcp_servers ?? {})) {
    const selected = toolsOf(name, plan.extraTools);
    if (selected.length > 0) servers[name] = { ...server, ...DIRECT, enabled_tools: selected };
  }
  if (toolServer) {
    const headers = { Authorization: `Bearer ${toolServer.token}` };
    servers[TOOL_SERVER_NAME] = { ...DIRECT, url: toolServer.url, http_headers: headers };
  }

  const env = await privateHome(scratch, {
    ...user,
    model: plan.model ?? user.model,
    model_reasoning_effort: plan.effort,
    model_instructions_file: plan.instructionsFile,
    mcp_servers: servers,
  });
  const flags = ["--json", "--ephemeral", "--skip-git-repo-check", "--ignore-rules"];
  return { args: ["exec", ...flags, "--sandbox", "read-only", "-"], env };
}

async function startAppServer(scratch: Scratch, config: UserConfig) {
  const env = await privateHome(scratch, config);
  const running = scratch.start({ args: ["app-server"], env });
  let id = 0;

  async function call<Result>(method: string, result: z.ZodType<Result>, params = {}) {
    const envelope = z.object({
      id: z.literal(++id),
      result: z.unknown().optional(),
      error: z.object({ message: z.string() }).optional(),
    });
    const response = await request(running, { id, method, params }, envelope);
    if (response.error) throw new Error(response.error.message);
    return result.parse(response.result);
  }

  async function list<Item>(
    method: string,
    item: z.ZodType<Item>,
    cursor?: string,
  ): Promise<Item[]> {
    const page = z.object({ data: z.array(item), nextCursor: z.string().nullish() });
    const { data, nextCursor } = await call(method, page, { cursor });
    return nextCursor ? [...data, ...(await list(method, item, nextCursor))] : data;
  }

  await call("initialize", z.unknown(), { clientInfo: { name: TOOL_SERVER_NAME, version: "1" } });
  running.write(`${JSON.stringify({ method: "initialized" })}\n`);
  return { call, list };
}
