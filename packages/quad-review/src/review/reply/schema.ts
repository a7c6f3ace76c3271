import * as z from "zod";
import { type RawFinding, SEVERITIES, type Severity } from "../../record/finding.ts";

/** A finding's fields that are plain text, each with the names that models use in place of ours. */
const TEXT_FIELDS = {
  file: ["path", "filename", "file_path", "filepath", "location"],
  title: ["summary", "issue"],
  detail: ["description", "message", "explanation", "problem", "comment", "text"],
  quote: [],
  fix: ["recommendation"],
  id: [],
  suggestion: [],
} satisfies Partial<Record<keyof RawFinding, string[]>>;

const SEVERITY_WORDS: Record<Severity, RegExp> = {
  REGRESSED: /^regress(?:ed|ion)$/,
  P0: /^(?:p?0|critical|blocker|blocking|fatal|severe|highest|urgent)$/,
  P1: /^(?:p?1|high|major|serious|important|error)$/,
  P2: /^(?:p?2|medium|moderate|warning|warn|normal)$/,
  P3: /^(?:p?[34]|low|lowest|minor|trivial|nit|nitpick|style|info|informational|note|suggestion)$/,
};

/** Models also write a file as `a.ts:12` or `a.ts#L12`, and put it in backticks. */
const FILE_AND_LINE = /^(`?)(.+?)(?:(?::|#L)(\d[\dL:-]{0,20}))?\1$/s;

export const NO_TITLE = "(no title)";

/** An earlier finding that the reviewer says is fixed, and the code that fixes it. */
export const fixedSchema = z.object({
  id: z.string(),
  file: z.string().optional().catch(undefined),
  quote: z.string().optional().catch(undefined),
  /** In place of a quote: the code that caused it has been taken back. */
  removed: z.boolean().optional().catch(undefined),
});

export type Fixed = z.output<typeof fixedSchema>;

/** The form of a review, for providers that can hold a model to one. Replies are read more loosely. */
export const reviewSchema = z.object({
  findings: z.array(
    z.object({
      severity: z.enum(SEVERITIES),
      line: z.number().optional(),
      cites: z.string().optional(),
      ...Object.fromEntries(Object.keys(TEXT_FIELDS).map((name) => [name, z.string().optional()])),
      title: z.string(),
    }),
  ),
  // With more optional fields, Anthropic's API would not take the schema.
  fixed: z
    .array(z.object({ id: z.string(), file: z.string(), quote: z.string(), removed: z.boolean() }))
    .optional(),
  /** Without it, a model that had not read everything would be forced to give a clean review. */
  unread: z.string().optional(),
  objected: z.boolean(),
});

/** The worst severity that a label such as "p1", "High" or "P0 (critical)" names. */
export function toSeverity(label: unknown): Severity | undefined {
  const words =
    toText(label)
      ?.toLowerCase()
      .replace(/\bp\W(?=\d)/, "p")
      .split(/[^a-z\d]+/) ?? [];
  // In "P2 (non-blocking)" the number decides.
  const ours = words.filter((word) => /^(?:p\d|regressed)$/.test(word));
  const named =
    ours.length > 0 ? ours : words.filter((_, at) => !/^no[nt]$/.test(words[at - 1] ?? ""));
  return SEVERITIES.find((severity) => named.some((word) => SEVERITY_WORDS[severity].test(word)));
}

/** `fields` has its keys in lower case. A field in an odd shape is no reason to lose the finding. */
export function toFinding(severity: Severity, fields: Record<string, unknown>): RawFinding {
  const texts: Partial<Record<keyof typeof TEXT_FIELDS, string>> = Object.fromEntries(
    Object.entries(TEXT_FIELDS).map(([name, aliases]) => {
      return [name, [name, ...aliases].map((key) => toText(fields[key])).find(Boolean)];
    }),
  );
  const cited = [fields.cites].flat().flatMap((label) => toText(label) ?? []);
  const [, , file, lineInFile] = FILE_AND_LINE.exec(texts.file ?? "") ?? [];
  const line = toText(fields.line ?? fields.lines ?? fields.line_number) ?? lineInFile;
  return {
    ...texts,
    file,
    severity,
    // Models also write "12", "L12" and "12-14".
    line: Number(/\d{1,9}/.exec(line ?? "")?.[0]) || undefined,
    title: texts.title ?? texts.detail ?? NO_TITLE,
    // It replaces a line as it stands, so its indentation matters.
    suggestion: typeof fields.suggestion === "string" ? fields.suggestion || undefined : undefined,
    // Seven digits or more are a commit id.
    cites: cited.map((label) => label.replace(/^\d{1,6}$/, "PR#$&")).join(", ") || undefined,
  };
}

export function toText(value: unknown): string | undefined {
  const lines = [value ?? []].flat();
  const texts = lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line)));
  return texts.join("\n").trim() || undefined;
}
