import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { userInfo } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { REGISTRY_ACCESS } from "./registry.ts";

/** The real programs that tests and benchmarks run, by the name of their executable. */
export const PINNED = {
  pi: "@earendil-works/pi-coding-agent@1.11.0",
  opencode: "opencode-ai@1.19.5",
  claude: "@anthropic-ai/claude-code@2.1.358",
  codex: "@openai/codex@0.177.4",
  /** The oldest that the plugins support. */
  node: "node@20.19.0",
  pnpm: "pnpm@12.31.0",
  difit: "difit@2.2.7",
  diffprism: "diffprism@1.7.4",
};

/** The oldest release of each host that is tested. */
export const OLDEST = {
  pi: "@earendil-works/pi-coding-agent@1.6.0",
  opencode: "opencode-ai@1.18.31",
  claude: "@anthropic-ai/claude-code@2.1.333",
  codex: "@openai/codex@0.172.0",
};

export type Program = keyof typeof PINNED;

/** Outside the workspace, so that a plain install of this repository stays light. */
export const PROGRAM_CACHE =
  process.env.PUGI_TEST_CACHE ?? join(userInfo().homedir, ".cache", "pugi-plugins");

/** The path of a pinned program, installed on first use. */
export async function installProgram(program: Program, release = PINNED[program]): Promise<string> {
  return join(await installPackage(release), ".bin", program);
}

/** The `node_modules` folder that holds a pinned package, installed on first use. */
export async function installPackage(pinned: string, flags: string[] = []): Promise<string> {
  const folder = join(PROGRAM_CACHE, pinned.replace("/", "+"));
  if (!existsSync(folder)) {
    await mkdir(PROGRAM_CACHE, { recursive: true });
    const draft = await mkdtemp(`${folder}.partial-`);
    try {
      const args = ["install", "--prefix", draft, "--no-audit", "--no-fund", ...flags, pinned];
      await execa("npm", args, { env: REGISTRY_ACCESS });
      await rename(draft, folder);
    } catch (error) {
      // Another test worker can have installed it in the meantime.
      if (!existsSync(folder)) throw error;
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
  }
  return join(folder, "node_modules");
}
