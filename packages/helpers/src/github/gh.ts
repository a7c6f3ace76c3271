import { UserError } from "@pugi/toolkit/errors";
import { findProgram } from "@pugi/toolkit/find-program";

export interface GhContext {
  /** The folder to run in. Its remotes name the repository when the arguments do not. */
  root: string;
  /** The GitHub to talk to, where it may be an Enterprise server. */
  host?: string;
  signal?: AbortSignal;
}

export interface GhOptions {
  input?: string;
  timeoutMs?: number;
}

const ADVICE = {
  "not-installed": "Install it from https://cli.github.com.",
  "not-logged-in": "Run `gh auth login`, or set a valid GH_TOKEN.",
  timeout: "Check your connection and try again.",
  failed: "Run `gh auth status` to check its login and access.",
};

const PUBLIC_HOST = "github.com";
const DEFAULT_TIMEOUT_MS = 30_000;
const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;
const NOT_LOGGED_IN_EXIT_CODE = 4;

/** gh 2.97 and later withhold a reply that holds an ESC byte. Older versions reject this flag. */
const ALLOW_ESCAPES = "--allow-escape-sequences";

/**
 * What gh needs to find git, its settings, its token or keyring, and a way out to the network.
 * The rest is dropped: `CLICOLOR_FORCE` colours JSON, and `GH_REPO` changes the repository.
 */
const INHERITED = [
  /^(PATH|PATHEXT|HOME|USER|TMPDIR|TEMP|TMP|SYSTEMROOT|USERPROFILE|APPDATA|LOCALAPPDATA)$/i,
  /^(GH_CONFIG_DIR|GH_HOST|(GH|GITHUB)(_ENTERPRISE)?_TOKEN|GITHUB_ACTIONS)$/,
  /^(XDG_\w+|DBUS_SESSION_BUS_ADDRESS|GIT_CONFIG_(GLOBAL|SYSTEM|NOSYSTEM))$/,
  /^((HTTPS?|ALL|NO)_PROXY|SSL_CERT_(FILE|DIR))$/i,
];

export class GhError extends UserError {
  override name = "GhError";
  readonly fault: keyof typeof ADVICE;
  /** GitHub's reply, which for GraphQL may hold partial data beside its errors. */
  readonly stdout: string;
  readonly stderr: string;

  constructor(fault: GhError["fault"], failed: string, output: { stdout: string; stderr: string }) {
    super(failed, ADVICE[fault]);
    this.fault = fault;
    this.stdout = output.stdout;
    this.stderr = output.stderr;
  }
}

/** gh's output, byte for byte. It is untrusted text and may hold terminal escapes. */
export async function gh(
  context: GhContext,
  args: string[],
  options: GhOptions = {},
): Promise<string> {
  const isNamed = args[0] === "api" && context.host === PUBLIC_HOST;
  const hostFlag = isNamed ? ["--hostname", PUBLIC_HOST] : [];
  const program = findProgram("gh");
  if (!program) {
    throw new GhError("not-installed", "gh is not installed.", { stdout: "", stderr: "" });
  }
  const { execa } = await import("execa");
  const result = await execa(program, [...args, ...hostFlag], {
    cwd: context.root,
    env: ghEnvironment(context.host),
    extendEnv: false,
    input: options.input ?? "",
    timeout: options.timeoutMs ?? DEFAULT_TIMEOUT_MS,
    cancelSignal: context.signal,
    maxBuffer: MAX_OUTPUT_BYTES,
    stripFinalNewline: false,
    reject: false,
  });
  context.signal?.throwIfAborted();
  if (!result.failed) return result.stdout;

  const { stderr } = result;
  if (stderr.includes(ALLOW_ESCAPES) && !args.includes(ALLOW_ESCAPES)) {
    return gh(context, [...args, ALLOW_ESCAPES], options);
  }
  if (result.timedOut) throw new GhError("timeout", "GitHub did not answer in time.", result);
  if (result.exitCode === NOT_LOGGED_IN_EXIT_CODE || stderr.includes("HTTP 401")) {
    throw new GhError("not-logged-in", "gh is not logged in to GitHub.", result);
  }
  throw new GhError("failed", `gh failed (${stderr.trim() || result.shortMessage}).`, result);
}

/** The items on all pages of a REST list. `--slurp` would need gh 2.48. */
export async function ghList(
  context: GhContext,
  path: string,
  options?: GhOptions,
): Promise<unknown[]> {
  const lines = await gh(context, ["api", "--paginate", "--jq", ".[] | @json", path], options);
  return lines.split("\n").flatMap((line) => (line === "" ? [] : [JSON.parse(line) as unknown]));
}

function ghEnvironment(host?: string): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) =>
    INHERITED.some((pattern) => pattern.test(name)),
  );
  return {
    ...Object.fromEntries(inherited),
    ...(host !== undefined && hostEnvironment(host)),
    GH_NO_UPDATE_NOTIFIER: "1",
    GH_PROMPT_DISABLED: "1",
    GH_TELEMETRY: "false",
    NO_COLOR: "1",
  };
}

/** gh would give the enterprise token to any server but github.com, and the other token to none. */
function hostEnvironment(host: string): NodeJS.ProcessEnv {
  const { GH_HOST = host, GITHUB_SERVER_URL, GH_TOKEN, GITHUB_TOKEN } = process.env;
  const given = process.env.GH_ENTERPRISE_TOKEN || process.env.GITHUB_ENTERPRISE_TOKEN;
  const ofJob = GITHUB_SERVER_URL === `https://${host}` ? GH_TOKEN || GITHUB_TOKEN : undefined;
  return {
    // With GH_HOST, gh sends its request even when it is logged out. `--hostname` takes no port.
    GH_HOST: host === PUBLIC_HOST ? undefined : host,
    GH_ENTERPRISE_TOKEN: (GH_HOST === host && given) || ofJob,
    GITHUB_ENTERPRISE_TOKEN: undefined,
  };
}
