// Which commands print only names of files or commits. What they print can be taken for operands
// when a command is checked beforehand. The run judges the real words, so a wrong guess is safe.

import type { Node } from "./syntax/tree.ts";

const LISTERS = [
  /^(ls|fd|fdfind|git (ls-files|merge-base|describe|rev-list|rev-parse|tag))( |$)/,
  /^find(?!.* -(printf|exec) )( |$)/,
  /^(rg|[ef]?grep|git grep) (.* )?(-[a-zA-Z]*[lL][a-zA-Z]*|--files(-with-matches)?)( |$)/,
  /^git (diff|diff-tree|ls-tree) (.* )?--name-only( |$)/,
  /^git log (.* )?--(format|pretty)=(format:)?%[Hh]( |$)/,
  /^git branch --show-current$/,
];

/** They choose among the lines of their input. */
const SELECTOR = /^(head|tail|sort|uniq|tac|[ef]?grep(?!.* -\w*o))( |$)/;

/** `readsNames` says whether the command's input is such a listing. */
export function printsNames(node: Node, readsNames = false): boolean {
  switch (node.kind) {
    case "redirected":
      return printsNames(node.body, readsNames);
    case "pipeline":
      return node.stages.reduce((isFed, stage) => printsNames(stage, isFed), readsNames);
    case "call": {
      const line = node.words
        .map((word) => word.map((part) => ("text" in part ? part.text : "_")).join(""))
        .join(" ");
      return LISTERS.some((lister) => lister.test(line)) || (readsNames && SELECTOR.test(line));
    }
    default:
      return false;
  }
}
