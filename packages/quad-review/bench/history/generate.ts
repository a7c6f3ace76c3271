import { Readable } from "node:stream";
import { execa } from "execa";

const FILES = 2000;
const FOLDERS = 40;
const FUNCTIONS = 10;
const BUSY_FILE = 0;
const QUIET_FILE = 1;
const GUARD = "  if (!session.isValid()) throw new ExpiredError(session.id);\n";
const BODY = "A line of the reasons for this commit, about as long as people write them.\n".repeat(
  6,
);
const START = Date.UTC(2010, 0) / 1000;

/**
 * Writes a repository whose `main` has this many commits. The branches `undo-busy` and `undo-quiet`
 * each add one more, which takes away a guard that one of the oldest commits added.
 */
export async function generateHistory(folder: string, commits: number): Promise<void> {
  await execa("git", ["init", "--quiet", "--initial-branch=main", folder]);
  await execa("git", ["fast-import", "--quiet"], {
    cwd: folder,
    input: Readable.from(script(commits)),
  });
}

function* script(commits: number): Generator<string> {
  const everyFile = Array.from({ length: FILES }, (_, file) => file);
  const revisions = everyFile.map(() => Array<number>(FUNCTIONS).fill(0));
  const guarded = new Set<number>();
  let number = 0;

  function commit(branch: string, title: string, files: number[]): string {
    number++;
    const header = `commit refs/heads/${branch}\ncommitter Test <test@example.com> ${START + number * 3600} +0000\n`;
    const from = branch === "main" ? "" : "from refs/heads/main\n";
    const edits = files.map((file) => {
      const text = source(revisions[file] ?? [], guarded.has(file));
      return `M 100644 inline src/area${file % FOLDERS}/module${file}.ts\n${data(text)}`;
    });
    return header + data(`${title} (#${number})\n\n${BODY}`) + from + edits.join("");
  }

  yield commit("main", "Start", everyFile);
  for (const file of [BUSY_FILE, QUIET_FILE]) {
    guarded.add(file);
    yield commit("main", "fix: refuse expired sessions", [file]);
  }
  while (number < commits) {
    const file = number % 10 === 0 ? BUSY_FILE : 1 + (number % (FILES - 1));
    revisions[file]?.splice(Math.floor(number / 10) % FUNCTIONS, 1, number);
    yield commit("main", `${number % 3 === 0 ? "fix" : "feat"}: rework a step of module ${file}`, [
      file,
    ]);
  }

  guarded.clear();
  yield commit("undo-busy", "Tidy up", [BUSY_FILE]);
  for (const file of [2, 3]) revisions[file]?.fill(number, 0, 2);
  yield commit("undo-quiet", "Tidy up", [QUIET_FILE, 2, 3]);
}

function source(revisions: number[], guarded: boolean): string {
  const steps = revisions.map(
    (revision, index) =>
      `export function step${index}(input) {\n  const value = lookUp(input, "key${revision}");\n  return scale(value, ${revision});\n}\n`,
  );
  const open = `export function open(session) {\n${guarded ? GUARD : ""}  return session.data;\n}\n`;
  return [open, ...steps].join("\n");
}

function data(text: string): string {
  return `data ${text.length}\n${text}\n`;
}
