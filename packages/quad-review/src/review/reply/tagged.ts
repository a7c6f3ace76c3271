import { truncate } from "@pugi/toolkit/text/format";
import type { RawFinding, Severity } from "../../record/finding.ts";
import { NO_TITLE, toFinding, toSeverity } from "./schema.ts";

export interface Tagged {
  findings: RawFinding[];
  /** The lines that are no part of a finding. */
  rest: string[];
}

/** Bullets, numbers, heading and quotation marks, table bars and emphasis before an item's first word. */
const ITEM_START = /^(?:[\s*_#>|•+-]|\d{1,4}[.)])*/;
/** As in "[P1] …", "P1: …", "**High** - …" and "| P1 | …". */
const LEADING_LABEL = /^(?:\[(\w+)\](?!\()|(\w+)[*_]{0,2}(?::|\s+[-–—|]\s))/;
/** Elsewhere in a line, only our own labels are sure to be severities. */
const OWN_LABEL = /\[?\b(P[0-3]|REGRESSED)\b\]?/;
/** At the start of a sentence these are more often prose than a severity. */
const EVERYDAY_WORD =
  /^(?:\d|note|info|important|error|warning|style|suggestion|normal|regression)$/i;
const NONE = String.raw`(?:none|nothing|n/a|0|false|not|no(?: \w+)? (?:issue|finding|problem|bug)s?)`;
const FOUND = String.raw`(?: (?:were |was )?(?:found|identified|detected))?(?: in th(?:e|is) (?:change|diff))?`;
/** A whole sentence such as "[P0] none", and not the start of "[P0] No check on login". */
const NOTHING_FOUND = new RegExp(
  String.raw`^\W*(?:(?:issue|finding)s?\W+)?${NONE}${FOUND}(?:\W*$|\. )`,
  "i",
);
/** A word counts only as a label or before a word for a fault: "the critical section" is no severity. */
const SERIOUS =
  /\b(?:P[01]|REGRESSED|blocker|(?:critical|high|major|serious)[ -](?:severity|bug|issue|problem|flaw)s?)\b|(?<![a-z] )\bcritical\b|\bcritical\b(?! [a-z])/i;
const CLAUSE_END = /[.;] |, (?:and|but) /;
const DENIAL = /\b(?:no|none|not|nothing|neither|free of|fixes(?= an? ))\b|n['’]t\b/i;
const PLACE = /(?<=^|[\s(`*|])([^\s()`*|:]{1,300}):(\d{1,9})(?:[-:]\d+)?/;

const SEVERITY_FIELD = /\bseverity\W{1,12}(\w+)/gi;
const FIELD = /\b(file|line|title|detail)(?:\\?["'*]{0,2}\s?:|>)[\s"'*\\]{0,6}([^"<\n\\]{1,300})/gi;
const MAX_FIELDS_LENGTH = 2000;
const MAX_TITLE_LENGTH = 300;

/** Reads findings that are written as lines of text, such as `[P1] file:line text`. */
export function readTagged(text: string): Tagged {
  const tagged: Tagged = { findings: [], rest: [] };
  let open: RawFinding | undefined;
  for (const line of text.split(/\r?\n/)) {
    const item = line.replace(ITEM_START, "");
    const finding = readItem(item);
    if (finding) {
      tagged.findings.push(finding);
      open = finding;
    } else if (open && /^\s+\S/.test(line)) {
      open.detail = `${open.detail ?? ""} ${line.trim()}`.trimStart();
      open.cites &&= `${open.cites} ${line.trim()}`;
    } else {
      tagged.rest.push(item);
      open = undefined;
    }
  }
  return tagged;
}

/** Reads `severity: P0` and the fields near it from YAML, XML, or JSON that is past repair. */
export function readLabelled(text: string): RawFinding[] {
  const labels = [...text.matchAll(SEVERITY_FIELD)];
  return labels.flatMap(({ index, 1: label }, at) => {
    const severity = toSeverity(label);
    if (!severity) return [];
    const before = text.slice(labels[at - 1]?.index ?? 0, index).slice(-MAX_FIELDS_LENGTH);
    const sameObject = /\{[^{}]*$/.exec(before)?.[0] ?? "";
    const after = text.slice(index, labels[at + 1]?.index).slice(0, MAX_FIELDS_LENGTH);
    const fields = [...(sameObject + after).matchAll(FIELD)].toReversed();
    const values = fields.map(([, name = "", value]) => [name.toLowerCase(), value] as const);
    const finding = toFinding(severity, Object.fromEntries(values));
    return finding.title === "..." ? [] : [finding];
  });
}

/** Whether a line names one of our serious severities, other than to say that there is none. */
export function mentionsSerious(line: string): boolean {
  const match = SERIOUS.exec(line);
  if (!match) return false;
  const after = line.slice(match.index + match[0].length);
  return !isDenied(line.slice(0, match.index)) && !NOTHING_FOUND.test(after);
}

/** The severity that a word names, unless it is as likely to be prose. */
export function labelledSeverity(word = ""): Severity | undefined {
  return EVERYDAY_WORD.test(word) || /[^a-z\d]/i.test(word) ? undefined : toSeverity(word);
}

function isDenied(before: string): boolean {
  return DENIAL.test(before.split(CLAUSE_END).at(-1) ?? "");
}

function readItem(item: string): RawFinding | undefined {
  const [leading = "", bracketed, word] = LEADING_LABEL.exec(item) ?? [];
  const labelled = /\D/.test(bracketed ?? "") ? toSeverity(bracketed) : labelledSeverity(word);
  if (labelled) return toItem(labelled, item.slice(leading.length));

  const own = OWN_LABEL.exec(item);
  const severity = toSeverity(own?.[1]);
  if (!own || !severity || !PLACE.test(item) || isDenied(item.slice(0, own.index))) {
    return undefined;
  }
  return toItem(severity, item.replace(own[0], "").replace(/^\w+: /, ""));
}

function toItem(severity: Severity, text: string): RawFinding | undefined {
  if (!/\w/.test(text) || NOTHING_FOUND.test(text)) return undefined;
  const [place = "", file, line] = PLACE.exec(text) ?? [];
  const title = text
    .replace(place, "")
    .replace(/\(`*\)|``|\*\*|\|$/g, "")
    .replace(/^(?:[\s:|–—-]|\[\w+\])+/, "")
    .trim();
  return {
    severity,
    file,
    line: Number(line) || undefined,
    title: truncate(title, MAX_TITLE_LENGTH) || NO_TITLE,
    cites: severity === "REGRESSED" ? title : undefined,
  };
}
