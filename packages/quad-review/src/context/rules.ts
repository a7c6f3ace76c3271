import { truncate, withCommas } from "@pugi/toolkit/text/format";
import { GUIDANCE_PATH, readBaseTexts } from "../change/base-files.ts";
import type { Change } from "../change/change.ts";
import { listBlobs } from "../change/git-tree.ts";
import type { Setup } from "../change/setup.ts";
import { pathsOf } from "../helpers/git/changes.ts";
import { findRuleFiles, parseRuleFile } from "./rule-files.ts";

/** A file of the team's rules. It is from the base, which they have accepted, so it may instruct. */
export interface Rule {
  path: string;
  text: string;
  /** The reviewed files that it covers. */
  files: string[];
}

interface TeamRules {
  rules: Rule[];
  notes: string[];
}

/** For all rule files together but `.pugi/review.md`, which is written for the gate and sent whole. */
const MAX_LENGTH = 48_000;

/** The rule files that cover a reviewed file. One that cannot be used is a note. */
export async function readRules(
  { repository, target, options }: Setup,
  change: Change,
): Promise<TeamRules> {
  if (!options.ruleFiles) return { rules: [], notes: [] };
  const reviewed = change.code.map(({ path }) => path);
  const edited = new Set(change.files.flatMap(pathsOf));
  const blobs = await listBlobs(repository, target.base);
  const ruleFiles = findRuleFiles([...blobs.keys()]).filter(({ path, folder }) => {
    return path !== GUIDANCE_PATH && reviewed.some((file) => file.startsWith(folder));
  });
  const paths = ruleFiles.map(({ path }) => path);
  const texts = await readBaseTexts(repository, target.base, paths);

  const guidance = change.guidance?.replace(/\r\n?/g, "\n").trim();
  const rules: Rule[] = guidance ? [{ path: GUIDANCE_PATH, text: guidance, files: reviewed }] : [];
  const notes: string[] = [];
  let room = MAX_LENGTH;
  for (const [index, file] of ruleFiles.entries()) {
    const { path } = file;
    const { text: content = "", fault } = texts[index] ?? {};
    if (fault) notes.push(`The reviewers did not get ${path}: ${fault.message}`);
    const parsed = parseRuleFile(file, await change.redactor.clean(content));
    // CLAUDE.md is often a link to AGENTS.md, or a copy of it.
    const copies = rules.filter(({ text }) => text === parsed.body);
    const covered = new Set(copies.flatMap((copy) => copy.files));
    const files = reviewed.filter((name) => parsed.covers(name) && !covered.has(name));
    if (parsed.body === "" || files.length === 0) continue;

    if (edited.has(path)) {
      notes.push(`This change edits ${path}. The gate used the version on the base.`);
    }
    if (parsed.body.length > room) {
      notes.push(
        `${path} was ${room > 0 ? "cut" : "left out"}: the rule files together are past ${withCommas(MAX_LENGTH)} characters.`,
      );
    }
    if (room > 0) rules.push({ path, text: truncate(parsed.body, room), files });
    room -= parsed.body.length;
  }
  return { rules, notes };
}
