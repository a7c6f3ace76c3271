import { readFile } from "node:fs/promises";
import { ignoreMissing } from "@pugi/toolkit/errors";

/** `#page-files` in the bundle, where the page lies ready beside this code. */
export function readPageFile(name: string): Promise<Uint8Array | undefined> {
  return readFile(new URL(`page/${name}`, import.meta.url)).catch(ignoreMissing);
}
