import { findJson } from "@pugi/toolkit/text/find-json";
import { parseJson } from "@pugi/toolkit/text/json";
import type { RawFinding } from "../../record/finding.ts";
import {
  type Fixed,
  fixedSchema,
  isSerious,
  NO_TITLE,
  toFinding,
  toSeverity,
  toText,
} from "./schema.ts";
import { mentionsSerious } from "./tagged.ts";

/** What the JSON of a reply holds. */
export interface Listed {
  findings: RawFinding[];
  /** Findings with no severity that we know. Each is taken as a P1. */
  unrated: RawFinding[];
  fixed: Fixed[];
  hasEmptyList: boolean;
  /** Whether a list of findings has an object in it, readable or not. */
  hasItems: boolean;
  /** What the model says that it did not read. */
  unread?: string;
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
    if (readObject(listed, key, Object.fromEntries(fields))) return;
    for (const [name, member] of fields) readMember(listed, name, member, depth + 1);
  } else if (key === "unread") {
    if (!/^(?:none|nothing|false|n\/a|0)\.?$/i.test(toText(value) ?? "none")) {
      listed.unread = toText(value);
    }
  } else {
    listed.rest.push(`${key}: ${toText(value) ?? ""}`);
  }
}

/** Whether the object was a finding or a fix. */
function readObject(listed: Listed, key: string, fields: Record<string, unknown>): boolean {
  const fixed = key === "fixed" ? fixedSchema.safeParse(fields).data : undefined;
  if (fixed) listed.fixed.push(fixed);
  if (fixed || "findings" in fields) return fixed !== undefined;

  const isItem = key === "findings";
  const severity = toSeverity(fields.severity ?? fields.priority ?? fields.level);
  const finding = toFinding(severity ?? "P1", fields);
  if (finding.title === PLACEHOLDER && finding.detail === PLACEHOLDER) return false;

  listed.hasItems ||= isItem;
  if (severity) listed.findings.push(finding);
  else if (isItem && finding.title !== NO_TITLE) listed.unrated.push(finding);
  else return false;
  return true;
}
