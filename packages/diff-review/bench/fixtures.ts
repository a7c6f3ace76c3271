import { testHost } from "@pugi/testkit/command";
import { createRepository, type Files, type TestRepository } from "@pugi/testkit/repository";
import { CommentStore } from "../src/comments/store.ts";
import { newNote, newThread, type Thread } from "../src/comments/thread.ts";
import { openProject, readLines } from "../src/project.ts";

/** One word, so that no colouring can split it. Each file's first changed line holds it. */
export const MARKER = /CHANGEDHERE/;

const FUNCTIONS_PER_FILE = 25;
const FINDINGS_PER_FILE = 100;
const THREADS_PER_FILE = 10;

/** A repository of generated TypeScript, and edits that change 100 lines in each of its files. */
export function createProject(fileCount: number): { repository: TestRepository; edits: Files } {
  function files(isEdited: boolean): Files {
    const names = Array.from(
      { length: fileCount },
      (_, file) => `src/part${file % 20}/file${file}.ts`,
    );
    return Object.fromEntries(names.map((name, file) => [name, source(file, isEdited)]));
  }
  return { repository: createRepository(files(false)), edits: files(true) };
}

function source(file: number, isEdited: boolean): string {
  const functions = Array.from({ length: FUNCTIONS_PER_FILE }, (_, index) => {
    const name = isEdited && index === 0 ? MARKER.source : `total${isEdited ? "Cents" : ""}`;
    return `export function compute${file}x${index}(items: Item[], options: Options): number {
  const ${name} = items.reduce((sum, item) => sum + item.price * ${index + 2}, 0);
  if (options.verbose) console.log("step ${index} of file ${file}", ${name});
  const limit = options.limit ?? ${file + index};
  // Each step stays within the limit that the caller has asked for.
  return Math.min(items.length, limit);
}
`;
  });
  return functions.join("\n");
}

/** Ten comments in each of these files, each with the agent's answer. */
export async function addThreads({ root }: TestRepository, paths: string[]): Promise<void> {
  const host = testHost({ cwd: root });
  const project = await openProject(host);
  const comments = new CommentStore(project, host);
  const threads: Thread[] = [];
  for (const path of paths) {
    const text = (await readLines(project, path)) ?? [];
    await comments.keepOriginal(text);
    for (let index = 1; index <= THREADS_PER_FILE; index++) {
      const range = { start: index * 17, end: index * 17 };
      const thread = newThread({ path, side: "new", text, range }, threads);
      thread.notes.push({ ...newNote(thread, "comment", "Why this factor?"), state: "sent" });
      thread.notes.push(newNote(thread, "reply", "It converts the price to cents."));
      threads.push(thread);
    }
  }
  await comments.save(threads.flatMap(({ notes }) => notes));
}

/** A report with a result on each of the first hundred lines of these files. */
export function sarifFor(paths: string[]): string {
  const results = paths.flatMap((uri) =>
    Array.from({ length: FINDINGS_PER_FILE }, (_, index) => ({
      message: { text: "This could be clearer." },
      locations: [
        { physicalLocation: { artifactLocation: { uri }, region: { startLine: index + 1 } } },
      ],
    })),
  );
  return JSON.stringify({ runs: [{ tool: { driver: { name: "lint" } }, results }] });
}

/** 1,000 folders of 100 empty files. */
export function manyFiles(): Files {
  const names = Array.from(
    { length: 100_000 },
    (_, index) => `cache${Math.floor(index / 100)}/${index}`,
  );
  return Object.fromEntries(names.map((name) => [name, ""]));
}
