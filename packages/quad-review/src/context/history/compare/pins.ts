import { squeeze } from "@pugi/toolkit/text/format";
import type { Edit } from "../text/edits.ts";
import type { SharedFile } from "./overlap.ts";

/** Files that say which versions of other software to use. */
const MANIFEST =
  /(?:^|\/)(?:(?:package|composer)\.json|[\w-]*(?:requirements|constraints)[\w/.-]*\.(?:txt|in)|setup\.(?:py|cfg)|(?:pyproject|Cargo)\.toml|tox\.ini|go\.mod|[GP](?:em|ip)file|pom\.xml|Dockerfile[\w.-]*|[\w.-]+\.(?:gemspec|gradle|csproj)|(?:workflows\/[\w.-]+|[\w.-]*(?:compose|environment|-ci|travis|pre-commit-config|workspace))\.ya?ml)$/;
const VERSION =
  /(?:[<>~^!]=?|==|~>|@) *v?\d[\w.*-]*|\bv?\d+\.[\d*x][\w.*-]*|(?<=[\w-][:@])(?:\d[\w.-]*|latest|main|master)|(?<=")(?:\*|latest)(?=")/g;
const UPPER_BOUND = /<=? *v?\d|!= *\d|== *\d|"\d+\.\d+\.\d+"/;

/** Whether a commit did nothing but hold dependencies back, which is meant to be lifted one day. */
export function onlyPinsVersions(files: SharedFile[]): boolean {
  return files.every(({ path, theirs }) => MANIFEST.test(path) && theirs.edits.every(isPin));
}

function isPin({ removed, added }: Edit): boolean {
  if (added.trim() === "") return removed.trim() === "";
  if (removed.trim() === "") {
    return (
      added.split("\n").every((line) => !/\d/.test(line) || UPPER_BOUND.test(line)) &&
      UPPER_BOUND.test(added)
    );
  }
  return withoutVersions(removed) === withoutVersions(added) && !isUpgrade(removed, added);
}

function withoutVersions(text: string): string {
  return text.replace(VERSION, "").replace(/\W/g, "");
}

/** To undo an upgrade brings back the bugs of the old version. */
function isUpgrade(before: string, after: string): boolean {
  if (/>=? *\d/.test(after) && !/\d/.test(before) && !UPPER_BOUND.test(after)) return true;
  const shapeOf = (text: string) => squeeze(text).replace(/\d[\w.-]*/g, "0");
  const isHigher = squeeze(after).localeCompare(squeeze(before), "en", { numeric: true }) > 0;
  return shapeOf(before) === shapeOf(after) && isHigher;
}
