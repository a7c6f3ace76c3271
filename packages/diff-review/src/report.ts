import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { fenced } from "@pugi/toolkit/text/markdown";
import { printable } from "@pugi/toolkit/text/printable";
import type { FileDiff } from "./changes/file.ts";
import type { Source } from "./changes/source.ts";
import { isBinaryPatch } from "./helpers/git/patch.ts";
import type { Project } from "./project.ts";

/** A large patch is gone through in parts, as its lines all at once would take many times its size. */
const SOME_LINES = /(?:[^\n]*\n){1,1000}/g;
const MAX_MARKDOWN_LENGTH = 1_000_000;

/** The changes for a reader that is not a person at a terminal. Nothing is marked as reviewed. */
export async function report(
  project: Project,
  source: Source,
  format: string,
  host: Host,
): Promise<Outcome> {
  const all = await source.read();
  const files = all.filter(({ entry }) => entry.status !== "skipped");
  for (const { path, entry } of all) if (entry.remark) host.note(`${path}: ${entry.remark}.`);

  if (format === "json") {
    const { describeThreads } = await import("./comments/describe.ts");
    const comments = await describeThreads(project, files, host);
    return { status: "ok", text: "", data: { files: files.map(describeFile), comments } };
  }
  const patch = files.map(({ entry }) => entry.patch).join("");
  if (format === "patch") return { status: "ok", text: patch };
  if (patch === "") {
    host.note(`No changes ${source.title}.`);
    return { status: "ok", text: "" };
  }
  const markdown =
    patch.length <= MAX_MARKDOWN_LENGTH ? fenced(patch.trimEnd(), "diff") : undefined;
  return { status: "ok", text: patch.replace(SOME_LINES, printableLines), markdown };
}

/** A CR before a line feed can overwrite nothing, and a patch of a CRLF file needs it. */
function printableLines(text: string): string {
  return text.split("\r\n").map(printable).join("\r\n");
}

function describeFile({ path, added, removed, entry }: FileDiff): object {
  const { oldPath = null, status, untracked, patch } = entry;
  return { path, oldPath, status, added, removed, binary: isBinaryPatch(patch), untracked };
}
