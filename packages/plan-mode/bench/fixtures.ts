import { createRepository } from "@pugi/testkit/repository";

export function pathOf(file: number): string {
  return `src/part${file % 100}/file${file}.ts`;
}

/** The root of a repository of this many files. */
export function project(size: number): string {
  const files = Array.from({ length: size }, (_, file) => {
    return [pathOf(file), `export const value${file} = ${file};\n`] as const;
  });
  return createRepository(Object.fromEntries(files)).root;
}

export function longPlan(steps: number): string {
  const numbers = Array.from({ length: steps }, (_, index) => index + 1);
  const step = (number: number) =>
    `${number}. Change \`value${number}\` so that **every** caller passes the new limit, and cover it with a test.`;
  const file = (number: number) => `- \`${pathOf(number)}\` (edit): the limit`;
  return ["## Steps", ...numbers.map(step), "## Files", ...numbers.map(file)].join("\n");
}
