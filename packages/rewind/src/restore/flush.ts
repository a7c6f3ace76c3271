import { closeSync, existsSync, fsyncSync, openSync } from "node:fs";
import { dirname } from "node:path";

/** Makes these files and their names outlast a power cut. */
export function flush(paths: string[]): void {
  const all = new Set([...paths, ...paths.map((path) => dirname(path))]);
  for (const path of [...all].filter(existsSync)) {
    const file = openSync(path, "r");
    try {
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
  }
}
