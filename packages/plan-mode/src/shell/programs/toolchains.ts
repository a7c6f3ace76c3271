import { flagParser } from "../policy/flags.ts";
import { inFolder, type ShellJob, type Rule } from "../policy/rule.ts";
import { launch } from "../run/launch.ts";
import { Refusal } from "../syntax/refusal.ts";

const TOOLCHAINS =
  `bash bun cargo clang cmake deno docker dotnet gcc go java javac make node npm perl
  php pip pip3 pnpm python python3 ruby rustc tsc uv yarn`.split(/\s+/);

const SHORT_VERSION_QUERIES = new Set([
  ...["node", "npm", "pnpm", "yarn", "bun", "ruby", "php", "perl", "tsc"].map(
    (name) => `${name} -v`,
  ),
  ...["python", "python3", "cargo", "rustc"].map((name) => `${name} -V`),
  "java -version",
  "javac -version",
  "go version",
]);

const parseNpmList = flagParser("npm ls", {
  flags: "--all --json --long --parseable --workspaces --depth= --omit= --workspace=",
  unsafe: "-g --global --prefix --cache --logs-dir",
});

/**
 * Runs outside the repository, whose files can tell a version manager, Corepack or Yarn to fetch
 * and start a program of their choosing.
 */
export function versionQuery(argv: string[]): ShellJob {
  return (outer) => {
    const context = inFolder(outer.scratch, outer);
    // Corepack would download the package manager that it stands in for.
    const environment = { ...context.environment, COREPACK_ENABLE_NETWORK: "0" };
    return launch(argv, { ...context, environment });
  };
}

function toolchain(name: string): Rule {
  return (args, shell) => {
    const argv = [name, ...args];
    if (args.length === 1 && SHORT_VERSION_QUERIES.has(argv.join(" "))) return versionQuery(argv);
    if (name === "npm" && /^(ls|list|explain|why)$/.test(args[0] ?? "")) {
      const { ordered } = parseNpmList(args, shell);
      return (context) => {
        // Left alone, npm writes logs to a folder that the repository's .npmrc can choose.
        const quiet = ["--offline", "--no-update-notifier", "--no-timing"];
        const folders = [`--cache=${context.scratch}`, `--logs-dir=${context.scratch}`];
        return launch([name, ...quiet, ...folders, ...ordered], context);
      };
    }
    const version = name === "go" ? "go version" : `${name} --version`;
    throw new Refusal(
      argv.slice(0, 2).join(" "),
      "could run project code, install or write",
      `Read the files instead, and name the command in the plan. \`${version}\` is allowed.`,
    );
  };
}

export const TOOLCHAIN_RULES = Object.fromEntries(
  TOOLCHAINS.map((name) => [name, toolchain(name)]),
);
