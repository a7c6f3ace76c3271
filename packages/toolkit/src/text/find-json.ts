import { jsonrepair } from "jsonrepair";
import { parseJson } from "./json.ts";

export interface FoundJson {
  value: unknown;
  start: number;
  end: number;
  /** False if the text was cut off, or if the value lacks some of it, such as a repeated key. */
  isWhole: boolean;
}

/** An object with its first key, quoted or not, alone or first in a list. */
const JSON_START = /(?:\[\s{0,200})?\{\s{0,200}(?:["'“‘]|\w{1,40}\s?:|\/[/*])/g;
/** Each costs a pass over the rest of the text. */
const MAX_FALSE_STARTS = 30;
const MAX_REPAIRED_LENGTH = 100_000;

/** The JSON objects and lists of objects in a model's reply, in order, repaired where need be. */
export function findJson(text: string): FoundJson[] {
  const found: FoundJson[] = [];
  let falseStarts = 0;
  for (const { index: start } of text.matchAll(JSON_START)) {
    if (start < (found.at(-1)?.end ?? 0)) continue;
    const json = readFrom(text, start);
    if (json) found.push(json);
    else if (++falseStarts > MAX_FALSE_STARTS) break;
  }
  return found;
}

function readFrom(text: string, start: number): FoundJson | undefined {
  const balanced = balancedEnd(text, start);
  // Either the text is cut off, or a stray quote hides the closing brackets.
  const ends = balanced === undefined ? [text.length, text.lastIndexOf("}") + 1] : [balanced];
  for (const end of ends) {
    const source = text.slice(start, end);
    const value = parseJson(source) ?? repair(source);
    if (value !== undefined) return { value, start, end, isWhole: holdsAll(value, source) };
  }
  return undefined;
}

function balancedEnd(text: string, start: number): number | undefined {
  let depth = 0;
  let inString = false;
  for (let index = start; index < text.length; index++) {
    const character = text.charAt(index);
    if (inString && character === "\\") index++;
    else if (character === '"') inString = !inString;
    else if (!inString && "{[".includes(character)) depth++;
    else if (!inString && "}]".includes(character) && --depth === 0) return index + 1;
  }
  return undefined;
}

function repair(source: string): unknown {
  if (source.length > MAX_REPAIRED_LENGTH) return undefined;
  try {
    return JSON.parse(jsonrepair(source));
  } catch {
    return undefined;
  }
}

/** Repair closes whatever is open and drops comments, and parsing drops all but the last of a key. */
function holdsAll(value: unknown, source: string): boolean {
  try {
    const written = JSON.stringify(value);
    const count = (pattern: RegExp, json: string) => {
      return json.replace(/\\(?:u\w{4}|[nrtbf\\])/g, "").match(pattern)?.length ?? 0;
    };
    const keepsLetters = count(/\p{L}/gu, written) >= count(/\p{L}/gu, source);
    return keepsLetters && count(/[}\]]/g, written) <= count(/[}\]]/g, source);
  } catch {
    // It is nested too deeply to write.
    return false;
  }
}
