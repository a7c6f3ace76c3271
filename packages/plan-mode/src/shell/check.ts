import { resolve } from "node:path";
import { printsNames } from "./names.ts";
import { shellEnvironment } from "./policy/environment.ts";
import { checkContent } from "./policy/paths.ts";
import { fromInput, inSubshell, newScope, type Shell, type Policy } from "./policy/rule.ts";
import { judge } from "./programs/table.ts";
import { expand, type Field, hasWildcard, textOf } from "./syntax/expand.ts";
import { MAX_WORDS, parseScript } from "./syntax/parse.ts";
import { Refusal } from "./syntax/refusal.ts";
import {
  type Node,
  type Redirect,
  type Substitution,
  substitutionsIn,
  type Variable,
  type Word,
} from "./syntax/tree.ts";
import { fillUnknown, furtherWord, isKnown, unknown, unknownName } from "./syntax/unknown.ts";

export type ShellDecision =
  | { allowed: true; script: Node; grants: string[] }
  | { allowed: false; word: string; reason: string; instead: string };

interface Survey extends Shell {
  /** What the script has come to so far. Each value of a loop visits its body again. */
  spent: Record<keyof typeof LIMITS, number>;
}

const LIMITS = { commands: 5000, words: MAX_WORDS, characters: 1_000_000 };

/** Judges every command that a script could run, on every branch. It runs nothing. */
export function checkScript(source: string, policy: Policy, cwd = policy.root): ShellDecision {
  const used = new Set<string>();
  const grants = policy.grants.map((grant) => ({
    ...grant,
    matches: (argv: string[]) => grant.matches(argv) && Boolean(used.add(grant.text)),
  }));
  const spent = { commands: 0, words: 0, characters: 0 };
  try {
    const script = parseScript(source);
    visit(script, { ...policy, grants, scope: newScope(cwd), spent });
    return { allowed: true, script, grants: [...used] };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { allowed: false, word: error.word, reason: error.message, instead: error.next };
  }
}

function visit(node: Node, survey: Survey): void {
  const { variables } = survey.scope;
  spend("commands", 1, survey);
  switch (node.kind) {
    case "call":
      return visitCall(node.words, survey);
    case "assign":
      variables.set(node.name, textOf(fieldsOf([node.value], survey)[0]));
      return;
    case "sequence":
      return node.steps.forEach((step) => visit(step, survey));
    case "pipeline":
      return visitPipeline(node.stages, survey);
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
      for (const name of node.names) variables.set(name, fromInput(`$${name}`, survey));
      return visit(node.body, { ...survey, readsNames: false });
    case "redirected":
      return visitRedirected(node.body, node.redirects, survey);
  }
}

function spend(what: keyof typeof LIMITS, amount: number, { spent }: Survey): void {
  spent[what] += amount;
  if (spent[what] <= LIMITS[what]) return;
  const problem = `or a variable brings the command over ${LIMITS[what]} ${what}`;
  throw new Refusal("for", problem, "Use xargs or grep -r.");
}

function visitPipeline(stages: Node[], survey: Survey): void {
  let { readsNames } = survey;
  for (const stage of stages) {
    visit(stage, { ...inSubshell(survey), readsNames });
    readsNames = printsNames(stage, readsNames);
  }
}

function visitRedirected(body: Node, redirects: Redirect[], survey: Survey): void {
  let { readsNames } = survey;
  for (const redirect of redirects) {
    if (redirect.kind === "output") continue;
    const [source] = fieldsOf([redirect.source], survey);
    if (redirect.kind === "file") checkContent(textOf(source), survey);
    const [command] = substitutionsIn([redirect.source]);
    readsNames = command?.kind === "outputFile" && printsNames(command.body);
  }
  visit(body, { ...survey, readsNames });
}

function visitCall(words: Word[], survey: Survey): void {
  const argv = argumentsOf(words, survey);
  const [program = "", folder = ""] = argv;
  judge(argv, survey);
  if (program === "cd") survey.scope.cwd = resolve(survey.scope.cwd, fillUnknown(folder, "_"));
}

/** A wildcard stands for two names, which is enough to reach an operand that is written to. */
function argumentsOf(words: Word[], survey: Survey): string[] {
  return fieldsOf(words, survey).flatMap((field) => {
    const word = field
      .map(({ kind, text }) => (kind === "text" ? text : unknownName(text)))
      .join("");
    return hasWildcard(field) ? [word, word] : [word];
  });
}

function fieldsOf(words: Word[], survey: Survey): Field[] {
  const fields = expand(words, {
    variable: (part) => predictVariable(part, survey),
    substitution: (part) => predictOutput(part, survey),
  });
  spend("words", fields.length, survey);
  for (const field of fields) spend("characters", textOf(field).length, survey);
  return fields;
}

function predictVariable({ name, source, edit }: Variable, { scope, root }: Survey): string {
  const value =
    name === "PWD" ? scope.cwd : (scope.variables.get(name) ?? shellEnvironment(root)[name]);
  if (value === undefined) return unknown(source);
  if (!edit) return value;
  return isKnown(value) ? edit(value) : furtherWord(value, source);
}

function predictOutput({ kind, body, source }: Substitution, survey: Survey): string {
  visit(body, inSubshell(survey));
  if (kind === "outputFile") return "/dev/null";

  const command = source.replace(/^(\$\(|`)\s*|\s*[)`]$/g, "");
  if (command === "pwd") return survey.scope.cwd;
  if (command === "git rev-parse --show-toplevel") return survey.root;
  return printsNames(body) ? unknownName(source) : unknown(source);
}
