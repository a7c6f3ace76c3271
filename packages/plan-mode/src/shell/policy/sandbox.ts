import { existsSync } from "node:fs";
import { delimiter } from "node:path";
import { findProgram } from "@pugi/toolkit/find-program";
import { execa, type Options } from "execa";
import { shellEnvironment } from "./environment.ts";

/** The system's own protection: no write outside the scratch folder, and no network. */
export interface Sandbox {
  name: "bubblewrap" | "sandbox-exec";
  wrap(argv: string[], scratch: string): string[];
}

const PROBE_TIMEOUT_MS = 5000;

/** Where services keep the sockets that a read-only mount would leave open. */
const SOCKET_FOLDERS = ["/tmp", "/run"];

const SEATBELT_PROFILE = `(version 1) (allow default) (deny network*) (deny file-write*)
(allow file-write* (literal "/dev/null") (subpath (param "SCRATCH")))`;

/** A sandbox that really works here; many systems forbid the namespaces that bubblewrap needs. */
export async function findSandbox(
  root: string,
  gitFolders: string[],
): Promise<Sandbox | undefined> {
  const environment = shellEnvironment(root);
  const readable = [root, ...gitFolders, ...(environment.PATH ?? "").split(delimiter)];
  const program = findProgram(
    process.platform === "darwin" ? "sandbox-exec" : "bwrap",
    environment,
  );
  if (!program) return undefined;

  const options = { env: environment, extendEnv: false, timeout: PROBE_TIMEOUT_MS, reject: false };
  const sandbox =
    process.platform === "darwin"
      ? seatbelt(program, await realGit(options))
      : bubblewrap(program, readable);
  // Git is what planners run most, and it can fail in a sandbox where `true` works.
  const [, ...args] = sandbox.wrap(["git", "--version"], root);
  return (await execa(program, args, options)).failed ? undefined : sandbox;
}

/** On macOS /usr/bin/git only starts Xcode's git, and first writes a cache, which the sandbox forbids. */
async function realGit(options: Options & { env: NodeJS.ProcessEnv }): Promise<string> {
  if (findProgram("git", options.env) !== "/usr/bin/git") return "git";
  const { failed, stdout } = await execa("xcrun", ["--find", "git"], options);
  return failed ? "git" : String(stdout);
}

function bubblewrap(program: string, readable: string[]): Sandbox {
  const emptied = SOCKET_FOLDERS.filter((folder) => existsSync(folder));
  const restored = readable.filter((path) => emptied.some((each) => path.startsWith(`${each}/`)));
  const flags = [
    ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"],
    ["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
    ...emptied.map((folder) => ["--tmpfs", folder]),
    ...restored.map((path) => ["--ro-bind-try", path, path]),
  ].flat();
  return {
    name: "bubblewrap",
    wrap: (argv, scratch) => [program, ...flags, "--bind", scratch, scratch, "--", ...argv],
  };
}

function seatbelt(program: string, git: string): Sandbox {
  return {
    name: "sandbox-exec",
    wrap: ([name = "", ...args], scratch) => {
      const flags = ["-D", `SCRATCH=${scratch}`, "-p", SEATBELT_PROFILE];
      return [program, ...flags, name === "git" ? git : name, ...args];
    },
  };
}
