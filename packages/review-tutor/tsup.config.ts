import { pluginBundle } from "@pugi/host/packaging/bundle";
import { thirdPartyNotices } from "@pugi/host/packaging/notices";
import { build } from "esbuild";
import { PAGE_BUILD } from "./src/server/page-fresh.ts";

export default pluginBundle({
  entry: {
    bin: "src/bin.ts",
    background: "src/background.ts",
    pi: "src/pi.ts",
    opencode: "src/opencode.ts",
    "opencode-tui": "src/opencode-tui.ts",
  },
  esbuildOptions(options) {
    options.conditions = ["built", "module"];
  },
  async onSuccess() {
    await build({ ...PAGE_BUILD, plugins: [thirdPartyNotices()] });
  },
});
