import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import ts from "typescript";

export const PACKAGES = resolve(import.meta.dirname, "../..");

export interface Edge {
  from: string;
  to: string;
}

/** Each import in a folder's TypeScript files, of types and by `import()` too, as it is written. */
export function importsUnder(folder: string): Edge[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((from) => {
      const { importedFiles } = ts.preProcessFile(readFileSync(join(folder, from), "utf8"));
      return importedFiles.map(({ fileName }) => ({ from, to: fileName }));
    });
}

/** The imports between a package's own source files, as paths from its `src`. */
export function internalImports(name: string): Edge[] {
  const source = join(PACKAGES, name, "src");
  return importsUnder(source)
    .filter(({ to }) => to.startsWith("."))
    .map(({ from, to }) => ({ from, to: relative(source, resolve(source, dirname(from), to)) }));
}

/** For each pair of groups on a cycle, one edge between them. Empty when imports go one way. */
export function cycles(edges: Edge[], groupsOf: (edge: Edge) => string[]): string[] {
  const graph = new Map<string, Map<string, Edge>>();
  for (const edge of edges) {
    const [from = "", to = ""] = groupsOf(edge);
    if (from !== to) graph.set(from, (graph.get(from) ?? new Map()).set(to, edge));
  }

  function reaches(start: string, goal: string): boolean {
    const reached = new Set([start]);
    for (const node of reached) for (const next of graph.get(node)?.keys() ?? []) reached.add(next);
    return reached.has(goal);
  }

  return [...graph].flatMap(([from, targets]) =>
    [...targets]
      .filter(([to]) => reaches(to, from))
      .map(([to, edge]) => `${from} → ${to} (${edge.from} imports ${edge.to})`),
  );
}
