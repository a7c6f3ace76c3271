import { join } from "node:path";
import type { ExtraTool, Model } from "@pugi/host/contract/runner";
import { readText } from "@pugi/toolkit/storage/files";
import * as z from "zod";
import type { Connector, Launch } from "../connector.ts";
import { type Variables, variablesNamedIn } from "../process/environment.ts";
import { outputOf, request } from "../process/query.ts";
import type { ProcessSpec } from "../process/run.ts";
import type { Scratch } from "../process/scratch.ts";
import { mcpName } from "../tool-names.ts";
import { TOOL_SERVER_NAME } from "../tool-server.ts";
import { extensionSource } from "./extension.ts";
import { readPiStream } from "./stream.ts";

/** Discovery uses these too: a provider that an extension adds is one that no child can run. */
const BARE = [
  "--no-session",
  "--no-extensions",
  "--no-skills",
  "--no-prompt-templates",
  "--no-context-files",
  "--no-themes",
  "--no-approve",
  "--offline",
];

/** Pi's own folder, and the keys of the providers that it has built in. */
const VARIABLES = [
  "PI_CODING_AGENT_DIR|COPILOT_GITHUB_TOKEN|HF_TOKEN",
  "(ANTHROPIC|AWS|AZURE_OPENAI|GOOGLE)_.+|CLOUDFLARE_(API_KEY|ACCOUNT_ID|GATEWAY_ID)",
  "(AI_GATEWAY|ANT_LING|BASETEN|CEREBRAS|DEEPSEEK|FIREWORKS|GEMINI|GROQ|KIMI|META)_API_KEY",
  "(MISTRAL|MOONSHOT|NVIDIA|OPENAI|OPENCODE|OPENROUTER|RADIUS|TOGETHER|XAI)_API_KEY",
  "(MINIMAX|QWEN|XIAOMI|ZAI)(_.+)?_API_KEY",
];

const USUAL_EFFORTS = ["off", "minimal", "low", "medium", "high"];
const EFFORTS = [...USUAL_EFFORTS, "xhigh", "max"];

const modelName = z.object({ provider: z.string(), id: z.string() });
const piModel = modelName.extend({
  name: z.string(),
  reasoning: z.boolean(),
  thinkingLevelMap: z.record(z.string(), z.unknown()).optional(),
});
const serverList = z.object({
  servers: z.array(z.object({ name: z.string(), tools: z.array(z.string()).default([]) })),
});

export const pi: Connector = {
  name: "pi",
  label: "Pi",
  npmPackage: "@earendil-works/pi-coding-agent",
  oldestTested: "1.6.0",
  howToLogIn: "Start `pi` and run /login.",
  variables: new RegExp(`^(${VARIABLES.join("|")})$`),
  efforts: EFFORTS,
  models,
  extraTools,
  launch,
  reader: readPiStream,
};

async function models(scratch: Scratch): Promise<Model[]> {
  const env = await namedVariables(scratch, ["models.json", "auth.json"]);
  const running = scratch.start({ args: ["--mode", "rpc", ...BARE, "--no-tools"], env });
  async function command<Data>(type: string, data: z.ZodType<Data>): Promise<Data> {
    const envelope = z.object({ id: z.literal(type), data: z.unknown() });
    return data.parse((await request(running, { id: type, type }, envelope)).data);
  }
  const available = await command("get_available_models", z.object({ models: z.array(piModel) }));
  const { model } = await command("get_state", z.object({ model: modelName.nullish() }));

  const all = available.models.map((entry) => ({
    id: `${entry.provider}/${entry.id}`,
    label: `${entry.name} (${entry.provider})`,
    efforts: effortsOf(entry),
  }));
  const isDefault = ({ id }: Model) => id === `${model?.provider}/${model?.id}`;
  return all.toSorted((a, b) => Number(isDefault(b)) - Number(isDefault(a)));
}

/** A model's map turns a usual level off with `null`, and has to name a higher one. */
function effortsOf({ reasoning, thinkingLevelMap = {} }: z.infer<typeof piModel>): string[] {
  if (!reasoning) return [];
  return EFFORTS.filter((level) => {
    const mapped = thinkingLevelMap[level];
    return mapped === undefined ? USUAL_EFFORTS.includes(level) : mapped !== null;
  });
}

/** Pi lists only names, so no tool counts as read-only. */
async function extraTools(scratch: Scratch): Promise<ExtraTool[]> {
  const env = await namedVariables(scratch, ["mcp.json"]);
  const output = await outputOf(scratch.start({ args: ["mcp", "list", "--json"], env }));
  return serverList.parse(JSON.parse(output)).servers.flatMap(({ name, tools }) =>
    tools.map((tool) => ({
      name: mcpName(name, tool).replace(/\W/g, "_"),
      description: `${tool}, from the MCP server ${name}`,
      readOnly: false,
    })),
  );
}

async function launch(scratch: Scratch, plan: Launch): Promise<ProcessSpec> {
  const { model, effort, toolServer } = plan;
  const args = ["--mode", "json", ...BARE];
  // The user's APPEND_SYSTEM.md outlasts every flag but an empty text in its place.
  args.push("--system-prompt", plan.instructionsFile, "--append-system-prompt", "");
  if (model) args.push("--model", model);
  if (effort) args.push("--thinking", effort);

  const prefix = `${TOOL_SERVER_NAME}__`;
  const own = Object.keys(toolServer?.tools ?? {}).map((name) => prefix + name);
  const extra = plan.extraTools.filter((name) => /^mcp__\w+$/.test(name));
  const allowed = [...own, ...extra];
  if (allowed.length === 0) {
    args.push("--no-tools");
  } else {
    const source = extensionSource({ toolServer, prefix, allowed });
    args.push("--tools", allowed.join(","), "-e", await scratch.write("tools.js", source));
    await scratch.write("package.json", JSON.stringify({ type: "module" }));
  }

  const settings = ["models.json", "auth.json"];
  if (extra.length > 0) {
    args.push("-e", "builtin:mcp");
    settings.push("mcp.json");
  }
  return { args, env: await namedVariables(scratch, settings) };
}

async function namedVariables({ userEnv, userHome }: Scratch, files: string[]): Promise<Variables> {
  const folder = userEnv.PI_CODING_AGENT_DIR ?? join(userHome, ".pi", "agent");
  const texts = await Promise.all(files.map((file) => readText(join(folder, file))));
  return variablesNamedIn(texts.join("\n"), userEnv);
}
