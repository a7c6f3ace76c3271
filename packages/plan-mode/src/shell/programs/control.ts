import type { Rule } from "../policy/rule.ts";
import { Jump } from "../run/flow.ts";
import { Refusal } from "../syntax/refusal.ts";

const BY_LETTER: Record<string, string> = { e: "errexit", u: "nounset", x: "xtrace" };
const OPTIONS = new Set([...Object.values(BY_LETTER), "pipefail"]);

const set: Rule = (args) => {
  const refuse = (word: string): never => {
    throw new Refusal(
      word,
      "is not an option that may be set",
      "Use `set -euxo pipefail` or less.",
    );
  };
  const changes = new Map<string, boolean>();
  const words = args.length > 0 ? [...args] : refuse("set");
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (!/^[-+]\w+$/.test(word)) refuse(word);
    for (const letter of word.slice(1)) {
      const name = (letter === "o" ? words.shift() : BY_LETTER[letter]) ?? word;
      changes.set(OPTIONS.has(name) ? name : refuse(name), word.startsWith("-"));
    }
  }
  return ({ scope }) => {
    for (const [option, isOn] of changes) {
      if (isOn) scope.options.add(option);
      else scope.options.delete(option);
    }
    return Promise.resolve(0);
  };
};

const exit: Rule = ([status, extra]) => {
  if (extra !== undefined || !/^\d{0,3}$/.test(status ?? "")) {
    throw new Refusal(extra ?? status ?? "", "is not an exit status", "Give exit one number.");
  }
  return ({ scope }) =>
    Promise.reject(new Jump("exit", Number(status ?? scope.variables.get("?"))));
};

function leaveLoop(kind: "break" | "continue"): Rule {
  return ([levels]) => {
    if (levels === undefined) return () => Promise.reject(new Jump(kind));
    throw new Refusal(levels, `would make ${kind} leave an outer loop`, "Leave it out.");
  };
}

export const CONTROL_RULES = {
  set,
  exit,
  break: leaveLoop("break"),
  continue: leaveLoop("continue"),
};
