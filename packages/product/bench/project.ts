import { createRepository, type Files, type TestRepository } from "@pugi/testkit/repository";

export interface Size {
  label: string;
  files: number;
  changedFiles: number;
}

export const SMALL: Size = { label: "3 of 50 files changed", files: 50, changedFiles: 3 };
export const LARGE: Size = { label: "200 of 2,000 files changed", files: 2000, changedFiles: 200 };

const CHANGED = "roundedTotal";
/** The gate's report does not quote it, as the findings are further down. */
export const FIRST_CHANGED_LINE = /roundedTotal = sum\(items\) \* 2;/;

const FUNCTIONS_PER_FILE = 20;

/** Changes two lines of each function, in as many files as the size says. */
export const MAKE_CHANGE = "git restore --source=change src";

export function createProject({ files, changedFiles }: Size): TestRepository {
  const repository = createRepository(sources(files, "total"));
  repository.git("switch", "--quiet", "--create", "change");
  repository.commit("Round the totals", sources(changedFiles, CHANGED));
  repository.git("switch", "--quiet", "main");
  return repository;
}

/** A reviewer's reply to a request that shows these files. */
export function findingInEachFile(request: string): string {
  const findings = [...request.matchAll(/^=== (src\S+)/gm)].map(([, file]) => {
    return { severity: "P2", file, line: 12, title: "The sum can overflow" };
  });
  return JSON.stringify({ findings });
}

function sources(count: number, variable: string): Files {
  const entries = Array.from({ length: count }, (_, file) => {
    return [`src/part${file % 20}/file${file}.ts`, source(file, variable)] as const;
  });
  return Object.fromEntries(entries);
}

function source(file: number, variable: string): string {
  const functions = Array.from({ length: FUNCTIONS_PER_FILE }, (_, index) => {
    return `export function price${file}x${index}(items: Item[]): number {
  const ${variable} = sum(items) * ${index + 2};
  return Math.min(${variable}, ${file + index});
}
`;
  });
  return functions.join("\n");
}
