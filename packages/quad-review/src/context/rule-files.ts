// Where teams keep their rules for agents and reviewers, and which files each rule file covers.

import picomatch from "picomatch";

export interface RuleFile {
  path: string;
  /** The folder that it covers, with a closing slash. Empty for the root. */
  folder: string;
}

/** Those written for reviewers come first, as the last are left out if there is too much. */
const NAMES = [
  String.raw`\.pugi/review\.md`,
  String.raw`review\.md`,
  String.raw`\.cursor/bugbot\.md`,
  String.raw`agents\.md`,
  String.raw`(?:\.claude/)?claude\.md`,
  String.raw`\.github/copilot-instructions\.md`,
  String.raw`\.github/instructions/.+\.instructions\.md`,
  String.raw`\.cursorrules`,
  String.raw`\.cursor/rules/.+\.mdc?`,
].map((name) => new RegExp(`^(?<folder>(?:[^/]+/)*?)${name}$`, "i"));

const MAY_BE_RULES = /\.mdc?$|\.cursorrules$/i;
/** A slash command or an agent's definition can have such a name too. */
const AGENT_FOLDER = /(?:^|\/)\.(?:claude|cursor|opencode|pi)\//;
const FRONT_MATTER = /^---[ \t]*(?<fields>(?:\n.*)*?)\n---[ \t]*(?:\n|$)/;
/** Up to a comma, unless that is inside braces. */
const GLOB = /(?:\{[^}]*\}|[^\s,"'[\]])+/g;

/** The rule files among a commit's paths. Within one kind, those of outer folders come first. */
export function findRuleFiles(paths: string[]): RuleFile[] {
  const candidates = paths.filter((path) => MAY_BE_RULES.test(path) && !path.includes("\n"));
  const found = NAMES.flatMap((name) =>
    candidates
      .flatMap((path) => {
        const folder = name.exec(path)?.groups?.folder;
        return folder === undefined || AGENT_FOLDER.test(folder) ? [] : { path, folder };
      })
      .toSorted((a, b) => a.folder.length - b.folder.length),
  );
  // `.pugi/review.md` is also a `review.md` in the folder `.pugi`.
  return found.filter(({ path }, index) => found.findIndex((file) => file.path === path) === index);
}

export interface ParsedRules {
  body: string;
  covers(path: string): boolean;
}

/** Cursor's and Copilot's files can limit themselves to some globs, in their front matter. */
export function parseRuleFile({ folder }: RuleFile, content: string): ParsedRules {
  const text = content.replace(/\r\n?/g, "\n");
  const frontMatter = FRONT_MATTER.exec(text);
  const fields = frontMatter?.groups?.fields ?? "";
  const matches = scopeOf(fields);
  return {
    body: text.slice(frontMatter?.[0].length).trim(),
    covers: (path) =>
      path.startsWith(folder) && (matches(path) || matches(path.slice(folder.length))),
  };
}

/** Cursor writes `globs: *.ts,*.js`, which is not YAML, so no YAML parser reads these fields. */
function scopeOf(fields: string): (path: string) => boolean {
  function field(key: string): string {
    const value = new RegExp(String.raw`^(?:${key}):(.*(?:\n[ \t-].*)*)`, "m").exec(fields)?.[1];
    return value?.replace(/\s#.*|^\s*- /gm, " ") ?? "";
  }

  if (field("excludeAgent").includes("code-review")) return () => false;
  const alwaysApply = field("alwaysApply");
  if (/true/i.test(alwaysApply)) return () => true;
  const globs = field("globs|applyTo").match(GLOB) ?? [];
  // With neither, Cursor applies a rule only when someone asks for it.
  if (globs.length === 0) return () => !/false/i.test(alwaysApply);
  const patterns = globs.map((glob) => (glob.includes("/") ? glob : `**/${glob}`));
  return picomatch(patterns, { dot: true });
}
