/** The part of Bash that the checked shell runs. What has no shape here is refused when parsed. */
export type Node =
  | { kind: "call"; words: Word[] }
  | { kind: "assign"; name: string; value: Word }
  | { kind: "sequence"; steps: Node[] }
  | { kind: "pipeline"; stages: Node[] }
  | { kind: "and" | "or"; left: Node; right: Node }
  | { kind: "not" | "subshell"; body: Node }
  | { kind: "if"; test: Node; yes: Node; no: Node }
  | { kind: "for"; name: string; words: Word[]; body: Node }
  /** `while read NAME...`. `IFS=` before it turns `splits` off. */
  | { kind: "lines"; names: string[]; splits: boolean; body: Node }
  | { kind: "redirected"; redirects: Redirect[]; body: Node };

export type Redirect =
  | { kind: "file" | "text"; source: Word }
  | { kind: "output"; from: Output; to: Output | "nowhere" };

export type Output = "stdout" | "stderr";

export type Word = WordPart[];

export type WordPart =
  | { kind: "text" | "wildcard"; text: string }
  | Variable
  | Substitution
  | Arithmetic;

export interface Variable {
  kind: "variable";
  name: string;
  source: string;
  quoted: boolean;
  /** What `${name%.ts}` or `${name:-default}` does to the value. */
  edit?: (value: string) => string;
}

/** `$(body)` stands for its output, and `<(body)` for a file that holds it. */
export interface Substitution {
  kind: "output" | "outputFile";
  body: Node;
  source: string;
  quoted: boolean;
}

/** `$((…))`. */
export interface Arithmetic {
  kind: "arithmetic";
  operands: Word[];
  compute(values: string[]): string;
  source: string;
  quoted: true;
}

export const NOTHING: Node = { kind: "sequence", steps: [] };

export function literal(text: string): Word {
  return [{ kind: "text", text }];
}

export function substitutionsIn(words: Word[]): Substitution[] {
  return words.flat().flatMap((part) => {
    if (part.kind === "arithmetic") return substitutionsIn(part.operands);
    return "body" in part ? [part] : [];
  });
}
