import { appendFile } from "node:fs/promises";
import { readText } from "@pugi/toolkit/storage/files";
import { printable } from "@pugi/toolkit/text/printable";
import * as z from "zod";
import type { Annotation, JobLog } from "../contract/forge.ts";

/** The parts of an event that say what is under review. */
const eventSchema = z.object({
  pull_request: z
    .object({ number: z.int().optional(), base: z.object({ sha: z.string() }).optional() })
    .optional(),
  merge_group: z.object({ base_sha: z.string() }).optional(),
  before: z.string().optional(),
  repository: z.object({ default_branch: z.string().optional() }).optional(),
});

const COMMANDS = { error: "error", warning: "warning", note: "notice" } as const;
/** GitHub silently drops any more than this of one level. The step summary has them all. */
const MAX_PER_LEVEL = 10;

export function isActions(): boolean {
  return process.env.GITHUB_ACTIONS === "true";
}

export async function readActionsEvent(): Promise<z.output<typeof eventSchema>> {
  const path = process.env.GITHUB_EVENT_PATH;
  return eventSchema.parse(JSON.parse((path && (await readText(path))) || "{}"));
}

export async function actionsBaseNames(): Promise<(string | undefined)[]> {
  const { GITHUB_BASE_REF, GITHUB_REF_NAME } = process.env;
  const event = await readActionsEvent();
  // After a push to the default branch, that branch is HEAD itself.
  const isPushToDefault = GITHUB_REF_NAME === event.repository?.default_branch;
  return [
    GITHUB_BASE_REF && `origin/${GITHUB_BASE_REF}`,
    event.pull_request?.base?.sha,
    event.merge_group?.base_sha,
    isPushToDefault ? event.before : undefined,
  ];
}

export const actionsLog: JobLog = {
  escape(output, isJson) {
    if (isJson) return output.replaceAll("##[", "#\\u0023[");
    return output.replaceAll("##[", "## [").replace(/^([^\S\n]*):(?=:)/gm, "$1: ");
  },
  annotate(annotations) {
    return Object.keys(COMMANDS).flatMap((level) => {
      const ofLevel = annotations.filter((annotation) => annotation.level === level);
      return ofLevel.slice(0, MAX_PER_LEVEL).map(toCommand);
    });
  },
  async writeSummary(markdown) {
    const path = process.env.GITHUB_STEP_SUMMARY;
    if (path) await appendFile(path, `${markdown}\n`);
  },
};

function toCommand({ level, file, line, title, message }: Annotation): string {
  const properties = Object.entries({ file, line, title }).flatMap(([name, value]) => {
    return value === undefined ? [] : [`${name}=${encode(String(value), /[%\r\n:,]/g)}`];
  });
  return `::${COMMANDS[level]} ${properties.join(",")}::${encode(message, /[%\r\n]/g)}`;
}

function encode(text: string, special: RegExp): string {
  return printable(text).replace(special, (character) => encodeURIComponent(character));
}
