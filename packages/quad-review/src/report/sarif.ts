import manifest from "../../package.json" with { type: "json" };
import { PLUGIN_NAME } from "../config/options.ts";
import { type Diagnostic, diagnosticsOf } from "./annotations.ts";
import { decidedBy, encodePath, headline, type Report } from "./report.ts";

/** Code scanning shows these as the titles of its alerts. */
const RULE_TITLES: Record<Diagnostic["rule"], string> = {
  REGRESSED: "Brings back a bug that was fixed",
  P0: "Loses data, opens a security hole or breaks the product",
  P1: "A bug to fix before merging",
  P2: "A bug in a rare case, or a missing test",
  P3: "A minor fault",
  secret: "New secret",
  "undone-fix": "Undoes a past fix",
  "possibly-undone-fix": "May undo a past change",
};

export function toSarif(report: Report): object {
  const diagnostics = diagnosticsOf(report);
  const rules = [...new Set(diagnostics.map(({ rule }) => rule))].map((id) => ({
    id,
    shortDescription: { text: RULE_TITLES[id] },
  }));
  const { verdict, override, gaps, run } = report;
  const invocation = {
    executionSuccessful: gaps.length === 0,
    exitCodeDescription: `${headline(report)}: ${decidedBy(report)}`,
    toolExecutionNotifications: gaps.map((text) => ({ level: "error", message: toMessage(text) })),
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
        results: diagnostics.map(toResult),
        properties,
      },
    ],
  };
}

function toResult({ rule, level, file = ".", line = 1, message, fingerprint }: Diagnostic): object {
  const uri = encodePath(file);
  return {
    ruleId: rule,
    level,
    message: toMessage(message),
    locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: line } } }],
    // Code scanning reads no other key.
    partialFingerprints: { primaryLocationLineHash: `${fingerprint}:1` },
  };
}

/** In a SARIF message `{0}` is a placeholder, and `[text](address)` a link. */
function toMessage(text: string): { text: string } {
  const literal = text.replace(/[{}]/g, "$&$&");
  return { text: literal.includes("](") ? literal.replace(/[[\]\\]/g, "\\$&") : literal };
}
