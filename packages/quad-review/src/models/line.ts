import type { Host } from "@pugi/host/contract/host";
import type { Reply, Runner } from "@pugi/host/contract/runner";
import type { ModelName } from "../review/seats.ts";
import { findEndpoint, isApiName } from "./providers.ts";

export interface Question {
  instructions: string;
  prompt: string;
  signal: AbortSignal;
}

/** An open line to one model, whether it is behind an API, a harness or the host. */
export interface Line {
  /** Where the code goes. */
  destination: string;
  /** How many questions may be under way at once. */
  concurrency: number;
  /** Not for `default`, which means another model as soon as the user switches. */
  isCacheable: boolean;
  ask(question: Question): Promise<Reply>;
}

const API_CONCURRENCY = 32;
/** Each child of a harness is a process of over 100 MB. */
const CHILD_CONCURRENCY = 4;

/** Starts and sends nothing. `agentName` is the host's agent to run as, if it has named agents. */
export function openLine(
  { provider, id }: ModelName,
  host: Host,
  agentName?: string,
): Line | { problem: string } {
  if (isApiName(provider)) {
    const endpoint = findEndpoint(provider);
    if ("problem" in endpoint) return endpoint;
    return {
      destination: endpoint.url,
      concurrency: API_CONCURRENCY,
      isCacheable: true,
      ask: async (question) => (await import("./api.ts")).askApi(endpoint, id, question),
    };
  }

  function childLine(destination: string, findRunner: () => Promise<Runner>): Line {
    async function ask({ instructions, prompt, signal }: Question): Promise<Reply> {
      const child = await (await findRunner()).start({ model: id, instructions, agentName });
      return child.ask(prompt, { signal }).finally(() => child.close());
    }
    return { destination, concurrency: CHILD_CONCURRENCY, isCacheable: id !== "default", ask };
  }

  if (provider !== "host") {
    return childLine(`the ${provider} program`, async () =>
      (await import("@pugi/harness/harness")).harness(provider),
    );
  }
  const { runner } = host;
  if (!runner) {
    return { problem: "run the gate inside Pi or OpenCode, or choose a provider other than host" };
  }
  return childLine("the host's own provider", () => Promise.resolve(runner));
}
