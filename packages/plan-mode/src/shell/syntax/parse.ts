import type * as bash from "unbash";
import { parse } from "unbash";
import { toRedirects } from "./parse-redirect.ts";
import { type Nested, toQuotedWord, toWords } from "./parse-word.ts";
import { Refusal } from "./refusal.ts";
import { literal, type Node, NOTHING, type Word } from "./tree.ts";

const MAX_COMMAND_LENGTH = 16_000;
export const MAX_WORDS = 20_000;
const MAX_DEPTH = 64;
const MAX_JOINED = 200;

/** In any other shell these decide what runs, so a command that sets one means harm or is lost. */
const RESERVED_VARIABLE = /^(\w*(PATH|PAGER|ENV)|IFS|HOME|PS4|(BASH|DYLD|GIT|LD|NODE)_\w*)$/;

interface Reader {
  source: string;
  depth: number;
  /** Shared by the whole script, since a few braces can spell a thousand words. */
  count: { words: number };
}

/** Turns Bash source into our own small tree, or throws a `Refusal`. */
export function parseScript(source: string): Node {
  if (source.length > MAX_COMMAND_LENGTH) {
    throw new Refusal(source, `is over ${MAX_COMMAND_LENGTH} characters long`, "Split it up.");
  }
  if (source.includes("\0")) throw new Refusal("NUL", "cannot be in a command", "Leave it out.");
  return toScript(parse(source), { source, depth: 0, count: { words: 0 } });
}

// The parser recovers from errors, and reports those of a substitution only on its inner script.
function toScript(script: bash.ParsedScript | undefined, outer: Reader): Node {
  const reader = { ...outer, source: script?.source ?? outer.source };
  const error = script?.errors?.[0];
  if (!script || error) {
    const problem = `is not valid Bash (${error?.message ?? "it is nested too deeply"})`;
    throw new Refusal(reader.source, problem, "Check its quotes and brackets.");
  }
  return toSequence(script, reader);
}

function within(reader: Reader): Nested {
  return (script) => toScript(script, reader);
}

function countedWords(word: bash.Word, reader: Reader): Word[] {
  const words = toWords(word, within(reader));
  reader.count.words += words.length;
  if (reader.count.words <= MAX_WORDS) return words;
  throw new Refusal(word.text, `brings the command over ${MAX_WORDS} words`, "Use a wildcard.");
}

function toSequence({ commands }: { commands: readonly bash.Statement[] }, reader: Reader): Node {
  const steps = commands.map(({ command, background }) => {
    if (background) throw new Refusal("&", "leaves a job running", "Join commands with ; or &&.");
    return toNode(command, reader);
  });
  return steps.length === 1 && steps[0] ? steps[0] : { kind: "sequence", steps };
}

function toNode(node: bash.PipelineNode | bash.AndOr, outer: Reader): Node {
  const reader = { ...outer, depth: outer.depth + 1 };
  if (reader.depth > MAX_DEPTH) {
    throw new Refusal(reader.source, `is nested over ${MAX_DEPTH} deep`, "Split it up.");
  }
  const nested = within(reader);

  switch (node.type) {
    case "Command":
      return redirected(toCall(node, reader), node.redirects, nested);
    case "Redirected":
      return redirected(toNode(node.command, reader), node.redirects, nested);
    case "Pipeline":
      return toPipeline(node, reader);
    case "AndOr":
      return chain(
        node.commands.map((command) => toNode(command, reader)),
        (index) => node.operators[index],
      );
    case "Subshell":
      return { kind: "subshell", body: toSequence(node.body, reader) };
    case "BraceGroup":
      return toSequence(node.body, reader);
    case "If":
      return [node, ...node.elif].reduceRight<Node>(
        (no, branch) => {
          const test = toSequence(branch.clause, reader);
          return { kind: "if", test, yes: toSequence(branch.then, reader), no };
        },
        node.else ? toSequence(node.else, reader) : NOTHING,
      );
    case "For": {
      const words = (node.wordlist ?? []).flatMap((word) => countedWords(word, reader));
      const name = variableName(node.name.text);
      return { kind: "for", name, words, body: toSequence(node.body, reader) };
    }
    case "While":
      return toLineLoop(node, reader);
    case "TestCommand":
      return toTest(node.expression, nested);
    default:
      throw new Refusal(
        reader.source.slice(node.pos, node.end),
        "is a construct that this shell does not run",
        "Use pipes, &&, ||, if, for or `while read`.",
      );
  }
}

function toCall({ name, prefix, args }: bash.Command, reader: Reader): Node {
  const nested = within(reader);
  const assignments = prefix.filter((item) => item.type === "Assignment");
  if (!name) {
    const steps = assignments.map((assignment): Node => {
      const value = assignedValue(assignment, nested);
      return { kind: "assign", name: variableName(assignment.name), value };
    });
    return { kind: "sequence", steps };
  }
  // `NAME=value program` is `env NAME=value program`, so one rule covers both.
  const words = [...assignments, name, ...args].flatMap((item) =>
    item.type === "Word"
      ? countedWords(item, reader)
      : [[...literal(`${item.name}=`), ...assignedValue(item, nested)]],
  );
  return { kind: "call", words: assignments.length > 0 ? [literal("env"), ...words] : words };
}

function assignedValue({ value, index, append, text }: bash.Assignment, nested: Nested): Word {
  if (value.type === "Word" && !index && !append) return toQuotedWord(value, nested);
  throw new Refusal(text, "is not a plain assignment", "Use NAME=value, or a for loop.");
}

function variableName(name: string): string {
  if (/^[A-Za-z_]\w*$/.test(name) && !RESERVED_VARIABLE.test(name)) return name;
  throw new Refusal(name, "is not a variable that may be set", "Use a lower-case name.");
}

function redirected(body: Node, written: readonly bash.Redirection[], nested: Nested): Node {
  const redirects = written.flatMap((redirect) => toRedirects(redirect, nested));
  return redirects.length === 0 ? body : { kind: "redirected", redirects, body };
}

function toPipeline({ commands, operators, prefixes }: bash.Pipeline, reader: Reader): Node {
  checkJoined(commands, "|");
  const stages = commands.map((command, index): Node => {
    const body = toNode(command, reader);
    if (operators[index] !== "|&") return body;
    return {
      kind: "redirected",
      redirects: [{ kind: "output", from: "stderr", to: "stdout" }],
      body,
    };
  });
  const body: Node = stages.length > 1 ? { kind: "pipeline", stages } : (stages[0] ?? NOTHING);
  const negations = prefixes.filter(({ type }) => type === "Negation").length;
  return negations % 2 === 1 ? { kind: "not", body } : body;
}

function chain(nodes: Node[], operatorAfter: (index: number) => string | undefined): Node {
  checkJoined(nodes, operatorAfter(0) ?? "");
  return nodes.reduce((left, right, index) => {
    return { kind: operatorAfter(index - 1) === "&&" ? "and" : "or", left, right };
  });
}

function checkJoined(commands: readonly unknown[], operator: string): void {
  if (commands.length <= MAX_JOINED) return;
  throw new Refusal(operator, `joins over ${MAX_JOINED} commands`, "Split it up.");
}

/** The only `while` that is sure to end. */
function toLineLoop({ kind, clause, body }: bash.While, reader: Reader): Node {
  const condition = reader.source.slice(clause.pos, clause.end);
  const match = /^(IFS=(?:''|"")? +)?read(?: +-r)?((?: +\w+)+)[\s;]*$/.exec(condition);
  if (kind !== "while" || !match?.[2]) {
    const instead = "Use a for loop, or `while read -r line`.";
    throw new Refusal(`${kind} ${condition}`, "is a loop that might never end", instead);
  }
  const names = match[2].trim().split(/ +/).map(variableName);
  return { kind: "lines", names, splits: !match[1], body: toSequence(body, reader) };
}

/** `[[ ]]` as calls of `test`, which can say all of it but patterns. */
function toTest(expression: bash.TestExpression, nested: Nested): Node {
  const call = (...words: Word[]): Node => ({
    kind: "call",
    words: [literal("test"), ...words],
  });
  switch (expression.type) {
    case "TestUnary":
      return call(literal(expression.operator), toQuotedWord(expression.operand, nested));
    case "TestBinary": {
      const { left, operator, right } = expression;
      if (operator === "=~" || right.parts?.some(({ type }) => type.endsWith("Glob"))) {
        throw new Refusal(right.text, "is a pattern inside [[ ]]", "Match it with `grep -q`.");
      }
      return call(toQuotedWord(left, nested), literal(operator), toQuotedWord(right, nested));
    }
    case "TestLogical": {
      const operands = expression.operands.map((operand) => toTest(operand, nested));
      return chain(operands, () => expression.operator);
    }
    case "TestNot": {
      const body = toTest(expression.operand, nested);
      return expression.negations.length % 2 === 1 ? { kind: "not", body } : body;
    }
    case "TestGroup":
      return toTest(expression.expression, nested);
  }
}
