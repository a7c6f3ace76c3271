import { join } from "node:path";
import * as z from "zod";
import type { Scratch } from "../process/scratch.ts";
import { readSettings } from "../settings-file.ts";

/** How the user reaches a model. Parsing drops the rest: hooks, plugins, styles and permissions. */
const access = z
  .object({
    env: z.record(z.string(), z.unknown()),
    model: z.unknown(),
    modelOverrides: z.unknown(),
    apiKeyHelper: z.unknown(),
    awsAuthRefresh: z.unknown(),
    awsCredentialExport: z.unknown(),
    gcpAuthRefresh: z.unknown(),
    forceLoginMethod: z.unknown(),
    forceLoginOrgUUID: z.unknown(),
  })
  .partial();

const state = z.object({ mcpServers: z.record(z.string(), z.unknown()).default({}) });

const BARE_VARIABLES = {
  // Otherwise `@path` in a prompt, and so in a diff, inlines any file on the disk.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1",
  ENABLE_TOOL_SEARCH: "false",
};

/** The only settings that a child loads. */
export async function childSettings({ userEnv, userHome }: Scratch): Promise<object> {
  const folder = userEnv.CLAUDE_CONFIG_DIR ?? join(userHome, ".claude");
  const user = await readJson(join(folder, "settings.json"), access);
  return { ...user, env: { ...user.env, ...BARE_VARIABLES }, disableAllHooks: true };
}

/** The MCP servers that the user added for every project. A repository's are never read. */
export async function userServers({
  userEnv,
  userHome,
}: Scratch): Promise<Record<string, unknown>> {
  const path = join(userEnv.CLAUDE_CONFIG_DIR ?? userHome, ".claude.json");
  return (await readJson(path, state)).mcpServers;
}

function readJson<Value>(path: string, schema: z.ZodType<Value>): Promise<Value> {
  return readSettings(path, (text) => schema.parse(JSON.parse(text.trim() || "{}")));
}
