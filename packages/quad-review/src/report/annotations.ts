import { describeHit } from "../context/history/describe.ts";
import type { Finding, Severity } from "../findings/finding.ts";
import { describeSecret, type Report } from "./report.ts";

/** Anything that a report says about a place in the code, as annotations and SARIF need it. */
export interface Mark {
  rule: Severity | "secret" | "undone-fix" | "possibly-undone-fix";
  level: "error" | "warning" | "note";
  file?: string;
  /** Only a line that is in the diff. */
  line?: number;
  title: string;
  message: string;
  /** Tells the mark apart without depending on a model's wording. */
  identity: string;
}

const LEVELS = { REGRESSED: "error", P0: "error", P1: "warning", P2: "note", P3: "note" } as const;

/** Worst first. */
export function marksOf({ findings, run }: Report): Mark[] {
  const secrets = run.newSecrets.map((secret): Mark => {
    const { file, line, kind } = secret;
    return {
      rule: "secret",
      level: "warning",
      file,
      line,
      title: "New secret",
      message: describeSecret(secret),
      identity: `${kind} ${line}`,
    };
  });
  const hits = run.history.hits.map((hit): Mark => {
    const grade =
      hit.strength === "strong"
        ? ({ rule: "undone-fix", level: "warning", title: "Undoes a past fix" } as const)
        : ({
            rule: "possibly-undone-fix",
            level: "note",
            title: "May undo a past change",
          } as const);
    return {
      ...grade,
      file: hit.file,
      line: hit.line,
      message: describeHit(hit),
      identity: hit.commit,
    };
  });
  const marks = [...findings.map(findingMark), ...secrets, ...hits];
  return ["error", "warning", "note"].flatMap((level) =>
    marks.filter((mark) => mark.level === level),
  );
}

function findingMark({
  severity,
  file,
  line,
  inDiff,
  title,
  detail,
  remarks,
  seats,
  code,
}: Finding): Mark {
  return {
    rule: severity,
    level: LEVELS[severity],
    file,
    line: inDiff ? line : undefined,
    title: `${severity} from ${seats.join(", ")}`,
    message: [title, detail, ...remarks].filter(Boolean).join("\n"),
    identity: code.findLast((row) => row.line === line)?.text.trim() ?? String(line),
  };
}
