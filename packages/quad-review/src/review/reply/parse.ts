import { MAX_REPLY_LENGTH, UnusableReply } from "../../models/unusable.ts";
import type { RawFinding } from "../../record/finding.ts";
import { admitsUnfinished } from "./admission.ts";
import { readJsonAnswers } from "./json.ts";
import { readTaggedAnswer } from "./tagged.ts";

const SAYS_BLOCKED = /"(?:verdict|status|result)":"(?:block|fail|reject)/i;
const STRAY_FINDING = /"severity"\s*:\s*"\W?(?:P[01]|REGRESSED|critical|high)/i;
const THINKING_START = /^\s*<think(?:ing)?>/;
const THINKING_END = /<\/think(?:ing)?>/;
/** Some servers put the opening tag in the prompt, so that only this one is in the reply. */
const LONE_THINKING_END = /^<\/think>$/m;
const WHOLLY_FENCED = /^```\w*\r?\n([^`]*)```$/;

/** The findings of a reply. Anything short of an explicit, whole answer throws `UnusableReply`. */
export function parseReply(reply: string): RawFinding[] {
  if (reply.length > MAX_REPLY_LENGTH) throw new UnusableReply("it is far too long");
  const text = withoutThinking(reply).trim().replace(WHOLLY_FENCED, "$1");
  if (text.trim() === "") throw new UnusableReply("it is blank");

  const json = readJsonAnswers(text);
  const listed = json.lists.flat();
  const tagged = readTaggedAnswer(json.prose, listed);
  const claims = [...listed, ...tagged.claims];
  const saysClean = tagged.saysClear || json.lists.some((list) => list.length === 0);

  if (admitsUnfinished(`${tagged.prose}\n${json.extras}`)) {
    throw new UnusableReply("it says that it did not finish the review");
  }
  if (STRAY_FINDING.test(json.prose + json.extras)) {
    throw new UnusableReply("it has a finding outside its list of findings");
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
  const isOpened = THINKING_START.test(reply);
  const end = (isOpened ? THINKING_END : LONE_THINKING_END).exec(reply);
  if (end) return reply.slice(end.index + end[0].length);
  if (isOpened) throw new UnusableReply("it stops in the middle of its reasoning");
  return reply;
}
