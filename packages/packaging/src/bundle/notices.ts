import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

interface Manifest {
  name: string;
  version: string;
  license?: string;
}

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LEGAL_FILE = /^(licen[cs]e|copying|notice)(?!.*\.[cm]?[jt]s$)/i;

/** Writes THIRD-PARTY-NOTICES.md beside a bundle, for each library among its source files. */
export async function writeNotices(folder: string, sources: string[]): Promise<void> {
  const libraries = new Set(sources.flatMap((source) => PACKAGE_FOLDER.exec(source)?.[0] ?? []));
  const notices = await Promise.all([...libraries].map(noticeOf));
  const sections = ["# Third-party notices", ...new Set(notices.toSorted())];
  await writeFile(join(folder, "THIRD-PARTY-NOTICES.md"), `${sections.join("\n\n")}\n`);
}

async function noticeOf(folder: string): Promise<string> {
  const manifest = await readFile(join(folder, "package.json"), "utf8");
  const { name, version, license } = JSON.parse(manifest) as Manifest;
  const entries = await readdir(folder, { withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile() && LEGAL_FILE.test(entry.name));
  if (files.length === 0 && !license) throw new Error(`${name} is bundled but has no licence.`);

  const texts = await Promise.all(files.map((file) => readFile(join(folder, file.name), "utf8")));
  const heading = `## ${name} ${version} (${license ?? "see below"})`;
  return [heading, ...texts.map((text) => `~~~~text\n${text.trim()}\n~~~~`)].join("\n\n");
}
