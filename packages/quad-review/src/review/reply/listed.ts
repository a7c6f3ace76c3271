import { findJson } from "@pugi/toolkit/text/find-json";
import { parseJson } from "@pugi/toolkit/text/json";
import { isSerious, type RawFinding, type Severity } from "../../record/finding.ts";
import { isHarmless } from "./remarks.ts";
import { type Fixed, fixedSchema, NO_TITLE, toFinding, toSeverity, toText } from "./schema.ts";
import { labelledSeverity, mentionsSerious } from "./tagged.ts";

/** What the JSON of a reply holds. */
export interface Listed {
  findings: RawFinding[];
  /** Findings with no severity that we know. Each is taken as a P1. */
  unrated: RawFinding[];
  fixed: Fixed[];
  hasEmptyList: boolean;
  /** Whether a list of findings has anything in it, readable or not. */
  hasItems: boolean;
  /** What the model says that it did not read. */
  unread?: string;
  /** Whether, by its own word, the text of its earlier reply was an objection. */
  objected?: boolean;
  /** The JSON that was cut off or lost something in repair, as it was written. */
  damaged: string[];
  /** The text around the JSON, and its other members as `key: value`. */
  rest: string[];
}

const MAX_DEPTH = 20;
/** What the instructions' example has for a title. */
const PLACEHOLDER = "...";

export function readListed(text: string): Listed {
  const listed: Listed = {
    findings: [],
    unrated: [],
    fixed: [],
    hasEmptyList: false,
    hasItems: false,
    damaged: [],
    rest: [],
  };
  let proseStart = 0;
  for (const { value, start, end, isWhole } of findJson(text)) {
    listed.rest.push(text.slice(proseStart, start));
    proseStart = end;
    readMember(listed, "", value, 0);
    const source = text.slice(start, end);
    // Repair can fold one finding into the text of another.
    const mayHide =
      !listed.findings.some(isSerious) &&
      parseJson(source) === undefined &&
      mentionsSerious(source);
    if (!isWhole || mayHide) listed.damaged.push(source);
  }
  listed.rest.push(text.slice(proseStart));
  return listed;
}

/** Findings count wherever they are: models rename the list, nest it, or leave it out. */
function readMember(listed: Listed, key: string, value: unknown, depth: number): void {
  // A stray quote can turn a sentence into a key.
  if (/[^\w-]/.test(key)) listed.rest.push(key);
  if (value === null || value === "") return;
  if (depth > MAX_DEPTH) {
    listed.rest.push("(deeply nested JSON)");
  } else if (Array.isArray(value)) {
    listed.hasEmptyList ||= key === "findings" && value.length === 0;
    for (const item of value) readMember(listed, key, item, depth + 1);
  } else if (typeof value === "object") {
    const fields = Object.entries(value).map(([name, member]: [string, unknown]) => {
      return [name.trim().toLowerCase(), member] as const;
    });
    const isRead = readObject(listed, key, Object.fromEntries(fields));
    for (const [name, member] of fields) {
      // What looks like a finding may be a summary, with worse ones inside it.
      if (!isRead || holdsRated(member)) readMember(listed, name, member, depth + 1);
    }
  } else if (key === "objected" && typeof value === "boolean") {
    listed.objected = value;
  } else if (key === "unread") {
    if (!/^(?:none|nothing|false|n\/a|0)\.?$/i.test(toText(value) ?? "none")) {
      listed.unread = toText(value);
    }
  } else {
    listed.hasItems ||= key === "findings" && !isHarmless(toText(value) ?? "");
    listed.rest.push(`${key}: ${toText(value) ?? ""}`);
  }
}

/** Whether the object was a finding or a fix. */
function readObject(listed: Listed, key: string, fields: Record<string, unknown>): boolean {
  const fixed = key === "fixed" ? fixedSchema.safeParse(fields).data : undefined;
  if (fixed) listed.fixed.push(fixed);
  if (fixed || "findings" in fields) return fixed !== undefined;

  const finding = toFinding("P1", fields);
  const hasTitle = finding.title !== NO_TITLE;
  // Some models sort their findings into one list for each severity.
  const severity = ratingOf(fields) ?? (hasTitle ? labelledSeverity(key) : undefined);
  // A file with a summary may only be described, but a line or a title makes it a finding.
  const isPlaced = finding.file !== undefined && (finding.line !== undefined || "title" in fields);
  const isItem = key === "findings" || isPlaced;
  if (finding.title === PLACEHOLDER && finding.detail === PLACEHOLDER) return false;

  listed.hasItems ||= isItem;
  if (severity) listed.findings.push({ ...finding, severity });
  else if (isItem && hasTitle) listed.unrated.push(finding);
  else return false;
  return true;
}

function ratingOf({ severity, priority, level }: Record<string, unknown>): Severity | undefined {
  return toSeverity(severity) ?? toSeverity(priority) ?? toSeverity(level);
}

function holdsRated(member: unknown): boolean {
  return [member].flat().some((item) => {
    return item instanceof Object && "severity" in item && toSeverity(item.severity) !== undefined;
  });
}
