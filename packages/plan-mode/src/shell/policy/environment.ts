import { delimiter, isAbsolute } from "node:path";
import { gitSettingsInEnvironment } from "@pugi/toolkit/git-environment";

/** None of these can hold a key. Git needs the last four to find the user's ignore rules. */
const INHERITED = /^(LANG|LC_\w+|TZ|USER|HOME|XDG_CONFIG_HOME|GIT_CONFIG_(GLOBAL|NOSYSTEM))$/;

/** What a command's programs see, and all that its variables can reveal. */
export function shellEnvironment(root: string): Record<string, string> {
  const environment = gitSettingsInEnvironment(/^safe\./i);
  for (const [name, value = ""] of Object.entries(process.env)) {
    if (INHERITED.test(name)) environment[name] = value;
  }
  // A folder such as node_modules/.bin would let the repository supply its own `cat`.
  const folders = (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !`${folder}/`.startsWith(`${root}/`));
  return { ...environment, PATH: folders.join(delimiter), NO_COLOR: "1", GIT_PAGER: "cat" };
}
