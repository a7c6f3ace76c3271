import { writeNotices } from "@pugi/packaging/bundle/notices";
import { PLUGIN_ENTRIES, pluginBundle } from "@pugi/packaging/bundle/plugin-bundle";
import { build } from "esbuild";
import { PAGE_BUILD } from "./src/server/page-dev.ts";

export default pluginBundle({
  entries: [...PLUGIN_ENTRIES, "src/background.ts"],
  conditions: ["built"],
  plugins: [{ name: "page", writeBundle: buildPage }],
});

/** The page has style sheets, which esbuild bundles and Rolldown does not. */
async function buildPage(): Promise<void> {
  const { metafile } = await build({ ...PAGE_BUILD, metafile: true });
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
  const sources = inputs.filter(([, input]) => input.bytesInOutput > 0).map(([path]) => path);
  await writeNotices(PAGE_BUILD.outdir, sources);
}
