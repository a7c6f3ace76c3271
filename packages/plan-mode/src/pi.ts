import { piExtension } from "@pugi/host/pi/extension";
import { plugin } from "./plugin.ts";

export default piExtension(plugin);
