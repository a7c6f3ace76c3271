import type { FileChange } from "../../helpers/git/changes.ts";
import type { PatchHunk } from "../../helpers/git/patch.ts";
import type { HistoryMatch } from "./evidence.ts";

const TEST_DECLARATIONS = [
  // JavaScript, Ruby, Elixir and bats name a test with a string.
  /^\s*(?:await |@)?(?:\w+\.)?(?:x?(?:it|test|describe|context|specify)|Run)(?:\.\w+(?:\([^()]*\))?)*[ (]\s*(["'`])(?<name>.+?)\1/,
  /^\s*(?:async )?(?:def|func|(?:public )?function) (?<name>[Tt]est\w*)/,
  /^\s*TEST(?:_[FP])?\(\w+, *(?<name>\w+)/,
];
/** Rust, Java and C# mark an ordinary function, on a line above it. */
const TEST_MARK =
  /^\s*(?:#\[(?:\w+::)?test\b|@(?:Parameterized)?Test\b|\[(?:Test|TestMethod|Fact|Theory)\b)/;
const FUNCTION = /\b(?:fn|fun|void|Task) (?<name>\w+)/;

const SKIPS_THIS =
  /^\s*(?:x(?:it|test|describe|context|specify)\b|[\w.]+\.(?:skip|skipIf|todo|fixme)\b)|\bskip: *true/;
const SKIPS_NEXT = /^\s*(?:@(?:\w+\.)*(?:skip|xfail|Disabled|Ignore)|#\[ignore|\[Ignore)/;
const SKIPS_ENCLOSING = /^\s*(?:\w+\.(?:[Ss]kip(?:f|Now|Test)?)\(|skip\b|GTEST_SKIP)/;

/** The tests that a change deletes or starts to skip. One that it declares elsewhere only moved. */
export function droppedTests(files: FileChange[]): HistoryMatch["droppedTests"] {
  const kept = new Set(files.flatMap(({ hunks }) => addedTests(hunks)));
  return files.flatMap(({ path, hunks }) => {
    const deleted = hunks
      .flatMap((hunk) => changedTests(hunk, "-"))
      .filter((name) => !kept.has(name));
    const names = new Set([...deleted, ...hunks.flatMap(skippedTests)]);
    return [...names].map((name) => ({ file: path, name }));
  });
}

export function addedTests(hunks: PatchHunk[]): string[] {
  return hunks.flatMap((hunk) => changedTests(hunk, "+"));
}

/** More tests than before, or only new lines, as when a table of cases gains a row. */
export function addsTestCase(hunks: PatchHunk[]): boolean {
  const removed = hunks.flatMap((hunk) => changedTests(hunk, "-"));
  const onlyAdds = hunks.every(({ lines }) => !lines.some((line) => line.startsWith("-")));
  return addedTests(hunks).length > removed.length || (hunks.length > 0 && onlyAdds);
}

interface SideLine {
  text: string;
  changed: boolean;
  /** The name of the test that it declares. */
  test?: string;
}

function changedTests(hunk: PatchHunk, sign: "+" | "-"): string[] {
  return side(hunk, sign).flatMap(({ changed, test }) => (changed && test ? [test] : []));
}

function skippedTests(hunk: PatchHunk): string[] {
  const lines = side(hunk, "+");
  return lines.flatMap(({ text, changed, test }, index) => {
    if (!changed) return [];
    if (test) return SKIPS_THIS.test(text) ? [test] : [];
    if (SKIPS_NEXT.test(text)) return lines.slice(index).find((line) => line.test)?.test ?? [];
    if (!SKIPS_ENCLOSING.test(text)) return [];
    return lines.slice(0, index).findLast((line) => line.test)?.test ?? [];
  });
}

/** A hunk as it reads before the change (`-`) or after it (`+`). */
function side({ lines }: PatchHunk, sign: "+" | "-"): SideLine[] {
  let marked = false;
  return lines
    .filter((line) => line.startsWith(" ") || line.startsWith(sign))
    .map((line) => {
      const text = line.slice(1);
      marked ||= TEST_MARK.test(text);
      const patterns = marked ? [FUNCTION] : TEST_DECLARATIONS;
      const test = patterns.map((pattern) => pattern.exec(text)?.groups?.name).find(Boolean);
      if (test) marked = false;
      return { text, changed: line.startsWith(sign), test };
    });
}
