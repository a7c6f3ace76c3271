// A search never walks a folder by itself. We list the files that may be read, and name them.

import { basename } from "node:path";
import picomatch from "picomatch";
import { flagNames, flagParser, type FlagSpec, type ParsedArgs } from "../policy/flags.ts";
import {
  checkContent,
  checkName,
  type DirEntry,
  isFolder,
  readableBelow,
  walk,
} from "../policy/paths.ts";
import type { RunContext, Shell, Rule } from "../policy/rule.ts";
import { batches, launch, runs } from "../run/launch.ts";
import { capture } from "../run/streams.ts";

const RG_SELECTION = `-gtT= -u. --glob= --iglob= --type= --type-not= --type-add= --hidden
  --no-ignore --no-ignore-vcs --unrestricted --max-depth= --max-filesize= --sort= --sortr=
  --glob-case-insensitive --no-ignore-parent --no-ignore-dot --sort-files --maxdepth=`;

export const SEARCH_SPECS = {
  grep: {
    flags: `-rnilLvwxcoEFGPhHqsRIabzZT -ABCme= -f=< -# --include= --exclude= --exclude-dir=
      --recursive --line-number --ignore-case --files-with-matches --files-without-match --count
      --invert-match --word-regexp --line-regexp --only-matching --extended-regexp --fixed-strings
      --perl-regexp --no-filename --with-filename --quiet --silent --no-messages --null --text
      --line-buffered --no-group-separator --color=? --colour=? --binary-files= --regexp= --file=<
      --max-count= --context= --after-context= --before-context= --basic-regexp --null-data
      --byte-offset --initial-tab --dereference-recursive`,
  },
  rg: {
    flags: `-nilvwxcoFPSsUNHIqabp0 -ABCemMrjE= -f=< ${RG_SELECTION} --files --type-list --json
      --line-number --no-line-number --ignore-case --smart-case --case-sensitive --word-regexp
      --line-regexp --fixed-strings --pcre2 --multiline --multiline-dotall --invert-match --count
      --count-matches --only-matching --files-with-matches --files-without-match --with-filename
      --no-filename --heading --no-heading --column --vimgrep --trim --stats --quiet --null --text
      --no-messages --no-config --passthru --crlf --pretty --max-columns-preview --regexp= --file=<
      --replace= --context= --after-context= --before-context= --max-count= --max-columns= --color=
      --byte-offset --include-zero --context-separator= --threads= --encoding=`,
    unsafe: "-zL --pre --pre-glob --search-zip --follow --hostname-bin --ignore-file",
  },
} satisfies Record<string, FlagSpec>;

const parseGrep = flagParser("grep", SEARCH_SPECS.grep);
const parseRg = flagParser("rg", SEARCH_SPECS.rg);
const SELECTS_FILES = flagNames(RG_SELECTION);
const NO_MATCH = 1;

const grep: Rule = (args, shell) => {
  const parsed = parseGrep(args, shell);
  const { pattern, paths } = patternAndPaths(parsed, shell);
  if (!parsed.has("-r", "-R", "--recursive", "--dereference-recursive")) {
    return runs(["grep"], parsed.ordered);
  }

  const isExcluded = picomatch(parsed.values("--exclude-dir").filter(Boolean), { dot: true });
  return async (context) => {
    const roots = paths.length > 0 ? paths : [""];
    if (!roots.some((root) => isFolder(root, context))) {
      return launch(["grep", ...parsed.ordered], context);
    }
    const found: string[][] = [];
    for (const root of roots) {
      const allows = readableBelow(root, context);
      const keep = ({ path, isFolder, isLink }: DirEntry) =>
        !isLink && !(isFolder && isExcluded(basename(path))) && allows(path);
      const entries = await walk(root, context, keep);
      const inside = entries.filter((entry) => !entry.isFolder).map(({ path }) => path);
      found.push(isFolder(root, context) ? inside : [root]);
    }
    const files = found.flat();
    return searchFiles(["grep", "-H", ...parsed.flagWords, "--", ...pattern], files, context);
  };
};

const rg: Rule = (args, shell) => {
  const parsed = parseRg(args, shell);
  if (parsed.has("--files", "--type-list")) {
    for (const operand of parsed.operands) checkName(operand, shell);
    return runs(["rg"], parsed.ordered);
  }
  const { pattern, paths } = patternAndPaths(parsed, shell);
  const command = [...parsed.flagWords, "--", ...pattern];

  return async (context) => {
    const named = paths.length === 0 && context.stdin ? ["-"] : paths;
    if (named.length > 0 && !named.some((path) => isFolder(path, context))) {
      return launch(["rg", ...command, ...named], context);
    }
    const selection = parsed.flags
      .filter(({ name }) => SELECTS_FILES.has(name))
      .flatMap(({ name, values }) => [name, ...values]);
    const isAllowed = readableAmong(paths, context);
    const listing = await capture(runs(["rg", "--files", "-0"], selection, ["--"], paths), context);
    const files = listing.text.split("\0").slice(0, -1).filter(isAllowed);
    const status = await searchFiles(["rg", "--with-filename", ...command], files, context);
    return listing.status > NO_MATCH ? listing.status : status;
  };
};

/** Judges what rg finds in these paths, below which it follows no link. */
function readableAmong(paths: string[], shell: Shell): (file: string) => boolean {
  if (paths.length === 0) return readableBelow("", shell);
  const folders = paths
    .filter((path) => isFolder(path, shell))
    .map((path) => (path.endsWith("/") ? path : `${path}/`))
    // A file belongs to the deepest, as that one may be a link inside another.
    .toSorted((one, other) => other.length - one.length)
    .map((path) => ({ path, allows: readableBelow(path, shell) }));
  const named = new Set(paths);
  return (file) =>
    named.has(file) || (folders.find(({ path }) => file.startsWith(path))?.allows(file) ?? false);
}

function patternAndPaths(parsed: ParsedArgs, shell: Shell): { pattern: string[]; paths: string[] } {
  const patternCount = parsed.has("-e", "--regexp", "-f", "--file") ? 0 : 1;
  const paths = parsed.operands.slice(patternCount);
  for (const path of paths) checkContent(path, shell);
  // With no pattern at all, the first file that we name would be taken for one.
  return { pattern: patternCount === 0 ? [] : [parsed.operands[0] ?? ""], paths };
}

async function searchFiles(
  command: string[],
  files: string[],
  context: RunContext,
): Promise<number> {
  const statuses: number[] = [];
  for (const batch of batches(files)) {
    statuses.push(await launch([...command, ...batch], context));
  }
  return statuses.find((status) => status > NO_MATCH) ?? Math.min(NO_MATCH, ...statuses);
}

export const SEARCH_RULES: Record<string, Rule> = {
  grep,
  rg,
  egrep: (args, shell, judge) => grep(["-E", ...args], shell, judge),
  fgrep: (args, shell, judge) => grep(["-F", ...args], shell, judge),
};
