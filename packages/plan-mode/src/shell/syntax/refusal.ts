import { UserError } from "@pugi/toolkit/errors";
import { inlineCode } from "@pugi/toolkit/text/markdown";
import { shown } from "./unknown.ts";

const MAX_WORD_LENGTH = 120;

/** Names the offending word and an alternative: a bare "no" convinces a model that it has no shell. */
export class Refusal extends UserError {
  override name = "Refusal";
  readonly word: string;

  constructor(word: string, problem: string, instead: string) {
    const brief = shown(word).slice(0, MAX_WORD_LENGTH);
    super(`${inlineCode(brief || "''")} ${problem}.`, instead);
    this.word = brief;
  }
}
