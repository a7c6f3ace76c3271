import { type Claim, SEVERITIES } from "../findings/finding.ts";
import { UnusableReply } from "./unusable.ts";

export interface TaggedAnswer {
  claims: Claim[];
  saysClear: boolean;
}

/** Bullets, numbers, heading marks, table bars and emphasis before an item's first word. */
const ITEM_START = /^(?:[\s*_#|•+-]|\d{1,4}[.)])*/;
const TAG = /^\[([a-z]\w+)\](?!\()/i;
const BARE_SEVERITY =
  /^\W{0,3}(?:severity\W{1,4})?(?:P[0-3]|REGRESSED|critical|blocker|high|major)\b/i;
const NOTHING_FOUND = /^\W*(?:none|no|n\/a|0)\b|\bnot found\b|\bnone\W*$/i;
const CLEAR = /^CLEAR(?:[*_.!\s]*$|[*_]*:|\s+[-–—]\s)/;
const PLACE = /(?<=^|[\s(`*|])([^\s()`*|:]+):(\d+)(?:[-:]\d+)?/;
const FENCE = /^\s*(`{3,}|~{3,})/;

/** Reads `[P1] file:line text` items. A tag counts only where it starts an item, outside quotes. */
export function readTaggedAnswer(prose: string): TaggedAnswer {
  const answer: TaggedAnswer = { claims: [], saysClear: false };
  let open: Claim | undefined;

  for (const line of outsideFences(prose)) {
    const item = line.replace(ITEM_START, "");
    const claim = readItem(item);
    if (claim) {
      answer.claims.push(claim);
      open = claim;
    } else if (CLEAR.test(item)) {
      answer.saysClear = true;
    } else if (open && /^\s+\S/.test(line)) {
      open.detail = `${open.detail ?? ""} ${line.trim()}`.trim();
      open.cites &&= `${open.cites} ${line.trim()}`;
    } else {
      open = undefined;
    }
  }
  return answer;
}

function readItem(item: string): Claim | undefined {
  if (item.startsWith(">")) return undefined;
  const [tag = "", name = ""] = TAG.exec(item) ?? [];
  const severity = SEVERITIES.find((known) => known === name.toUpperCase());
  const rest = item.slice(tag.length);
  const place = PLACE.exec(rest);

  if (!severity || !place) {
    // It looks like a finding, and reading it as none would turn it into a pass.
    const isFindingLike = severity
      ? !NOTHING_FOUND.test(rest)
      : place && (tag !== "" || BARE_SEVERITY.test(item));
    if (isFindingLike) {
      throw new UnusableReply(`it has a finding in an unknown layout: ${item.slice(0, 60)}`);
    }
    return undefined;
  }
  const title = rest
    .replace(place[0], "")
    .replace(/\(`*\)|``|\*\*/g, "")
    .replace(/^(?:[\s:|–—-]|\[\w+\])+/, "")
    .trim();
  const cites = severity === "REGRESSED" ? title : undefined;
  return { severity, file: place[1], line: Number(place[2]), title: title || "(no title)", cites };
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
