import { openCodeTui } from "@pugi/host/opencode/tui";
import { plugin } from "./plugin.ts";

export default openCodeTui(plugin);
