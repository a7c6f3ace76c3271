import { UserError } from "@pugi/toolkit/errors";
import { withCommas } from "@pugi/toolkit/text/format";

/** For a plan or an answer. It is more than any model writes in one reply. */
export const MAX_TEXT_LENGTH = 500_000;

export function checkLength(text: string, what: "plan" | "answer"): void {
  if (text.length <= MAX_TEXT_LENGTH) return;
  const problem = `The ${what} is over ${withCommas(MAX_TEXT_LENGTH)} characters.`;
  throw new UserError(problem, "It has to be shorter.");
}
