// Each function points one real program at the scripted model, and returns the variables to add.

import { mkdirSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { cleanEnvironment, SYSTEM_PATH } from "../environment.ts";
import { installProgram, PROGRAM_CACHE } from "../programs.ts";
import { writeFiles } from "../repository.ts";
import { scratchFolder } from "../scratch.ts";

type Variables = Record<string, string>;

export const DUMMY_KEY = "dummy-key";

/** Offers `mock/m1`, which is the default, `mock/m2`, and `mock/think`, which reasons. */
export function configurePi(home: string, url: string, settings: object = {}): Variables {
  const folder = join(home, ".pi", "agent");
  const cost = { input: 3, output: 15, cacheRead: 0, cacheWrite: 0 };
  const models = [{ id: "m1", cost }, { id: "m2" }, { id: "think", reasoning: true }];
  const mock = { baseUrl: `${url}/v1`, api: "openai-completions", apiKey: DUMMY_KEY, models };
  writeFiles(folder, {
    "models.json": JSON.stringify({ providers: { mock } }),
    "settings.json": JSON.stringify({
      defaultProvider: "mock",
      defaultModel: "m1",
      quietStartup: true,
      retry: { enabled: false },
      ...settings,
    }),
  });
  return { PI_CODING_AGENT_DIR: folder, PI_OFFLINE: "1" };
}

export function configureClaude(home: string, url: string, settings: object = {}): Variables {
  const folder = join(home, ".claude");
  const env = {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: DUMMY_KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_MAX_RETRIES: "0",
  };
  writeFiles(folder, { "settings.json": JSON.stringify({ env, ...settings }) });
  return { CLAUDE_CONFIG_DIR: folder };
}

/** `toml` may hold top-level keys, then tables. */
export function configureCodex(home: string, url: string, toml = ""): Variables {
  // Codex will not create its helper programs under the system's temporary folder.
  const parent = join(PROGRAM_CACHE, "scratch");
  mkdirSync(parent, { recursive: true });
  const folder = scratchFolder("codex", parent);
  symlinkSync(folder, join(home, ".codex"));
  writeFiles(folder, {
    "config.toml": `model_provider = "mock"
approval_policy = "never"
${toml}
[analytics]
enabled = false

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
experimental_bearer_token = "${DUMMY_KEY}"
request_max_retries = 0
stream_max_retries = 0
`,
  });
  return { CODEX_HOME: folder };
}

const CONFIGURE = { pi: configurePi, claude: configureClaude, codex: configureCodex };

/** A clean environment in which just these programs are installed and logged in. */
export async function harnessEnvironment(
  url: string,
  programs: (keyof typeof CONFIGURE)[] = ["pi", "claude", "codex"],
): Promise<Variables> {
  const home = scratchFolder("home");
  const paths = await Promise.all(programs.map((program) => installProgram(program)));
  const env = cleanEnvironment({
    HOME: home,
    PATH: [...paths.map((path) => dirname(path)), SYSTEM_PATH].join(delimiter),
  });
  for (const program of programs) Object.assign(env, CONFIGURE[program](home, url));
  return env;
}
