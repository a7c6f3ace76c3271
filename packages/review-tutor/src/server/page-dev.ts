import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type BuildOptions, type OutputFile } from "esbuild";

export const PAGE_BUILD = {
  absWorkingDir: fileURLToPath(new URL("../..", import.meta.url)),
  entryPoints: [
    "src/page/index.html",
    "src/page/main.tsx",
    "src/page/text/lexer.ts",
    "src/page/text/markdown-parser.ts",
  ],
  entryNames: "[name]",
  outdir: "dist/page",
  bundle: true,
  // The highlighter and the Markdown parser are half of the code, and the first lines need neither.
  // Splitting would leave a shared chunk, which the page could ask for only after its own script.
  external: ["./lexer.js", "./markdown-parser.js"],
  minify: true,
  format: "esm",
  target: "es2023",
  loader: { ".html": "copy", ".wasm": "file" },
} satisfies BuildOptions;

let files: Promise<OutputFile[]> | undefined;

/** `#page-files` in a checkout, where the page is built in memory when first asked for. */
export async function readPageFile(name: string): Promise<Uint8Array | undefined> {
  files ??= build({ ...PAGE_BUILD, write: false }).then((result) => result.outputFiles);
  return (await files).find((file) => basename(file.path) === name)?.contents;
}
