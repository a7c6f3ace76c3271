import { pluginBundle } from "@pugi/host/packaging/bundle";

export default pluginBundle({
  entry: {
    bin: "src/bin.ts",
    pi: "src/pi.ts",
    opencode: "src/opencode.ts",
    "opencode-tui": "src/opencode-tui.ts",
  },
});
