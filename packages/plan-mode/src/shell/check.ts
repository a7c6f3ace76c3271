import { resolve } from "node:path";
import { judge } from "./judge.ts";
import { checkContent } from "./paths.ts";
import { Refusal } from "./refusal.ts";
import { inSubshell, type Place, type Policy } from "./rule.ts";
import { shellEnvironment } from "./run/environment.ts";
import { expand, type Field, hasWildcard, textOf } from "./syntax/expand.ts";
import { parseScript } from "./syntax/parse.ts";
import type { Node, Substitution, Variable, Word } from "./syntax/tree.ts";
import { fillUnknown, isKnown, unknown } from "./syntax/unknown.ts";

export type Decision =
  | { allowed: true; script: Node; grants: string[] }
  | { allowed: false; word: string; reason: string; instead: string };

interface Survey extends Place {
  /** How many more commands may be visited, since each value of a loop visits its body. */
  budget: { commands: number };
}

const MAX_COMMANDS = 5000;

/** Git commands that print one commit's id or name, which cannot be taken for a flag. */
const PRINTS_COMMIT =
  /^git (merge-base|describe|branch --show-current|rev-list|rev-parse( --(short|verify|abbrev-ref))* \w)/;

/** Judges every command that a script could run, on every branch. It runs nothing. */
export function checkScript(source: string, policy: Policy, cwd = policy.boundary.root): Decision {
  const used = new Set<string>();
  const grants = policy.grants.map((grant) => ({
    ...grant,
    matches: (argv: string[]) => grant.matches(argv) && Boolean(used.add(grant.text)),
  }));
  const scope = { cwd, variables: new Map<string, string>() };
  try {
    const script = parseScript(source);
    visit(script, { ...policy, grants, scope, budget: { commands: MAX_COMMANDS } });
    return { allowed: true, script, grants: [...used] };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { allowed: false, word: error.word, reason: error.message, instead: error.next };
  }
}

function visit(node: Node, survey: Survey): void {
  const { variables } = survey.scope;
  if (survey.budget.commands-- === 0) {
    throw new Refusal("for", `would run over ${MAX_COMMANDS} commands`, "Use xargs or grep -r.");
  }
  switch (node.kind) {
    case "call":
      return visitCall(node.words, survey);
    case "assign":
      variables.set(node.name, textOf(fieldsOf([node.value], survey)[0]));
      return;
    case "sequence":
      return node.steps.forEach((step) => visit(step, survey));
    case "pipeline":
      return node.stages.forEach((stage) => visit(stage, inSubshell(survey)));
    case "and":
    case "or":
      return [node.left, node.right].forEach((side) => visit(side, survey));
    case "not":
      return visit(node.body, survey);
    case "subshell":
      return visit(node.body, inSubshell(survey));
    case "if":
      return [node.test, node.yes, node.no].forEach((branch) => visit(branch, survey));
    case "for": {
      const values = new Set(argumentsOf(node.words, survey));
      for (const value of values.size > 0 ? values : [""]) {
        variables.set(node.name, value);
        visit(node.body, survey);
      }
      return;
    }
    case "lines":
      for (const name of node.names) variables.set(name, unknown(`$${name}`));
      return visit(node.body, survey);
    case "redirected":
      for (const redirect of node.redirects) {
        if (redirect.kind === "output") continue;
        const [source] = fieldsOf([redirect.source], survey);
        if (redirect.kind === "file") checkContent(textOf(source), survey);
      }
      return visit(node.body, survey);
  }
}

function visitCall(words: Word[], survey: Survey): void {
  const argv = argumentsOf(words, survey);
  const [program = "", folder = ""] = argv;
  judge(argv, survey);
  if (program === "cd") survey.scope.cwd = resolve(survey.scope.cwd, fillUnknown(folder, "_"));
}

/**
 * A wildcard stands for two names, which is enough to reach an operand that is written to. One such
 * as `*.md` is taken for paths; should a match look like a flag, the run judges it as one.
 */
function argumentsOf(words: Word[], survey: Survey): string[] {
  return fieldsOf(words, survey).flatMap((field) => {
    const word = field.map(({ kind, text }) => (kind === "text" ? text : unknown(text))).join("");
    if (!hasWildcard(field)) return [word];
    const path = /^\*+[./]/.test(textOf(field)) ? `./${word}` : word;
    return [path, path];
  });
}

function fieldsOf(words: Word[], survey: Survey): Field[] {
  return expand(words, {
    variable: (part) => predictVariable(part, survey),
    substitution: (part) => predictOutput(part, survey),
  });
}

function predictVariable({ name, source, edit }: Variable, { scope, boundary }: Survey): string {
  if (name === "?") return "0";
  const value =
    name === "PWD"
      ? scope.cwd
      : (scope.variables.get(name) ?? shellEnvironment(boundary.root)[name]);
  if (value === undefined) return unknown(source);
  if (!edit) return value;
  return isKnown(value) ? edit(value) : unknown(source);
}

function predictOutput({ kind, body, source }: Substitution, survey: Survey): string {
  visit(body, inSubshell(survey));
  if (kind === "outputFile") return "/dev/null";

  const command = source.replace(/^(\$\(|`)\s*|\s*[)`]$/g, "");
  if (command === "pwd") return survey.scope.cwd;
  if (command === "git rev-parse --show-toplevel") return survey.boundary.root;
  return body.kind === "call" && PRINTS_COMMIT.test(command) ? "HEAD" : unknown(source);
}
