import type { Host } from "@pugi/host/contract/host";
import type { Runner } from "@pugi/host/contract/runner";
import { findEndpoint, isApiName, type ProviderName } from "./providers.ts";

export interface ModelName {
  provider: ProviderName;
  id: string;
}

/** A model and the runner that reaches it: an API, a harness or the host. */
export interface ReachableModel extends ModelName {
  /** Where the code goes. */
  destination: string;
  /** How many questions may be under way at once. */
  concurrency: number;
  loadRunner(): Promise<Pick<Runner, "start">>;
}

const API_CONCURRENCY = 32;
/** Each child of a harness is a process of over 100 MB. */
const CHILD_CONCURRENCY = 4;

export function formatModel({ provider, id }: ModelName): string {
  return `${provider}:${id}`;
}

/** How to reach a model, or what the user has to set. Starts and sends nothing. */
export function resolveModel(name: ModelName, host: Host): ReachableModel | { problem: string } {
  const { provider } = name;
  if (isApiName(provider)) {
    const endpoint = findEndpoint(provider);
    if ("problem" in endpoint) return endpoint;
    const loadRunner = async () => (await import("./api.ts")).apiRunner(endpoint);
    return { ...name, destination: endpoint.url, concurrency: API_CONCURRENCY, loadRunner };
  }

  const child = { ...name, concurrency: CHILD_CONCURRENCY };
  if (provider !== "host") {
    const loadRunner = async () => (await import("@pugi/harness/harness")).harness(provider);
    return { ...child, destination: `the ${provider} program`, loadRunner };
  }
  const { runner } = host;
  if (!runner) {
    return { problem: "run the gate inside Pi or OpenCode, or choose a provider other than host" };
  }
  return { ...child, destination: "the host's own provider", loadRunner: async () => runner };
}
