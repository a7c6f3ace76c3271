// A block starts and ends anywhere in a file, so no parser applies. These patterns go by what the
// lines themselves show, and err alike on both sides of a comparison.

const STRING = /(?<!\\)(?:"(?:[^"\\\n]|\\.){0,500}"|'(?:[^'\\\n]|\\.){0,500}')/;
const SLASHES = /(?<![:\\])\/\/.*/;
const SLASH_STAR = /(?<![\w*/])\/\*[^]*?(?:\*\/|(?![^]))|^[ \t]*\*(?:[ /].*)?$/;
const HASH = /(?<!\S)#.*/;
const DASHES = /--.*/;
const SEMICOLON = /;.*/;
const PERCENT = /(?<!\\)%.*/;
/** In Lua, Haskell, OCaml, Ruby, PowerShell and templates. */
const OTHER_BLOCKS =
  /--\[\[[^]*?(?:\]\]|(?![^]))|\{- [^]*?(?:-\}|(?![^]))|\(\* [^]*?(?:\*\)|(?![^]))|^=begin[^]*?(?:^=end|(?![^]))|[<{]#\s[^]*?(?:#[>}]|(?![^]))/;
const MARKUP = /<!--[^]*?(?:-->|(?![^]))/;

const DOCSTRING = /^[ \t]*(?:@\w+ )?r?("""|''')[^]*?\1/gm;
const DOCUMENT = /\.(?:mdx?|markdown|mdc|rst|adoc|txt)$|(?:^|\/)(?:README|CHANGELOG|NOTES|TODO)$/i;

const COMMENTS_BY_NAME: [RegExp, RegExp][] = [
  [
    /\.(?:[cm]?[jt]sx?|jsonc|json5|go|rs|java|kts?|scala|swift|dart|cs|[ch](?:c|h|pp|xx)?|mm?|proto|gradle|groovy|sol|cuh?|s?v|fsx?|glsl|prisma|zig|s?css|less)$/i,
    outsideStrings(SLASHES, SLASH_STAR),
  ],
  [/\.(?:html?|xml|vue|svelte|astro)$/i, outsideStrings(SLASHES, SLASH_STAR, MARKUP)],
  [/\.(?:sql|lua|hs|elm)$/i, outsideStrings(OTHER_BLOCKS, DASHES, SLASH_STAR)],
  [/\.(?:php|tf|hcl|nix)$|Jenkinsfile$/i, outsideStrings(SLASHES, SLASH_STAR, HASH)],
  [/\.(?:clj[sc]?|el|lisp|scm|rkt|asm|ini)$/i, outsideStrings(SEMICOLON, HASH)],
  [/\.(?:rb|psm?1|mli?|j2|jinja|njk|twig)$/i, outsideStrings(OTHER_BLOCKS, HASH)],
  [/\.(?:[eh]rl|tex)$/i, outsideStrings(PERCENT)],
];
/** Python, shell, YAML, TOML, Dockerfiles and most other configuration. */
const OTHER_COMMENTS = outsideStrings(HASH);

const IMPORTS = [
  /^[ \t]*import (?:(?:type )?\{[^{}]*\})?.*/gm,
  /^export (?:type )?(?:\*(?: as \w+)?|\{[^{}]*\}) from .*/gm,
  /^[ \t]*from \S+ import (?:\([^()]*\)|.*)/gm,
  /^(?:const|let|var) (?:\w+|\{[^{}]*\}) = require\([^()]*\)[\w.;]*$/gm,
];

/** The lines less their comments and imports, which follow a fix around without being part of it. */
export function codeOf(lines: string[], path: string): string {
  return IMPORTS.reduce((text, pattern) => text.replace(pattern, ""), withoutComments(lines, path));
}

export function withoutComments(lines: string[], path: string): string {
  return lines.join("\n").replace(commentsIn(path), "$1");
}

/** Each line with all that is no code taken out: comments, docstrings, and the whole of a document. */
export function codeLines(lines: string[], path: string): string[] {
  if (DOCUMENT.test(path)) return lines.map(() => "");
  const lineBreaksOf = (text: string) => text.replace(/[^\n]/g, "");
  return lines
    .join("\n")
    .replace(DOCSTRING, lineBreaksOf)
    .replace(commentsIn(path), (comment, string?: string) => string ?? lineBreaksOf(comment))
    .split("\n");
}

function commentsIn(path: string): RegExp {
  return COMMENTS_BY_NAME.find(([name]) => name.test(path))?.[1] ?? OTHER_COMMENTS;
}

/** Matches a comment, or else captures a string, so that replacing with `$1` keeps only strings. */
function outsideStrings(...comments: RegExp[]): RegExp {
  return new RegExp(
    [`(${STRING.source})`, ...comments.map(({ source }) => source)].join("|"),
    "gm",
  );
}
