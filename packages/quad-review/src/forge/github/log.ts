import { appendFile } from "node:fs/promises";
import { printable } from "@pugi/toolkit/text/printable";
import type { Annotation, JobLog } from "../contract/forge.ts";

const COMMANDS = { error: "error", warning: "warning", note: "notice" } as const;
/** GitHub silently drops any more than this of one level. The step summary has them all. */
const MAX_PER_LEVEL = 10;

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
