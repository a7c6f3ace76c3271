import { printable } from "@pugi/toolkit/text/printable";
import { type Mark, marksOf } from "../../report/annotations.ts";
import { decidedBy, headline, type Report } from "../../report/report.ts";

const COMMANDS = { error: "error", warning: "warning", note: "notice" } as const;
/** GitHub silently drops any more than this of one level. The step summary has them all. */
const MAX_PER_LEVEL = 10;

/** Workflow commands: the verdict, then each finding that is on a line of the diff. */
export function annotations(report: Report): string[] {
  const inline = marksOf(report).filter((mark) => mark.line !== undefined);
  const all = [verdictMark(report), ...inline];
  return Object.keys(COMMANDS).flatMap((level) => {
    return all
      .filter((mark) => mark.level === level)
      .slice(0, MAX_PER_LEVEL)
      .map(toCommand);
  });
}

/** Text in which the runner finds no command, whatever the diff or a model put into it. */
export function defuse(output: string, isJson: boolean): string {
  if (isJson) return output.replaceAll("##[", "#\\u0023[");
  return output.replaceAll("##[", "## [").replace(/^([^\S\n]*):(?=:)/gm, "$1: ");
}

type Annotation = Omit<Mark, "rule" | "identity">;

function verdictMark(report: Report): Annotation {
  const { verdict, override, gaps } = report;
  const stops = verdict !== "WARN" && override === undefined;
  const level = stops ? "error" : "warning";
  const lines = [decidedBy(report), override && `Overridden ${override}`, ...gaps];
  return {
    level: verdict === "PASS" ? "note" : level,
    title: `quad-review: ${headline(report)}`,
    message: lines.filter(Boolean).join("\n"),
  };
}

function toCommand({ level, file, line, title, message }: Annotation): string {
  const properties = Object.entries({ file, line, title }).flatMap(([name, value]) => {
    return value === undefined ? [] : [`${name}=${encode(String(value), /[%\r\n:,]/g)}`];
  });
  return `::${COMMANDS[level]} ${properties.join(",")}::${encode(message, /[%\r\n]/g)}`;
}

function encode(text: string, special: RegExp): string {
  return printable(text).replace(special, (character) => encodeURIComponent(character));
}
