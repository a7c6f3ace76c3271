import { UserError } from "@pugi/toolkit/errors";
import { httpFetch } from "@pugi/toolkit/http";
import type { LanguageModel } from "ai";
import {
  AWS_REGION,
  AZURE_API_VERSION,
  type Endpoint,
  GOOGLE_PROJECT,
  googleCredentialsFile,
  googleLocation,
  hasAwsKeys,
  OPENAI_URL,
  readVariable,
} from "./providers.ts";

interface Settings {
  apiKey?: string;
  baseURL: string;
  fetch: typeof fetch;
}

/** The AI SDK's client for a model. Each provider's code is loaded only when it is used. */
export async function loadLanguageModel(endpoint: Endpoint, id: string): Promise<LanguageModel> {
  const settings = { apiKey: endpoint.key, baseURL: endpoint.url, fetch: fetchFor(endpoint) };
  switch (endpoint.provider) {
    case "anthropic": {
      const { createAnthropic } = await import("@ai-sdk/anthropic");
      const { apiKey, ...rest } = settings;
      const isBearer = endpoint.keyVariable === "ANTHROPIC_AUTH_TOKEN";
      return createAnthropic(isBearer ? { ...rest, authToken: apiKey } : settings)(id);
    }
    case "google": {
      const { createGoogleGenerativeAI } = await import("@ai-sdk/google");
      return createGoogleGenerativeAI(settings)(id);
    }
    case "openai":
      // Some of OpenAI's models exist only in its Responses API, which few other servers have.
      if (endpoint.url !== OPENAI_URL) return chatCompletions(settings, id);
      return (await import("@ai-sdk/openai")).createOpenAI(settings).responses(id);
    case "gateway":
    case "openrouter":
      return chatCompletions(settings, id);
    case "azure":
      return azure(settings, id, new Map(endpoint.query).get("api-version"));
    case "bedrock":
      return bedrock(settings, id);
    case "vertex":
      return vertex(settings, id);
  }
}

/** Adds the query of the user's address, and the user's own headers. */
export function fetchFor({ query, headers }: Endpoint): typeof fetch {
  return (address, init) => {
    const url = new URL(address instanceof Request ? address.url : address);
    for (const [name, value] of query) url.searchParams.set(name, value);
    const merged = { ...Object.fromEntries(new Headers(init?.headers)), ...headers };
    // Left to itself the SDK follows redirects, which would take the code and the key elsewhere.
    return httpFetch(url, { ...init, headers: merged, redirect: "error" });
  };
}

async function chatCompletions(settings: Settings, id: string): Promise<LanguageModel> {
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  const abilities = { includeUsage: true, supportsStructuredOutputs: true };
  return createOpenAICompatible({ ...settings, ...abilities, name: "gateway" })(id);
}

/** A dated API version means the older addresses, which hold the deployment's name. */
async function azure(settings: Settings, id: string, inQuery?: string): Promise<LanguageModel> {
  const { createAzure } = await import("@ai-sdk/azure");
  const [, root, version, deployment] =
    /^(.*?)(?:\/openai(\/v1)?(?:\/deployments\/([^/]+))?)?$/.exec(settings.baseURL) ?? [];
  const apiVersion = inQuery ?? readVariable(...AZURE_API_VERSION);
  const isDated = deployment !== undefined || (!version && /^\d/.test(apiVersion ?? ""));
  const address = isDated
    ? { baseURL: `${root}/openai`, useDeploymentBasedUrls: true, apiVersion }
    : { baseURL: `${root}/openai/v1` };
  return createAzure({ ...settings, ...address }).chat(deployment ?? id);
}

/** The provider reads access keys from the environment itself. */
async function bedrock(settings: Settings, id: string): Promise<LanguageModel> {
  const { createAmazonBedrock } = await import("@ai-sdk/amazon-bedrock");
  const region = readVariable(...AWS_REGION);
  if (settings.apiKey || hasAwsKeys()) return createAmazonBedrock({ ...settings, region })(id);

  const { fromIni } = await import("@aws-sdk/credential-provider-ini");
  // Once for all requests, since a profile may run a program or assume a role.
  const credentials = fromIni({ clientConfig: { region } })();
  await credentials;
  return createAmazonBedrock({ ...settings, region, credentialProvider: () => credentials })(id);
}

/** Given a file and a project, Google's library does not go looking for a metadata server. */
async function vertex(settings: Settings, id: string): Promise<LanguageModel> {
  const projectId = readVariable(...GOOGLE_PROJECT);
  const googleAuthOptions = { projectId, keyFilename: googleCredentialsFile() };
  const project = `${settings.baseURL}/projects/${projectId}/locations/${googleLocation()}`;

  if (id.startsWith("claude")) {
    if (!projectId || !googleAuthOptions.keyFilename) {
      throw new UserError(
        "Vertex takes no API key for Claude.",
        "Set GOOGLE_APPLICATION_CREDENTIALS and GOOGLE_CLOUD_PROJECT.",
      );
    }
    const { createVertexAnthropic } = await import("@ai-sdk/google-vertex/anthropic");
    const baseURL = `${project}/publishers/anthropic/models`;
    return createVertexAnthropic({ baseURL, fetch: settings.fetch, googleAuthOptions })(id);
  }
  const { createVertex } = await import("@ai-sdk/google-vertex");
  const baseURL = `${settings.apiKey ? settings.baseURL : project}/publishers/google`;
  const apiKey = settings.apiKey ?? "";
  return createVertex({ ...settings, apiKey, baseURL, googleAuthOptions })(id);
}
