import { openBranch } from "../src/helpers/findings/branch.ts";
import { writeLatestFindings } from "../src/helpers/findings/latest.ts";
import { openRepository } from "../src/helpers/git/repository.ts";

/** `rows` are lines of a diff, each after its sign, and `row` is the finding's own. */
export function findingOn(file, rows, row, about = {}) {
  const code = rows.map((text, index) => ({ sign: text[0], line: index + 1, text: text.slice(1) }));
  const id = `${file}-${rows.length}-${row}`;
  const facts = { id, severity: "P1", title: "A fault", state: "new", backing: "2 of 3 models" };
  return { ...facts, remarks: [], codeDigest: id, file, code, row, ...about };
}

/** As the gate does, for the branch that is checked out, under this process's `PUGI_HOME`. */
export async function writeFindings(root, findings) {
  const latest = {
    run: "run",
    time: new Date().toISOString(),
    verdict: "BLOCK",
    findings,
    fixed: [],
  };
  await writeLatestFindings(await openBranch(await openRepository(root)), latest);
}
