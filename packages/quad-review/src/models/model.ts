import type { Host } from "@pugi/host/contract/host";
import type { Runner } from "@pugi/host/contract/runner";
import { type Endpoint, findEndpoint, isApiName, type ProviderName } from "./providers.ts";

export interface ModelName {
  provider: ProviderName;
  id: string;
}

export type ModelRunner = Pick<Runner, "start">;

/** A model and the way to it: an API, a harness or the host. */
export type ReachableModel = ModelName & {
  /** Where the code goes. */
  destination: string;
} & ({ endpoint: Endpoint } | { loadRunner(): Promise<ModelRunner> });

export function formatModel({ provider, id }: ModelName): string {
  return `${provider}:${id}`;
}

/** For the key of a result, which holds only while the name leads to the same server. */
export function addressOf(name: ModelName, host: Host): (string | undefined)[] {
  const model = resolveModel(name, host);
  return [formatModel(name), "problem" in model ? undefined : model.destination];
}

/** How to reach a model, or what the user has to set. Starts and sends nothing. */
export function resolveModel(name: ModelName, host: Host): ReachableModel | { problem: string } {
  const { provider } = name;
  if (isApiName(provider)) {
    const endpoint = findEndpoint(provider);
    return "problem" in endpoint ? endpoint : { ...name, destination: endpoint.url, endpoint };
  }
  if (provider !== "host") {
    const loadRunner = async () => (await import("@pugi/harness/harness")).harness(provider);
    return { ...name, destination: `the ${provider} program`, loadRunner };
  }
  const { runner } = host;
  if (!runner) {
    return { problem: "run the gate inside Pi or OpenCode, or choose a provider other than host" };
  }
  return { ...name, destination: "the host's own provider", loadRunner: async () => runner };
}
