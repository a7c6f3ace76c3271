import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";

/** A relative `.ts` path in quotes: an import, an `import()` or the URL of a worker. */
const REFERENCE = /["'](\.\.?\/[^"']+\.tsx?)["']/g;
const FOREIGN_PACKAGE = /(?:from|import)\s*\(?["'](@pugi\/(?:plugin-|helpers)[^"']*)["']/g;

export interface Plan {
  /** What each file under the plugin's `src/helpers` should hold, by absolute path. */
  copies: Map<string, string>;
  orphans: string[];
  /** Faults that no copying can mend. */
  faults: string[];
}

/** Follows a plugin's imports to the helper files that it needs. */
export function planCopies(plugin: string, originals: string): Plan {
  const copyRoot = join(plugin, "src", "helpers");
  const copies = new Map<string, string>();
  const faults: string[] = [];

  function visit(file: string, source: string): void {
    for (const [, name] of source.matchAll(FOREIGN_PACKAGE)) faults.push(`${file} imports ${name}`);
    for (const [, reference = ""] of source.matchAll(REFERENCE)) {
      const target = resolve(dirname(file), reference);
      if (!isInside(plugin, target)) {
        faults.push(`${file} imports ${reference}, outside its package`);
      }
      if (!isInside(copyRoot, target) || copies.has(target)) continue;

      const name = relative(copyRoot, target);
      if (!existsSync(join(originals, name))) {
        faults.push(`${file} imports the helper ${name}, which has no original`);
        continue;
      }
      const original = readFileSync(join(originals, name), "utf8");
      copies.set(target, `${banner(name)}\n${original}`);
      visit(target, original);
    }
  }

  const files = listFiles(join(plugin, "src"));
  for (const file of files) {
    if (/\.tsx?$/.test(file) && !isInside(copyRoot, file)) visit(file, readFileSync(file, "utf8"));
  }
  const orphans = files.filter((file) => isInside(copyRoot, file) && !copies.has(file));
  return { copies, orphans, faults };
}

function banner(name: string): string {
  const original = `packages/helpers/src/${name.replaceAll(sep, "/")}`;
  return `// Generated copy of ${original}. Edit that file and run \`pnpm sync\`.`;
}

function listFiles(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
}

function isInside(folder: string, path: string): boolean {
  return path.startsWith(folder + sep);
}
