// The command line alone. Rolldown compiles a relative import, so this also loads on Node 20.

import { pluginBundle } from "../../packaging/src/bundle/plugin-bundle.ts";

export default pluginBundle({ entries: ["src/bin.ts"] });
