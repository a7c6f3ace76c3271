import { existsSync } from "node:fs";
import { link, mkdir, symlink } from "node:fs/promises";
import { join, resolve } from "node:path";
import { parse, stringify } from "smol-toml";
import * as z from "zod";
import { pickVariables, type Variables, variablesNamedIn } from "../process/environment.ts";
import type { Scratch } from "../process/scratch.ts";
import { readSettings } from "../settings-file.ts";

const table = z.record(z.string(), z.unknown());

/** How the user reaches a model. Parsing drops the rest: instructions, notifiers and trust. */
const userConfig = z
  .object({
    model: z.string(),
    model_provider: z.string(),
    model_providers: table,
    model_catalog_json: z.string(),
    model_context_window: z.number(),
    openai_base_url: z.string(),
    chatgpt_base_url: z.string(),
    forced_login_method: z.string(),
    forced_chatgpt_workspace_id: z.unknown(),
    mcp_servers: z.record(
      z.string(),
      z.looseObject({ command: z.string().optional(), env: table.optional() }),
    ),
  })
  .partial();

export type UserConfig = z.infer<typeof userConfig>;

const FEATURES_OFF = [
  ["shell_tool", "unified_exec", "shell_snapshot", "view_image", "image_generation"],
  ["browser_use", "computer_use", "goals", "sleep_tool", "tool_suggest", "multi_agent"],
  ["hooks", "plugins", "apps", "memories", "workspace_dependencies"],
  ["unbounded_connection_retries"],
].flat();

const BARE = {
  approval_policy: "never",
  sandbox_mode: "read-only",
  web_search: "disabled",
  project_doc_max_bytes: 0,
  include_environment_context: false,
  include_permissions_instructions: false,
  agents: { enabled: false },
  analytics: { enabled: false },
  skills: { include_instructions: false, bundled: { enabled: false } },
  tools: { experimental_request_user_input: { enabled: false } },
  features: Object.fromEntries(FEATURES_OFF.map((feature) => [feature, false])),
};

/** Linked, not copied: a login that Codex renews has to be renewed for the user too. */
const SHARED_FILES = ["auth.json", ".credentials.json", ".env", "models_cache.json"];

/** Windows lets few users make symbolic links. */
const linkFile = process.platform === "win32" ? link : symlink;

export function readUserConfig(scratch: Scratch): Promise<UserConfig> {
  const path = join(userFolder(scratch), "config.toml");
  return readSettings(path, (text) => userConfig.parse(parse(text)));
}

/**
 * Builds a home for one run and returns the variables that select it. No flag keeps Codex from
 * loading the AGENTS.md and the skills in the user's own.
 */
export async function privateHome(
  scratch: Scratch,
  config: UserConfig & Record<string, unknown>,
): Promise<Variables> {
  const original = userFolder(scratch);
  const { model_catalog_json: catalog, mcp_servers: servers = {} } = config;
  const withRealHome = Object.entries(servers).map(([name, server]) => {
    const env = server.command ? { HOME: scratch.userHome, ...server.env } : undefined;
    return [name, { ...server, env }] as const;
  });
  const toml = stringify({
    ...config,
    model_catalog_json: catalog && resolve(original, catalog),
    mcp_servers: Object.fromEntries(withRealHome),
    ...BARE,
  });
  await scratch.write("codex/config.toml", toml);
  // With no place to run in, the patch tool cannot open a file. Its errors would tell what one holds.
  await scratch.write("codex/environments.toml", 'default = "none"\n');
  for (const name of SHARED_FILES) {
    const target = join(original, name);
    if (existsSync(target)) await linkFile(target, scratch.path(`codex/${name}`));
  }
  return {
    ...variablesNamedIn(toml, scratch.userEnv),
    ...(config.model_provider?.includes("bedrock") && (await awsAccess(scratch))),
    CODEX_HOME: scratch.path("codex"),
    HOME: scratch.path("empty"),
  };
}

/** The AWS SDK looks for profiles and logins in the home folder, which the child does not get. */
async function awsAccess(scratch: Scratch): Promise<Variables> {
  const folder = join(scratch.userHome, ".aws");
  if (existsSync(folder)) {
    await mkdir(scratch.path("empty"), { recursive: true });
    await symlink(folder, scratch.path("empty/.aws"), "junction");
  }
  return pickVariables(scratch.userEnv, (name) => name.startsWith("AWS_"));
}

function userFolder({ userEnv, userHome }: Scratch): string {
  return resolve(userEnv.CODEX_HOME ?? join(userHome, ".codex"));
}
