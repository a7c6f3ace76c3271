import type * as bash from "unbash";
import { Refusal } from "./refusal.ts";
import type { Arithmetic, Word } from "./tree.ts";

type Operand = bash.ArithmeticWord | bash.ArithmeticCommandExpansion;
type Formula = (values: bigint[]) => bigint;

const MAX_SOURCE_LENGTH = 500;
const INSTEAD = "Use whole numbers with + - * / %, or compute with awk.";

const OPERATORS = new Map<string, (left: bigint, right: bigint) => bigint>([
  ["+", (left, right) => left + right],
  ["-", (left, right) => left - right],
  ["*", (left, right) => left * right],
  ["/", (left, right) => left / right],
  ["%", (left, right) => left % right],
]);

/** Bash would evaluate what a variable holds as a further expression. Here it has to be a number. */
export function toArithmetic(
  { expression, text: source }: bash.ArithmeticExpansionPart,
  toWord: (operand: Operand) => Word,
): Arithmetic {
  const operands: Word[] = [];

  function refuse(problem: string): never {
    throw new Refusal(source, problem, INSTEAD);
  }

  function toFormula(node?: bash.ArithmeticExpression): Formula {
    if (node?.type === "ArithmeticGroup") return toFormula(node.expression);
    if (node?.type === "ArithmeticWord" || node?.type === "ArithmeticCommandExpansion") {
      const index = operands.push(toWord(node)) - 1;
      return (values) => values[index] ?? 0n;
    }
    if (node?.type === "ArithmeticUnary" && node.operator === "-") {
      const operand = toFormula(node.operand);
      return (values) => -operand(values);
    }
    const operate = node?.type === "ArithmeticBinary" && OPERATORS.get(node.operator);
    if (!operate) return refuse("is arithmetic that this shell does not run");

    const [left, right] = [toFormula(node.left), toFormula(node.right)];
    return (values) => {
      const second = right(values);
      if (second === 0n && "/%".includes(node.operator)) refuse("divides by zero");
      return BigInt.asIntN(64, operate(left(values), second));
    };
  }

  // A leading zero would mean octal.
  const toNumber = (value: string) =>
    /^(0|-?[1-9]\d{0,18})?$/.test(value.trim()) ? BigInt(value) : refuse("needs whole numbers");

  if (source.length > MAX_SOURCE_LENGTH) refuse(`is over ${MAX_SOURCE_LENGTH} characters long`);
  const formula = toFormula(expression);
  const compute = (values: string[]) => String(formula(values.map(toNumber)));
  return { kind: "arithmetic", operands, compute, source, quoted: true };
}
