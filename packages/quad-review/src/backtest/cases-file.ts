import { UsageError } from "@pugi/toolkit/errors";
import { readText } from "@pugi/toolkit/storage/files";
import { count } from "@pugi/toolkit/text/format";
import { type Repository, resolveCommits } from "../helpers/git/repository.ts";
import { type Case, readCommits } from "./commits.ts";

interface Row {
  line: number;
  commit: string;
  fix?: string;
  repository?: string;
}

const FORMAT =
  'Give a commit on each line, then a tab and the commit that fixed it, or "ordinary".';
const DEFAULT_COLUMNS = ["commit", "fixed_by"];

/** A file may cover several repositories, if it has a `repository` column. */
export async function readCasesFile(
  repository: Repository,
  path: string,
  note: (text: string) => void,
): Promise<Case[]> {
  const text = await readText(path);
  if (text === undefined) {
    throw new UsageError(`${path} does not exist.`, "Check the --cases path.");
  }
  if (text.includes("\0")) throw new UsageError(`${path} is not UTF-8 text.`, "Save it as UTF-8.");
  const rows = parseRows(text);
  const names = [...new Set(rows.flatMap(({ commit, fix }) => (fix ? [commit, fix] : [commit])))];
  const found = await resolveCommits(repository, names);
  const ids = new Map(names.map((name, index) => [name, found[index]]));

  const here = new Set(rows.filter(({ commit }) => ids.get(commit)).map((row) => row.repository));
  const own = rows.filter((row) => row.repository === undefined || here.has(row.repository));
  if (own.length === 0) throw new UsageError(`${path} has no case of this repository.`, FORMAT);
  if (own.length < rows.length) {
    note(`Left out ${count(rows.length - own.length, "case")} of other repositories.`);
  }

  const input = found.flatMap((id) => (id ? `${id}\n` : [])).join("");
  const commits = input ? await readCommits(repository, ["--no-walk", "--stdin"], input) : [];
  function named(name: string, line: number) {
    const commit = commits.find(({ id }) => id === ids.get(name));
    if (commit) return commit;
    throw new UsageError(
      `Line ${line} of ${path} names "${name}", which is no commit of this clone.`,
      `Fetch it, or correct the line. ${FORMAT}`,
    );
  }
  const cases = own.map(({ commit, fix, line }) => ({
    commit: named(commit, line),
    fix: fix === undefined ? undefined : named(fix, line),
  }));
  return cases.filter(
    (one, index) =>
      cases.findIndex(({ commit, fix }) => commit === one.commit && fix === one.fix) === index,
  );
}

/** Tabs, commas, semicolons or spaces part the columns. A header may name them, below any title. */
function parseRows(text: string): Row[] {
  const table = text.split(/\r\n?|\n/).flatMap((content, index) => {
    const row = content.replace(/(?:^|\s)#.*/, "").trimEnd();
    const separator = [/\t/, /[,;]/].find((pattern) => pattern.test(row)) ?? /(?<=\S) +/;
    const cells = row.split(separator).map((cell) => cell.trim().replace(/^"(.*)"$/, "$1"));
    return cells.some(Boolean) ? { line: index + 1, cells } : [];
  });
  const names = table.map(({ cells }) =>
    cells.map((cell) => cell.toLowerCase().replace(/[ -]/, "_")),
  );
  const header = names.findIndex((row) => row.includes("commit"));
  const columns = names[header] ?? DEFAULT_COLUMNS;
  if (!columns.includes("fixed_by")) {
    throw new UsageError("The header of the cases names no fixed_by column.", FORMAT);
  }

  return table.slice(header + 1).map(({ line, cells }) => {
    const cell = (name: string) => cells[columns.indexOf(name)] || undefined;
    const fix = cell("fixed_by");
    const isOrdinary = fix === "-" || fix?.toLowerCase() === "ordinary";
    return {
      line,
      commit: cell("commit") ?? "",
      fix: isOrdinary ? undefined : fix,
      repository: cell("repository"),
    };
  });
}
