import { createHash } from "node:crypto";
import manifest from "../../package.json" with { type: "json" };
import { PLUGIN_NAME } from "../options.ts";
import { type Mark, marksOf } from "./marks.ts";
import { decidedBy, headline, type Report } from "./report.ts";

export function toSarif(report: Report): object {
  const marks = marksOf(report);
  const rules = [...new Set(marks.map((mark) => mark.rule))].map((id) => ({ id }));
  const { verdict, override, gaps, run } = report;
  const invocation = {
    executionSuccessful: gaps.length === 0,
    exitCodeDescription: `${headline(report)}: ${decidedBy(report)}`,
    toolExecutionNotifications: gaps.map((text) => ({ level: "error", message: { text } })),
  };
  const properties = {
    verdict,
    overridden: override !== undefined,
    offline: run.offline,
    base: run.base.commit,
    head: run.head.commit,
  };
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: PLUGIN_NAME, version: manifest.version, rules } },
        invocations: [invocation],
        results: marks.map(toResult),
        properties,
      },
    ],
  };
}

function toResult({ rule, level, file = ".", line = 1, message, identity }: Mark): object {
  const uri = file
    .split("/")
    .map((name) => encodeURIComponent(Buffer.from(name).toString()))
    .join("/");
  const fingerprint = createHash("sha256").update(`${rule}\0${file}\0${identity}`).digest("hex");
  return {
    ruleId: rule,
    level,
    message: { text: message },
    locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: line } } }],
    partialFingerprints: { "quadReview/v1": fingerprint },
  };
}
