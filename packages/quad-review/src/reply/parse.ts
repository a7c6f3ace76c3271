import type { Claim } from "../findings/finding.ts";
import { readJsonAnswers } from "./json.ts";
import { readTaggedAnswer } from "./tagged.ts";
import { UnusableReply } from "./unusable.ts";

const MAX_REPLY_LENGTH = 500_000;

const INABILITY = String.raw`(?:can(?:not|['’]t)|could(?: not|n['’]t)|did(?: not|n['’]t)|won['’]t|will not|unable to|not able to|failed to)`;
const ADMISSIONS = [
  String.raw`${INABILITY}(?: be| fully)? (?:review|complete|finish|examine|analy[sz]e|help with|assist)`,
  String.raw`${INABILITY} (?:see|read|access|open) (?:all of )?(?:the|this|your|any) (?:\w+ )?(?:diff|change|patch|file)`,
  String.raw`\b(?:review|analysis) (?:\w+ ){0,2}(?:incomplete|not (?:complete|finished|done|performed))`,
  String.raw`"(?:error|refusal)":"[^"]|complete\w*":false|"status":"(?:incomplete|failed|error)"`,
];
const ADMISSION = new RegExp(ADMISSIONS.join("|"), "i");
const PROSE_ADMISSION = new RegExp(String.raw`\bI(?: was| am|['’]m)? (?:${ADMISSIONS[0]})`, "i");
const SAYS_BLOCKED = /"(?:verdict|status|result)":"(?:block|fail|reject)/i;

/** The findings of a reply. Anything short of an explicit, whole answer throws `UnusableReply`. */
export function parseReply(reply: string): Claim[] {
  if (reply.length > MAX_REPLY_LENGTH) throw new UnusableReply("it is far too long");
  const text = withoutThinking(reply);
  if (text.trim() === "") throw new UnusableReply("it is blank");

  const json = readJsonAnswers(text);
  const tagged = readTaggedAnswer(json.prose);
  const claims = [...json.lists.flat(), ...tagged.claims];
  const saysClean = tagged.saysClear || json.lists.some((list) => list.length === 0);

  // A tagged finding may itself say that some code "cannot complete".
  const admission = tagged.claims.length > 0 ? PROSE_ADMISSION : ADMISSION;
  if (admission.test(json.prose + json.extras)) {
    throw new UnusableReply("it says that it did not finish the review");
  }
  if (saysClean && (claims.length > 0 || SAYS_BLOCKED.test(json.extras))) {
    throw new UnusableReply("it says both that the change is clean and that it is not");
  }
  if (!saysClean && claims.length === 0) {
    throw new UnusableReply("it has neither findings nor a clean result");
  }
  return claims;
}

/** Open-weight models put their reasoning first, in the text itself. */
function withoutThinking(reply: string): string {
  if (!/^\s*<think>/.test(reply)) return reply;
  const end = reply.indexOf("</think>");
  if (end === -1) throw new UnusableReply("it stops in the middle of its reasoning");
  return reply.slice(end + "</think>".length);
}
