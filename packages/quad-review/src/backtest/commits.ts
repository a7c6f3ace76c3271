import { readTitle, type Title } from "../context/history/log/titles.ts";
import { isSearched } from "../context/history/text/searched-paths.ts";
import { type FileChange, readChanges } from "../helpers/git/changes.ts";
import type { Repository } from "../helpers/git/repository.ts";
import { gitList } from "../helpers/git/run.ts";

export interface Commit extends Title {
  id: string;
  /** The first one. Absent for a root, and at the edge of a shallow clone. */
  parent?: string;
  /** Seconds since 1970. */
  time: number;
  message: string;
}

/** A commit to review. It is a bug if a later fix repaired it, and otherwise ordinary. */
export interface Case {
  commit: Commit;
  fix?: Commit;
}

/** Settings, manifests, build files and samples, which would make ordinary commits too easy. */
const NOT_CODE = [
  /(?:^|\/)(?:\.|(?:docs?|examples?|bench(?:marks?)?)\/|Makefile)/i,
  /\.(?:json|ya?ml|toml|cfg|ini|txt|mod|xml|cmake|m4|ac)$/i,
];

/** Takes arguments of `git log`. */
export async function readCommits(
  repository: Repository,
  selection: string[],
  input?: string,
): Promise<Commit[]> {
  const args = ["log", "-z", "--format=%H%n%P%n%ct%n%B", ...selection, "--"];
  return (await gitList(repository, args, { input })).map((record) => {
    const [id = "", parents = "", time, subject = "", ...body] = record.split("\n");
    return {
      ...readTitle(subject, body.join("\n")),
      id,
      parent: parents.split(" ")[0] || undefined,
      time: Number(time),
      message: [subject, ...body].join("\n"),
    };
  });
}

/** What a commit did to the product's code, without tests, prose and settings. */
export async function codeChanges(
  repository: Repository,
  { id, parent }: Commit,
): Promise<FileChange[]> {
  if (parent === undefined) return [];
  const { files } = await readChanges(repository, { base: parent, head: id }, { context: 0 });
  return files.filter(({ path, binary }) => {
    return !binary && isSearched(path) && !NOT_CODE.some((pattern) => pattern.test(path));
  });
}

/** The text of the added or of the removed lines, trimmed, without the blank ones. */
export function changedLines(files: FileChange[], sign: "+" | "-"): string[] {
  return files
    .flatMap(({ hunks }) => hunks.flatMap(({ lines }) => lines))
    .flatMap((line) => (line.startsWith(sign) && line.slice(1).trim()) || []);
}

export function sizeOf(files: FileChange[]): number {
  return changedLines(files, "+").length + changedLines(files, "-").length;
}
