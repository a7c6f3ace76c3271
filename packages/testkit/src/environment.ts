import { delimiter, dirname, join } from "node:path";
import { scratchFolder } from "./scratch.ts";

/** Finds the running Node and the system's programs, but no agent that the developer installed. */
export const SYSTEM_PATH = [dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter);

/** An environment with a scratch home and none of the developer's keys, settings or CI variables. */
export function cleanEnvironment(extra: Record<string, string> = {}): Record<string, string> {
  const home = extra.HOME ?? scratchFolder("home");
  return {
    PATH: SYSTEM_PATH,
    HOME: home,
    PUGI_HOME: join(home, ".pugi"),
    LANG: "C.UTF-8",
    GIT_CONFIG_NOSYSTEM: "1",
    ...extra,
  };
}
