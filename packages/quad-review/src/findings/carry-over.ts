// A seat is not asked again about a file that it has read, while nothing that it saw has changed.

import type { Host } from "@pugi/host/contract/host";
import manifest from "../../package.json" with { type: "json" };
import { addressOf } from "../models/model.ts";
import type { Reading } from "../record/memory.ts";
import type { SeatRecord } from "../record/run.ts";
import { lookupsStillHold, type Tools } from "../review/lookups.ts";
import type { Material } from "../review/requests.ts";
import type { Seat } from "../review/seats.ts";
import { dependenciesIn } from "./dependencies.ts";
import { digest, patchDigest } from "./location.ts";
import { readSeat } from "./seat-result.ts";

/** By path, a digest of all that decides what this seat says about the file, lookups aside. */
export type FileDigests = Map<string, string>;

export async function fileDigests(
  seat: Seat,
  { change, rules, context }: Material,
  host: Host,
): Promise<FileDigests> {
  const models = seat.models.map((name) => addressOf(name, host));
  const history = seat.context.includes("history") ? await context.history : undefined;
  const isPartial = history && (history.shallow || history.deadlineReached);
  const ruleDigests = rules.map(({ text, files }) => ({
    text: digest(text),
    files: new Set(files),
  }));

  const entries = change.code.map((file) => {
    const ownRules = ruleDigests
      .filter(({ files }) => files.has(file.path))
      .map(({ text }) => text);
    const hits = history?.hits.filter((hit) => hit.file === file.path).map((hit) => hit.commit);
    const code = [patchDigest(file), dependenciesIn(change.code).get(file.path)];
    const seen = [manifest.version, models, code, ownRules, hits, isPartial];
    return [file.path, digest(seen)] as const;
  });
  return new Map(entries);
}

/** A seat's earlier readings, cut down to the files for which they still hold. */
export async function readingsThatHold(
  readings: Reading[],
  digests: FileDigests,
  tools: Tools,
): Promise<Reading[]> {
  const stale = new Set<string>();
  for (const { files, lookups } of readings) {
    const isSame = (file: Reading["files"][number]) => digests.get(file.path) === file.digest;
    const holds = files.some(isSame) && (await lookupsStillHold(lookups, tools));
    for (const file of files) if (!holds || !isSame(file)) stale.add(file.path);
  }
  // A large file is spread over several readings, and all of them must hold.
  return readings
    .map((reading) => ({ ...reading, files: reading.files.filter(({ path }) => !stale.has(path)) }))
    .filter(({ files }) => files.length > 0);
}

/** What a seat has read in full in this run. */
export function readingsOf(record: SeatRecord, digests: FileDigests): Reading[] {
  // `default` means another model as soon as the user switches.
  if (record.members.some(({ model }) => model.endsWith(":default"))) return [];

  const unread = new Set(readSeat(record).result.unread);
  const readings = record.parts.map((paths, part) => {
    const lookups = record.members.flatMap(({ answers }) => answers[part]?.lookups ?? []);
    return {
      seat: record.seat,
      files: paths
        .filter((path) => !unread.has(path))
        .map((path) => ({ path, digest: digests.get(path) ?? "" })),
      lookups: [...new Map(lookups.map((lookup) => [JSON.stringify(lookup), lookup])).values()],
    };
  });
  return readings.filter(({ files }) => files.length > 0);
}
