import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Options } from "tsup";

export type EsbuildPlugin = NonNullable<Options["esbuildPlugins"]>[number];

interface Manifest {
  name: string;
  version: string;
  license?: string;
}

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LEGAL_FILE = /^(licen[cs]e|copying|notice)(?!.*\.[cm]?[jt]s$)/i;

/** Writes THIRD-PARTY-NOTICES.md beside a bundle, for each library that has code in it. */
export function thirdPartyNotices(): EsbuildPlugin {
  return {
    name: "third-party-notices",
    setup(build) {
      const { absWorkingDir = process.cwd(), outdir = "dist" } = build.initialOptions;
      build.initialOptions.metafile = true;
      build.onEnd(async ({ metafile }) => {
        const folders = Object.values(metafile?.outputs ?? {})
          .flatMap((output) => Object.entries(output.inputs))
          .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
          .flatMap(([input]) => PACKAGE_FOLDER.exec(input)?.[0] ?? []);
        const notices = await Promise.all(
          [...new Set(folders)].map((folder) => noticeOf(resolve(absWorkingDir, folder))),
        );
        const sections = ["# Third-party notices", ...new Set(notices.toSorted())];
        const folder = resolve(absWorkingDir, outdir);
        await mkdir(folder, { recursive: true });
        await writeFile(join(folder, "THIRD-PARTY-NOTICES.md"), `${sections.join("\n\n")}\n`);
      });
    },
  };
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
