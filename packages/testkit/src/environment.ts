import { delimiter, dirname, join, parse } from "node:path";
import { scratchFolder } from "./scratch.ts";

const IS_WINDOWS = process.platform === "win32";
/** Without these, Windows cannot start a program, or find the profile and temporary folders. */
const WINDOWS_VARIABLES = ["ComSpec", "PATHEXT", "SystemDrive", "SystemRoot", "TEMP", "TMP"];

/** Finds the running Node and the system's programs, but no agent that the developer installed. */
export const SYSTEM_PATH = [dirname(process.execPath), ...systemFolders()].join(delimiter);

function systemFolders(): string[] {
  if (!IS_WINDOWS) return ["/usr/bin", "/bin"];
  const windows = process.env.SystemRoot ?? "C:\\Windows";
  // Git for Windows brings the `sh` and the tools in which some tests state their changes.
  const git = join(parse(windows).root, "Program Files", "Git");
  return [join(git, "cmd"), join(git, "usr", "bin"), join(windows, "System32")];
}

/** An environment with a scratch home and none of the developer's keys, settings or CI variables. */
export function cleanEnvironment(extra: Record<string, string> = {}): Record<string, string> {
  const home = extra.HOME ?? scratchFolder("home");
  return {
    PATH: SYSTEM_PATH,
    HOME: home,
    PUGI_HOME: join(home, ".pugi"),
    LANG: "C.UTF-8",
    GIT_CONFIG_NOSYSTEM: "1",
    ...(IS_WINDOWS && windowsVariables(home)),
    ...extra,
  };
}

function windowsVariables(home: string): Record<string, string> {
  const inherited = WINDOWS_VARIABLES.map((name) => [name, process.env[name] ?? ""] as const);
  return { ...Object.fromEntries(inherited), USERPROFILE: home };
}
