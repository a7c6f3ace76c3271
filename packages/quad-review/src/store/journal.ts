import { userInfo } from "node:os";
import { resolve } from "node:path";
import { explain, UserError } from "@pugi/toolkit/errors";
import { readText } from "@pugi/toolkit/storage/files";
import { appendRecord, parseRecord } from "@pugi/toolkit/storage/records";
import * as z from "zod";
import { ciActor } from "../forge/ci.ts";
import { git, type GitContext } from "../helpers/git/run.ts";
import { SEVERITIES } from "../record/finding.ts";
import { VERDICTS } from "../record/run.ts";
import { writablePath } from "./paths.ts";

const entrySchema = z.object({
  time: z.string(),
  who: z.string(),
  reason: z.string().optional(),
  via: z.enum(["flag", "sentinel"]),
  /** Which writing of the sentinel was used. */
  sentinel: z.string().optional(),
  tier: z.enum(["plain", "regressed"]),
  run: z.string(),
  verdict: z.enum(VERDICTS),
  base: z.string().optional(),
  head: z.string().optional(),
  /** The fingerprint of the diff, which also tells uncommitted work apart. */
  diff: z.string(),
  findings: z.array(
    z.object({
      severity: z.enum(SEVERITIES),
      file: z.string().optional(),
      line: z.int().optional(),
      title: z.string(),
      cites: z.string().optional(),
      seats: z.array(z.string()),
    }),
  ),
  gaps: z.array(z.string()),
});

export type JournalEntry = z.output<typeof entrySchema>;

const FORMAT = { version: 1, schema: entrySchema };

export async function appendToJournal(
  place: GitContext,
  file: string,
  entry: JournalEntry,
): Promise<void> {
  await appendRecord(await writablePath(place, file), FORMAT, entry);
}

export interface Journal {
  entries: JournalEntry[];
  /** What is wrong with each other line. It may be an override, so it must not vanish silently. */
  faults: string[];
}

export async function readJournal(place: GitContext, file: string): Promise<Journal> {
  const path = resolve(place.root, file);
  const lines = (await readText(path))?.split("\n") ?? [];
  const journal: Journal = { entries: [], faults: [] };
  for (const [index, line] of lines.entries()) {
    if (line.trim() === "") continue;
    const name = `Line ${index + 1} of ${path}`;
    try {
      const entry = parseRecord(name, FORMAT, line);
      if (entry) journal.entries.push(entry);
      else journal.faults.push(`${name} is cut off, or is not JSON in UTF-8. Repair or remove it.`);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      journal.faults.push(explain(error));
    }
  }
  return journal;
}

export async function whoIsThis(place: GitContext): Promise<string> {
  const actor = ciActor();
  if (actor) return actor;
  const setting = async (key: string) =>
    (await git(place, ["config", "--get", key], { answers: [1] })).trim();
  const [name, email] = await Promise.all([setting("user.name"), setting("user.email")]);
  return email === "" ? name || userInfo().username : `${name} <${email}>`.trim();
}
