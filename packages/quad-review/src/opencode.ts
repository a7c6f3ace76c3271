import { openCodeServer } from "@pugi/host/opencode/server";
import type * as z from "zod";
import type { QuadReviewOptions } from "../types/index.d.ts";
import type { optionsSchema } from "./config/options.ts";
import { plugin } from "./plugin.ts";

/** Stops the build when the published option types and the schema drift apart. */
type Matching<One extends Other, Other extends Same, Same = One> = Partial<One>;
type HostOptions = Matching<Required<QuadReviewOptions>, Required<z.input<typeof optionsSchema>>>;

export default openCodeServer(plugin, {
  agents: (options) => [
    (options as HostOptions | undefined)?.historicalSubagentType ?? "code-reviewer",
  ],
});
