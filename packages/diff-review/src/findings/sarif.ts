import { stat } from "node:fs/promises";
import { unescape } from "node:querystring";
import { UsageError } from "@pugi/toolkit/errors";
import { readText } from "@pugi/toolkit/storage/files";
import { withCommas } from "@pugi/toolkit/text/format";
import { parseJson } from "@pugi/toolkit/text/json";
import { inlineCode } from "@pugi/toolkit/text/markdown";
import { WHOLE_REVIEW } from "../changes/file.ts";
import type { Subject } from "../comments/thread.ts";
import { MEBIBYTE } from "../helpers/snapshot/base/limits.ts";
import type { Project } from "../project.ts";
import type { Finding, ReadLines } from "./finding.ts";
import { ABSOLUTE, findPlaces, type Place } from "./places.ts";
import { type Region, type Result, type Run, sarifSchema } from "./sarif-format.ts";

const MAX_FILE_MB = 64;
const MAX_FINDINGS = 10_000;
const MAX_BASE_DEPTH = 8;
const NO_PROBLEM = new Set(["pass", "notApplicable"]);

export async function readSarif(
  project: Project,
  file: string,
  readLines: ReadLines,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  const seen = new Map<string, number>();
  for (const run of await readRuns(file)) {
    const results = (run.results ?? []).filter(({ kind }) => !NO_PROBLEM.has(kind ?? ""));
    const uris = results.flatMap((result) => uriOf(run, result) ?? []);
    const places = await findPlaces(project, uris);
    for (const result of results) {
      const finding = await toFinding(places, run, result, readLines);
      const repeats = seen.get(finding.id) ?? 0;
      seen.set(finding.id, repeats + 1);
      finding.id += ` ${repeats}`;
      findings.push(finding);
    }
  }
  return findings;
}

async function readRuns(file: string): Promise<Run[]> {
  const stats = await stat(file).catch(() => undefined);
  if (!stats?.isFile()) {
    throw new UsageError(`There is no file ${file}.`, "Check the path after --findings.");
  }
  if (stats.size > MAX_FILE_MB * MEBIBYTE) {
    throw new UsageError(
      `${file} is larger than ${MAX_FILE_MB} MB.`,
      "Run the tool on fewer files.",
    );
  }
  const json = parseJson((await readText(file)) ?? "");
  const { data, error } = sarifSchema.safeParse(json);
  if (!data) {
    const [issue] = error.issues;
    const why =
      json === undefined
        ? "it is not JSON in UTF-8"
        : `${issue?.path.join(".")}: ${issue?.message}`;
    throw new UsageError(
      `${file} is not SARIF 2.1 (${why}).`,
      "Ask the tool for its SARIF format.",
    );
  }
  if (data.runs.reduce((sum, { results }) => sum + (results?.length ?? 0), 0) > MAX_FINDINGS) {
    throw new UsageError(
      `${file} has over ${withCommas(MAX_FINDINGS)} results.`,
      "Run the tool on fewer files.",
    );
  }
  return data.runs;
}

async function toFinding(
  places: Map<string, Place>,
  run: Run,
  result: Result,
  readLines: ReadLines,
): Promise<Finding> {
  const { driver, extensions } = run.tool;
  const named = result.ruleId ?? result.rule?.id;
  const rules = [driver, ...(extensions ?? [])].flatMap((component) => component.rules ?? []);
  const rule = named
    ? rules.find(({ id }) => id === named)
    : driver.rules?.[result.ruleIndex ?? -1];
  const { id: messageId, arguments: values } = result.message ?? {};
  const template =
    messageId && (rule?.messageStrings?.[messageId] ?? driver.globalMessageStrings?.[messageId]);
  const words = [result.message, template || undefined, rule?.shortDescription]
    .map((message) => message?.text ?? message?.markdown)
    .find(Boolean);
  const message = (words ?? "").replace(
    /\{(\d+)\}/g,
    (hole, at: string) => values?.[Number(at)] ?? hole,
  );
  const [title = "", ...more] = message.trim().split(/\r?\n/);

  const uri = uriOf(run, result);
  const region = result.locations?.[0]?.physicalLocation?.region;
  const place = places.get(uri ?? "");
  const text = place && (await readLines(place.path));
  const subject: Subject | undefined = text && {
    path: place.path,
    side: "new",
    text,
    range: rangeIn(text, region ?? {}),
  };
  const where = uri && inlineCode(`${uri}:${region?.startLine ?? 1}`);
  const ruleId = named ?? rule?.id;
  const detail = [
    more.join("\n").trim(),
    ruleId && `Rule ${inlineCode(ruleId)}`,
    where && !subject && `In ${where}, which is ignored or not here.`,
    subject && place?.isGuessed && `Reported for ${where}.`,
  ];
  const suppression = result.suppressions?.find(
    ({ status }) => (status ?? "accepted") === "accepted",
  );
  const standing = suppression ? "dismissed" : "open";
  return {
    // Code outlasts a line number, where the tool quotes it.
    id: JSON.stringify([ruleId, uri, message, region?.snippet?.text ?? region?.startLine]),
    tool: driver.name ?? "SARIF",
    severity: result.level ?? rule?.defaultConfiguration?.level ?? "warning",
    title: title || (ruleId ?? "No message"),
    detail: detail.filter(Boolean).join("\n\n"),
    state: result.baselineState === "absent" ? "fixed" : standing,
    reason: suppression && (suppression.justification ?? "suppressed in the report"),
    subject: subject ?? { path: WHOLE_REVIEW, side: "new", text: [] },
  };
}

function uriOf({ artifacts, originalUriBaseIds }: Run, { locations }: Result): string | undefined {
  const given = locations?.[0]?.physicalLocation?.artifactLocation;
  let location = given?.uri ? given : artifacts?.[given?.index ?? -1]?.location;
  let uri = location?.uri ?? undefined;
  for (let depth = 0; uri && !ABSOLUTE.test(uri) && depth < MAX_BASE_DEPTH; depth++) {
    location = originalUriBaseIds?.[location?.uriBaseId ?? ""];
    uri = (location?.uri?.replace(/\/?$/, "/") ?? "") + uri;
  }
  return uri && unescape(uri).replaceAll("\\", "/");
}

/** Where the tool quotes code that has moved since, the nearest line that holds it. */
function rangeIn(text: string[], { startLine, endLine, snippet }: Region): Subject["range"] {
  if (!startLine || startLine < 1) return undefined;
  const quoted = snippet?.text?.split("\n")[0]?.trim() ?? "";
  let start = startLine;
  if (!text[start - 1]?.includes(quoted) && quoted !== "") {
    const holding = text.flatMap((line, index) => (line.includes(quoted) ? index + 1 : []));
    start =
      holding.toSorted((a, b) => Math.abs(a - startLine) - Math.abs(b - startLine))[0] ?? start;
  }
  const length = Math.max(0, (endLine ?? startLine) - startLine);
  return start > text.length ? undefined : { start, end: Math.min(text.length, start + length) };
}
