import type { FileChange } from "../helpers/git/changes.ts";
import type { DiffFile, DiffRow } from "./diff-file.ts";
import { anyOf, type Redactor } from "./secrets/redactor.ts";
import { isKeyFile } from "./skip.ts";

export interface NewSecret {
  file: string;
  line: number;
  kind: string;
}

/** Teaches the redactor a file's secrets, and returns those that the change adds. */
export async function findNewSecrets(
  file: FileChange,
  code: DiffFile,
  redactor: Redactor,
): Promise<NewSecret[]> {
  const rows = code.hunks.flat();
  const secrets = await redactor.learn(code.path, rows.map((row) => row.text).join("\n"));
  const found = addedSecrets(rows, new Map(secrets.map(({ value, kind }) => [value, kind])));

  // No reviewer reads a key file, so whatever it gains has to be pointed out.
  const firstAdded = rows.find((row) => row.sign === "+");
  const isNewBinary = file.binary && file.status !== "deleted";
  if (isKeyFile(file) && (firstAdded || isNewBinary) && found.length === 0) {
    found.push({ line: firstAdded?.line ?? 1, kind: "in a key file" });
  }
  return found.map((secret) => ({ file: code.path, ...secret }));
}

function addedSecrets(rows: DiffRow[], kinds: Map<string, string>): Omit<NewSecret, "file">[] {
  if (kinds.size === 0) return [];
  const pattern = anyOf([...kinds.keys()]);
  const valuesIn = (row: DiffRow): string[] => row.text.replaceAll("\0", "").match(pattern) ?? [];
  const old = new Set(rows.filter((row) => row.sign !== "+").flatMap(valuesIn));

  const added = rows.flatMap((row) => {
    const value = valuesIn(row).find((candidate) => !old.has(candidate));
    const kind = value && kinds.get(value);
    return kind ? [{ line: row.line, kind }] : [];
  });
  // The lines of one private key are one secret.
  return added.filter(({ line, kind }, index) => {
    return kind !== "privatekey" || added[index - 1]?.line !== line - 1;
  });
}
