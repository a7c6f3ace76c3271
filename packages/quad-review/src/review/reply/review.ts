import { truncate } from "@pugi/toolkit/text/format";
import { MAX_REPLY_LENGTH, UnusableReply } from "../../models/failure.ts";
import { isSerious, type RawFinding } from "../../record/finding.ts";
import { type ReplyFormat, withoutThinking } from "./json.ts";
import { type Listed, readListed } from "./listed.ts";
import { isHarmless, isNoObjection, withholdsApproval } from "./remarks.ts";
import { type Fixed, reviewSchema } from "./schema.ts";
import { mentionsSerious, readLabelled, readTagged } from "./tagged.ts";

/** One reply, read generously for findings and strictly for "clean". */
export interface Review {
  /** They count whatever else is wrong with the reply. */
  findings: RawFinding[];
  /** Those of them whose severity is our guess. */
  unrated: RawFinding[];
  fixed: Fixed[];
  /** What it says besides, where that is more than a greeting. */
  remarks: string;
  /** What it says that it did not read. */
  unread?: string;
  /** Why it is not a whole review. */
  fault?: string;
  /** An objection that could not be read as a finding. Most prose is a `possible` one. */
  objection?: "serious" | "unrated" | "possible";
  /** Whether, by its own word, the text of its earlier reply was an objection. */
  objected?: boolean;
}

const MAX_QUOTED_LENGTH = 400;
const ECHOED_SECTION = /^BEGIN ([A-Z ]{1,40} [\da-f]{16})$[^]*?(?:^END \1$|$(?![^]))/gm;
const CLEAR = /^CLEAR\b/;

export const REVIEW_FORMAT: ReplyFormat = {
  check(text, { rejected, isLast }) {
    const fault = faultOf(readReview(text), rejected.map(readReview), isLast);
    if (fault !== undefined) throw new UnusableReply(fault);
  },
  reminder: `Answer again with one JSON object and no other text. Every objection must be an item \
of its "findings" list, with one of the severities that you were given. If you did not read all of \
the change, say what you left out in a member named "unread". Add a member "objected": true if any \
text of yours outside the list pointed to a fault in the change, and false if not.`,
  schema: reviewSchema,
};

/** Never throws. */
export function readReview(reply: string): Review {
  const answer = withoutThinking(reply.slice(0, MAX_REPLY_LENGTH));
  const listed = readListed((answer ?? reply).replace(ECHOED_SECTION, ""));
  const tagged = readTagged(listed.rest.join("\n"));
  const rest = tagged.rest.filter((line) => !isHarmless(line));
  const written = [...tagged.findings, ...readLabelled([...listed.damaged, ...rest].join("\n"))];

  const findings = [...listed.findings, ...listed.unrated];
  const untold = written.filter((finding) => !findings.some((own) => retells(finding, own)));
  const hasFindings = findings.length + untold.length > 0;
  const isExplicit =
    hasFindings || listed.hasEmptyList || tagged.rest.some((line) => CLEAR.test(line));

  let fault = faultOfJson(listed);
  if (!isExplicit) fault ??= "it has neither findings nor a clean result";
  if (answer === undefined) fault = "it stops in the middle of its reasoning";
  if (reply.trim() === "") fault = "it is blank";
  if (reply.length > MAX_REPLY_LENGTH) fault = "it is far too long";
  return {
    findings: [...findings, ...untold],
    unrated: listed.unrated,
    fixed: listed.fixed,
    remarks: rest.join(" ").replace(/\s+/g, " ").trim(),
    unread: listed.unread,
    fault,
    objection: objectionOf(listed, rest),
    objected: listed.objected,
  };
}

/**
 * Why a review cannot be accepted. Remarks may say that part of the change went unread, so they are
 * asked about. Only a last reply that cannot pass anyway is let through with them.
 */
export function faultOf(review: Review, earlier: Review[], isLast: boolean): string | undefined {
  const { fault, remarks, findings } = review;
  if (fault !== undefined) return remarks === "" ? fault : `${fault}: ${quoted(remarks)}`;
  if (remarks !== "" && !(isLast && findings.some(isSerious))) {
    return `it says more than its findings: ${quoted(remarks)}`;
  }
  const unexplained = earlier.find((before) => dropsObjection(review, before));
  if (unexplained) {
    const objection = unexplained.unrated[0]?.title ?? (unexplained.remarks || unexplained.unread);
    return `it drops what the reply before it objected to${objection ? `: ${quoted(objection)}` : ""}`;
  }
  return undefined;
}

function dropsObjection({ findings, objected }: Review, before: Review): boolean {
  const rated = before.findings.filter((finding) => !before.unrated.includes(finding));
  if ([...rated, ...findings].some(isSerious)) return false;
  if (before.objection === "serious") return true;
  if (findings.length > 0) return false;
  // Only the model can tell whether its prose was a complaint or a description.
  return before.objection === "unrated" || (objected ?? before.objection === "possible");
}

export function quoted(text: string): string {
  return `"${truncate(text, MAX_QUOTED_LENGTH)}"`;
}

function objectionOf(
  { damaged, unrated, hasItems, findings, unread }: Listed,
  rest: string[],
): Review["objection"] {
  if ([...damaged, ...rest].some(mentionsSerious)) return "serious";
  const hasUnreadItem = unrated.length > 0 || (hasItems && findings.length === 0);
  if (hasUnreadItem || unread !== undefined || rest.some(withholdsApproval)) return "unrated";
  return rest.every(isNoObjection) ? undefined : "possible";
}

function faultOfJson({ damaged, unread, unrated, hasItems, findings }: Listed): string | undefined {
  if (damaged.length > 0) return "its JSON is cut off or malformed";
  if (unread !== undefined) return `it says that it did not read everything: ${quoted(unread)}`;
  if (unrated.length > 0) return "a finding has no severity that is known";
  return hasItems && findings.length === 0 ? "its findings cannot be read" : undefined;
}

/** Models often tell a finding in prose, and then again in their list. */
function retells(written: RawFinding, listed: RawFinding): boolean {
  return written.severity === listed.severity && (written.line ?? listed.line) === listed.line;
}
