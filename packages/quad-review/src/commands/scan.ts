import type { Host } from "@pugi/host/contract/host";
import type { Args, Outcome } from "@pugi/host/contract/plugin";
import { UsageError } from "@pugi/toolkit/errors";
import { withCommas } from "@pugi/toolkit/text/format";
import { requiredCommit } from "../change/named-commit.ts";
import { searchEachCommit } from "../context/history/each-commit.ts";
import { readTimeline } from "../context/history/log/timeline.ts";
import { openForge } from "../forge/open.ts";
import { openRepository, type Repository } from "../helpers/git/repository.ts";
import { git } from "../helpers/git/run.ts";
import {
  type Flagged,
  type Scan,
  scanData,
  scanMarkdown,
  scanText,
} from "../report/scan-report.ts";

const DEFAULT_COMMITS = 500;
/** The patches of the scanned files are held in memory. */
const MAX_COMMITS = 20_000;
const BAR_CELLS = 30;

/** Shows which past commits the history search would have flagged. */
export async function scan({ operands, format }: Args, host: Host): Promise<Outcome> {
  const repository = await openRepository(host.cwd, host.signal);
  const { tip, limit } = await resolveRange(repository, operands);
  host.progress("Listing commits");
  const [{ entries }, forge] = await Promise.all([
    readTimeline(repository, tip),
    openForge(repository),
  ]);
  const commits = Math.min(limit, entries.length);
  if (commits > MAX_COMMITS) {
    throw new UsageError(
      `That is ${withCommas(commits)} commits, and one scan takes at most ${withCommas(MAX_COMMITS)}.`,
      `Give a shorter range, such as HEAD~${MAX_COMMITS}..HEAD.`,
    );
  }

  const flagged: Flagged[] = [];
  let shown = "";
  const searched = searchEachCommit(repository, entries, commits);
  for await (const { entry, hits = [], progress } of searched) {
    if (hits.length > 0) {
      const links = hits.map((match) => ({ ...match, link: forge.link(match) }));
      flagged.unshift({ entry, link: forge.link(entry), hits: links });
    }
    const line = `${bar(progress)}  ${flagged.length} flagged`;
    if (line !== shown) host.progress(line);
    shown = line;
  }

  const result: Scan = { commits, shallow: repository.isShallow, flagged };
  const markdown = scanMarkdown(result);
  const text = format === "markdown" ? markdown : scanText(result, host.color);
  return { status: "ok", text, markdown, data: scanData(result) };
}

/** A range is read as `git log --first-parent` reads it: the newest `limit` commits of `tip`. */
async function resolveRange(
  repository: Repository,
  [range, ...surplus]: string[],
): Promise<{ tip: string; limit: number }> {
  if (range === undefined) {
    return { tip: await requiredCommit(repository, "HEAD"), limit: DEFAULT_COMMITS };
  }
  const [first = "", last, ...more] = range.split(/\.{2,3}/);
  if (surplus.length > 0 || more.length > 0) {
    throw new UsageError(
      "scan takes one range.",
      "Give FROM..TO, or one commit for all its history.",
    );
  }
  if (last === undefined) return { tip: await requiredCommit(repository, first), limit: Infinity };
  const from = await requiredCommit(repository, first || "HEAD");
  const tip = await requiredCommit(repository, last || "HEAD");
  const count = await git(repository, [
    "rev-list",
    "--count",
    "--first-parent",
    tip,
    `^${from}`,
    "--",
  ]);
  return { tip, limit: Number(count) };
}

function bar(share: number): string {
  const filled = "█".repeat(Math.round(share * BAR_CELLS));
  return `${filled.padEnd(BAR_CELLS, "░")} ${Math.floor(share * 100)}%`;
}
