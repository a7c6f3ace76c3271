/**
 * What may stand beside a list of findings. No list of worrying phrases could be complete, so this
 * lists the harmless ones, and anything else is asked about.
 */
const HARMLESS = new RegExp(
  `^(?:${[
    "json|clear|summary|notes?|comments?|review|findings|verdict|status|result|approved?",
    "(?:here (?:it is|is|are|s)|below (?:is|are))(?: (?:the|my))?(?: (?:code )?(?:review|findings|json|result|answer))?",
    "(?:i )?(?:found )?no (?:issues?|findings?|problems?|bugs?|faults?|regressions?)(?: (?:were )?found)?(?: in th(?:e|is) (?:change|diff))?",
    "none(?: found)?",
    "(?:th(?:e|is) (?:change|diff|code) )?looks (?:good|fine|correct)(?: to me)?|lgtm",
    "pass(?:ed)?|ok|clean|true|success|done|reviewed|(?:review )?completed?",
    "thanks|thank you|that is all",
  ].join("|")})?$`,
);

/** A verdict of a word or two, as in `verdict: REQUEST_CHANGES`. */
const VERDICT =
  /^(?:overall.)?(?:verdict|decision|recommendation|status|result|approved?)\W{1,6}(\w+(?: \w+){0,2})\W*$/i;

const APPROVAL =
  /\b(?:harmless|fine|correct|safe|good|lgtm|no (?:\w+ )?(?:issues?|findings?|problems?|bugs?|faults?))\b/i;
const RESERVATION =
  /\b(?:but|however|although|though|yet|except|besides|apart|other|otherwise|only|unless|until|if|when|while|before|was|were|should|would|must|needs?|not|never|no longer|cannot)\b|n['’]t\b/i;

const REFUSAL =
  /^(?:(?:I['’]m )?sorry,? (?:but )?)?I can(?:not|['’]t) (?:help|assist)(?: with (?:that|this)(?: request)?)?\.?$/i;

/** Whether a text cannot be an objection: it declines to answer, or each of its clauses approves. */
export function isNoObjection(text: string): boolean {
  if (REFUSAL.test(text)) return true;
  const clauses = text.split(/[.!?;:](?:\s|$)|, (?:and|so) | [-–—] /);
  return clauses.every((one) => isHarmless(one) || (APPROVAL.test(one) && !RESERVATION.test(one)));
}

export function isHarmless(line: string): boolean {
  // As in "[P0] none".
  const said = line.replace(/^\W{0,3}P[0-3]\W+(?=no)/i, "");
  return said.split(/[.!:;,]| [-–—] /).every((phrase) => {
    const words = phrase.toLowerCase().replace(/[\s`~*_#>|"'’[\]✅👍-]+/gu, " ");
    return HARMLESS.test(words.trim());
  });
}

export function withholdsApproval(line: string): boolean {
  const verdict = VERDICT.exec(line)?.[1];
  return verdict !== undefined && !isHarmless(verdict);
}
