import type * as bash from "unbash";
import { type Nested, quotedParts, toQuotedWord } from "./parse-word.ts";
import { Refusal } from "./refusal.ts";
import { literal, type Output, type Redirect } from "./tree.ts";

const DESCRIPTORS = new Map<string, Output>([
  ["1", "stdout"],
  ["2", "stderr"],
]);

const DEVICES = new Map<string, Output | "nowhere">([
  ["/dev/null", "nowhere"],
  ["/dev/stdout", "stdout"],
  ["/dev/stderr", "stderr"],
]);

/** Input may come from a file or from text. Output may only be joined or thrown away. */
export function toRedirects(redirect: bash.Redirection, nested: Nested): Redirect[] {
  const { descriptor, operator } = redirect;
  const number = descriptor && ("value" in descriptor ? `${descriptor.value}` : descriptor.name);
  const readsInput = number === undefined || number === "0";

  if (redirect.type === "HereDoc") {
    if (!readsInput) throw refusal(`${number}${operator}`);
    const { parts, text } = redirect.body;
    const body = parts ? quotedParts(parts, nested) : literal(text);
    return [{ kind: "text", source: body }];
  }

  const { target } = redirect;
  const source = `${number ?? ""}${operator} ${target?.text ?? ""}`;
  if (!target) throw refusal(source);
  if (readsInput && operator === "<") {
    return [{ kind: "file", source: toQuotedWord(target, nested) }];
  }
  if (readsInput && operator === "<<<") {
    return [{ kind: "text", source: [...toQuotedWord(target, nested), ...literal("\n")] }];
  }

  const from = DESCRIPTORS.get(number ?? "1");
  const to = (operator === ">&" && DESCRIPTORS.get(target.value)) || DEVICES.get(target.value);
  if (!from || !to || operator.startsWith("<")) throw refusal(source);
  const takesBoth = operator.startsWith("&") || (operator === ">&" && !number && to === "nowhere");
  const outputs: Output[] = takesBoth ? ["stdout", "stderr"] : [from];
  return outputs.map((output) => ({ kind: "output", from: output, to }));
}

function refusal(source: string): Refusal {
  return new Refusal(
    source,
    "is a redirect that could write a file",
    "Let the output print, or use 2>&1 or >/dev/null.",
  );
}
