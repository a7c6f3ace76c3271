import * as z from "zod";
import { UnusableReply } from "../../models/unusable.ts";
import { type RawFinding, SEVERITIES } from "../../record/finding.ts";

export interface JsonAnswers {
  /** One list for each `{"findings": …}` object in the reply. */
  lists: RawFinding[][];
  /** The reply without them. */
  prose: string;
  /** Those objects' other members, as JSON. */
  extras: string;
}

/** Each costs a pass over the rest of the reply. */
const MAX_FALSE_STARTS = 100;

/** What the instructions' example has for a title. */
const PLACEHOLDER = "...";

/** A field in another shape, such as a list of lines, is no reason to lose the finding. */
const text = z.unknown().optional().transform(toText);

const claimSchema = z.object({
  severity: z
    .string()
    .transform((value) => value.toUpperCase().replace(/[[\]\s]/g, ""))
    .pipe(z.enum(SEVERITIES)),
  file: text,
  // Models also write "12", "L12" and "12-14".
  line: text.transform((value) => Number(/\d{1,9}/.exec(value ?? "")?.[0]) || undefined),
  title: text,
  detail: text,
  quote: text,
  fix: text,
  cites: z.unknown().optional(),
  // Names that models use in place of ours.
  path: text,
  description: text,
  message: text,
});

export function readJsonAnswers(reply: string): JsonAnswers {
  const answers: JsonAnswers = { lists: [], prose: "", extras: "" };
  const objectStart = /\{\s*"/g;
  let proseStart = 0;
  let falseStarts = 0;

  for (let match = objectStart.exec(reply); match; match = objectStart.exec(reply)) {
    const object = objectAt(reply, match.index);
    if (!object) {
      if (++falseStarts > MAX_FALSE_STARTS) throw new UnusableReply("its JSON is malformed");
      continue;
    }
    objectStart.lastIndex = object.end;
    const { findings, ...extras } = object.value;
    if (findings === undefined) continue;

    answers.lists.push(toClaims(findings));
    answers.extras += JSON.stringify(extras);
    answers.prose += `${reply.slice(proseStart, match.index)}\n`;
    proseStart = object.end;
  }
  answers.prose += reply.slice(proseStart);
  if (/["']?findings["']\s*:/.test(answers.prose)) {
    throw new UnusableReply("its JSON is cut off or malformed");
  }
  return answers;
}

function objectAt(
  reply: string,
  start: number,
): { value: Record<string, unknown>; end: number } | undefined {
  let depth = 0;
  let inString = false;
  for (let index = start; index < reply.length; index++) {
    const character = reply[index];
    if (inString && character === "\\") index++;
    else if (character === '"') inString = !inString;
    else if (!inString && character === "{") depth++;
    else if (!inString && character === "}" && --depth === 0) {
      try {
        return {
          value: JSON.parse(reply.slice(start, index + 1)) as Record<string, unknown>,
          end: index + 1,
        };
      } catch {
        return undefined;
      }
    }
  }
  return undefined;
}

function toClaims(findings: unknown): RawFinding[] {
  const parsed = z.array(claimSchema).safeParse(findings);
  if (!parsed.success) {
    const path = ["findings", ...(parsed.error.issues[0]?.path ?? [])].join(".");
    throw new UnusableReply(`${path} in its JSON is not valid`);
  }
  return parsed.data.map(toClaim);
}

function toClaim({
  path,
  description,
  message,
  ...claim
}: z.output<typeof claimSchema>): RawFinding {
  const detail = claim.detail ?? description ?? message;
  if (claim.title === PLACEHOLDER && detail === PLACEHOLDER) {
    throw new UnusableReply("it repeats the example from the instructions");
  }
  const cited = [claim.cites].flat().flatMap((label) => toText(label) ?? []);
  return {
    ...claim,
    file: claim.file ?? path,
    title: claim.title ?? detail ?? "(no title)",
    detail,
    // Seven digits or more are a commit id.
    cites: cited.map((label) => label.replace(/^\d{1,6}$/, "PR#$&")).join(", ") || undefined,
  };
}

function toText(value: unknown): string | undefined {
  const lines = [value ?? []].flat();
  const texts = lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line)));
  return texts.join("\n").trim() || undefined;
}
