import { UnusableReply } from "../../models/unusable.ts";
import { type RawFinding, SEVERITIES, type Severity } from "../../record/finding.ts";

export interface TaggedAnswer {
  claims: RawFinding[];
  saysClear: boolean;
  /** What is left without the findings and the code blocks. */
  prose: string;
}

/** Bullets, numbers, heading marks, table bars and emphasis before an item's first word. */
const ITEM_START = /^(?:[\s*_#|•+-]|\d{1,4}[.)])*/;
const TAG = /^\[([a-z]\w+)\](?!\()/i;
const BARE_SEVERITY =
  /^\W{0,3}(?:severity\W{1,4})?(P[0-3]|REGRESSED|critical|blocker|high|major)\b(?!-\w)/i;
const SERIOUS_LABEL = /^(?:P[01]|REGRESSED)[*_]{0,2}(?::| [-–—] )(?=.*\w)/;
const NONE = String.raw`(?:none|nothing|n/a|0|not|no(?: \w+)? (?:issue|finding|problem|bug)s?)`;
const FOUND = String.raw`(?: (?:were |was )?(?:found|identified|detected))?(?: in th(?:e|is) (?:change|diff))?`;
/** A whole sentence such as "[P0] none", and not the start of "[P0] No check on login". */
const NOTHING_FOUND = new RegExp(
  String.raw`^\W*(?:(?:issue|finding)s?\W+)?${NONE}${FOUND}(?:\W*$|\. )`,
  "i",
);
const CLEAR = /^CLEAR(?:[*_.!\s]*$|[*_]*:|\s+[-–—]\s)/;
const PLACE = /(?<=^|[\s(`*|])([^\s()`*|:]+):(\d+)(?:[-:]\d+)?/;
const FENCE = /^\s*(`{3,}|~{3,})/;

/**
 * Reads `[P1] file:line text` items. A tag counts only where it starts an item, outside quotes.
 * `listed` are the findings of the reply's JSON, which the prose may tell again in any layout.
 */
export function readTaggedAnswer(text: string, listed: RawFinding[]): TaggedAnswer {
  const answer: TaggedAnswer = { claims: [], saysClear: false, prose: "" };
  const listedSeverities = new Set<string>(listed.map((claim) => claim.severity));
  let open: RawFinding | undefined;

  for (const line of outsideFences(text)) {
    const item = line.replace(ITEM_START, "");
    if (item.startsWith(">")) continue;

    const claim = readItem(item);
    if (claim) {
      answer.claims.push(claim);
      open = claim;
    } else if (looksLikeFinding(item) && !listedSeverities.has(severityWord(item))) {
      // Reading it as no finding would turn it into a pass.
      throw new UnusableReply(`it has a finding in an unknown layout: ${item.slice(0, 60)}`);
    } else if (open && /^\s+\S/.test(line) && !CLEAR.test(item)) {
      open.detail = `${open.detail ?? ""} ${line.trim()}`.trim();
      open.cites &&= `${open.cites} ${line.trim()}`;
    } else {
      answer.saysClear ||= CLEAR.test(item);
      answer.prose += `${item}\n`;
      open = undefined;
    }
  }
  return answer;
}

function severityWord(item: string): string {
  return BARE_SEVERITY.exec(item)?.[1]?.toUpperCase() ?? "";
}

function splitTag(item: string): { tag: string; severity?: Severity; rest: string } {
  const [tag = "", name = ""] = TAG.exec(item) ?? [];
  const severity = SEVERITIES.find((known) => known === name.toUpperCase());
  return { tag, severity, rest: item.slice(tag.length) };
}

function readItem(item: string): RawFinding | undefined {
  const { severity, rest } = splitTag(item);
  const place = PLACE.exec(rest);
  if (!severity || !place) return undefined;

  const title = rest
    .replace(place[0], "")
    .replace(/\(`*\)|``|\*\*/g, "")
    .replace(/^(?:[\s:|–—-]|\[\w+\])+/, "")
    .trim();
  const cites = severity === "REGRESSED" ? title : undefined;
  return { severity, file: place[1], line: Number(place[2]), title: title || "(no title)", cites };
}

function looksLikeFinding(item: string): boolean {
  const { tag, severity, rest } = splitTag(item);
  if (severity) return !NOTHING_FOUND.test(rest);
  if (SERIOUS_LABEL.test(item)) return !NOTHING_FOUND.test(item.replace(SERIOUS_LABEL, ""));
  return PLACE.test(rest) && (tag !== "" || BARE_SEVERITY.test(item));
}

function* outsideFences(prose: string): Generator<string> {
  let fence: string | undefined;
  for (const line of prose.split(/\r?\n/)) {
    const marker = FENCE.exec(line)?.[1];
    const isOneLine =
      marker !== undefined && line.indexOf(marker) + marker.length <= line.lastIndexOf(marker);
    if (isOneLine) continue;
    if (fence === undefined && marker === undefined) yield line;
    else if (fence === undefined) fence = marker;
    else if (marker?.startsWith(fence)) fence = undefined;
  }
  if (fence !== undefined) throw new UnusableReply("it ends inside a code block");
}
