import { createRepository, type Files, type TestRepository } from "@pugi/testkit/repository";

export interface Size {
  label: string;
  files: number;
  changedFiles: number;
}

export const SMALL: Size = { label: "3 of 50 files changed", files: 50, changedFiles: 3 };
export const LARGE: Size = { label: "200 of 2,000 files changed", files: 2000, changedFiles: 200 };

/** Each changed line holds it. */
export const CHANGED = "roundedTotal";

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
