import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { HARNESS_NAMES } from "@pugi/harness/names";

/** A provider that is called over HTTP. Of each list of variables, the first that is set is used. */
interface ApiProvider {
  keyVariables: [string, ...string[]];
  urlVariables: [string, ...string[]];
  /** Holds one `Name: value` on each line. */
  headersVariable: string;
  /** Its usual address, where there is one. */
  defaultUrl?: () => string | undefined;
  /** Other tools take these URLs without the version, and the AI SDK takes them with it. */
  versionPath?: string;
  /** What is still to be set, for a provider that can do without a key or needs more than one. */
  missing?: (hasKey: boolean) => (string | false)[];
}

export const AWS_REGION = ["AWS_REGION", "AWS_DEFAULT_REGION"];
export const GOOGLE_PROJECT = ["GOOGLE_VERTEX_PROJECT", "GOOGLE_CLOUD_PROJECT"];
export const AZURE_API_VERSION = ["AZURE_OPENAI_API_VERSION", "OPENAI_API_VERSION"];
export const OPENAI_URL = "https://api.openai.com/v1";

const API_PROVIDERS = {
  anthropic: {
    keyVariables: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
    urlVariables: ["ANTHROPIC_BASE_URL"],
    headersVariable: "ANTHROPIC_CUSTOM_HEADERS",
    defaultUrl: () => "https://api.anthropic.com",
    versionPath: "/v1",
  },
  google: {
    keyVariables: ["GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY", "GOOGLE_API_KEY"],
    urlVariables: ["GOOGLE_GEMINI_BASE_URL"],
    headersVariable: "GEMINI_CUSTOM_HEADERS",
    defaultUrl: () => "https://generativelanguage.googleapis.com",
    versionPath: "/v1beta",
  },
  openai: {
    keyVariables: ["OPENAI_API_KEY"],
    urlVariables: ["OPENAI_BASE_URL"],
    headersVariable: "OPENAI_CUSTOM_HEADERS",
    defaultUrl: () => OPENAI_URL,
  },
  // It has variables of its own, so that an OpenAI key never goes to a third party.
  gateway: {
    keyVariables: ["PUGI_API_KEY"],
    urlVariables: ["PUGI_BASE_URL"],
    headersVariable: "PUGI_CUSTOM_HEADERS",
  },
  openrouter: {
    keyVariables: ["OPENROUTER_API_KEY"],
    urlVariables: ["OPENROUTER_BASE_URL"],
    headersVariable: "OPENROUTER_CUSTOM_HEADERS",
    defaultUrl: () => "https://openrouter.ai/api/v1",
  },
  azure: {
    keyVariables: ["AZURE_OPENAI_API_KEY", "AZURE_API_KEY"],
    urlVariables: ["AZURE_OPENAI_ENDPOINT", "AZURE_OPENAI_BASE_URL"],
    headersVariable: "AZURE_CUSTOM_HEADERS",
    defaultUrl() {
      const resource = readVariable("AZURE_RESOURCE_NAME", "AZURE_OPENAI_RESOURCE_NAME");
      return resource && `https://${resource}.openai.azure.com`;
    },
  },
  bedrock: {
    keyVariables: ["AWS_BEARER_TOKEN_BEDROCK"],
    urlVariables: ["AWS_ENDPOINT_URL_BEDROCK_RUNTIME", "AWS_ENDPOINT_URL"],
    headersVariable: "BEDROCK_CUSTOM_HEADERS",
    defaultUrl: () => `https://bedrock-runtime.${readVariable(...AWS_REGION)}.amazonaws.com`,
    missing: (hasKey) => [
      !(hasKey || hasAwsKeys() || readVariable("AWS_PROFILE")) &&
        "AWS_BEARER_TOKEN_BEDROCK (or AWS_PROFILE, or AWS_ACCESS_KEY_ID with its secret)",
      !readVariable(...AWS_REGION) && "AWS_REGION",
    ],
  },
  vertex: {
    keyVariables: ["GOOGLE_VERTEX_API_KEY"],
    urlVariables: ["GOOGLE_VERTEX_BASE_URL"],
    headersVariable: "VERTEX_CUSTOM_HEADERS",
    defaultUrl() {
      const location = googleLocation();
      if (location === "global") return "https://aiplatform.googleapis.com";
      if (/^(?:eu|us)$/.test(location)) return `https://aiplatform.${location}.rep.googleapis.com`;
      return `https://${location}-aiplatform.googleapis.com`;
    },
    versionPath: "/v1",
    missing: (hasKey) => [
      !(hasKey || googleCredentialsFile()) && "GOOGLE_APPLICATION_CREDENTIALS",
      !(hasKey || readVariable(...GOOGLE_PROJECT)) && "GOOGLE_CLOUD_PROJECT",
    ],
  },
} as const satisfies Record<string, ApiProvider>;

export type ApiName = keyof typeof API_PROVIDERS;

/** `host` is the program that the plugin runs in. */
export const PROVIDERS = [
  ...(Object.keys(API_PROVIDERS) as ApiName[]),
  ...HARNESS_NAMES,
  "host" as const,
];

export type ProviderName = (typeof PROVIDERS)[number];

export interface Endpoint {
  provider: ApiName;
  /** Without its query, which may hold a key and so is never shown. */
  url: string;
  query: [name: string, value: string][];
  headers: Record<string, string>;
  key?: string;
  /** The variables to name when the server refuses the key or cannot be reached. */
  keyVariable: string;
  urlVariable: string;
}

export function isApiName(name: string): name is ApiName {
  return Object.hasOwn(API_PROVIDERS, name);
}

/** Where a provider is and its key, or what the user has to set. */
export function findEndpoint(name: ApiName): Endpoint | { problem: string } {
  const provider: ApiProvider = API_PROVIDERS[name];
  const keyVariable = variableInUse(provider.keyVariables);
  const urlVariable = variableInUse(provider.urlVariables);
  const key = readVariable(keyVariable);
  const address = readVariable(urlVariable) ?? provider.defaultUrl?.();

  const credentials = provider.missing?.(key !== undefined) ?? [!key && keyVariable];
  const missing = [...credentials, !address && urlVariable].filter(Boolean);
  if (missing.length > 0 || !address) return { problem: `set ${missing.join(" and ")}` };

  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol) || url.username !== "" || url.password !== "") {
    return { problem: `set ${urlVariable} to an http or https URL without a password in it` };
  }
  const headers = parseHeaders(readVariable(provider.headersVariable) ?? "");
  if (!headers) return { problem: `set ${provider.headersVariable} to lines of "Name: value"` };

  return {
    provider: name,
    url: url.origin + basePath(name, url),
    query: [...url.searchParams],
    headers,
    key,
    keyVariable,
    urlVariable,
  };
}

/** Whether it may be any OpenAI-compatible server, with models and limits of its own. */
export function isOwnServer({ provider, url }: Endpoint): boolean {
  return provider === "gateway" || (provider === "openai" && url !== OPENAI_URL);
}

/** The variables that a provider needs wherever it runs: its key, and its address if one is set. */
export function variablesOf(name: ApiName): string[] {
  const { keyVariables, urlVariables, defaultUrl }: ApiProvider = API_PROVIDERS[name];
  const needsUrl = readVariable(...urlVariables) !== undefined || !defaultUrl || name === "azure";
  return [
    variableInUse(keyVariables),
    ...(needsUrl ? [variableInUse(urlVariables)] : []),
    ...(name === "bedrock" ? ["AWS_REGION"] : []),
  ];
}

/** The value of the first of these that is set. */
export function readVariable(...names: string[]): string | undefined {
  return names.map((name) => process.env[name]?.trim()).find(Boolean);
}

export function hasAwsKeys(): boolean {
  return ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"].every((name) => readVariable(name));
}

export function googleLocation(): string {
  return readVariable("GOOGLE_VERTEX_LOCATION", "GOOGLE_CLOUD_LOCATION") ?? "global";
}

/** The named file, or the one that `gcloud auth application-default login` writes. */
export function googleCredentialsFile(): string | undefined {
  const settings = readVariable("APPDATA") ?? join(homedir(), ".config");
  const gcloud = readVariable("CLOUDSDK_CONFIG") ?? join(settings, "gcloud");
  const login = join(gcloud, "application_default_credentials.json");
  return readVariable("GOOGLE_APPLICATION_CREDENTIALS") ?? (existsSync(login) ? login : undefined);
}

function variableInUse(names: [string, ...string[]]): string {
  return names.find((name) => readVariable(name)) ?? names[0];
}

function basePath(name: ApiName, url: URL): string {
  const { versionPath }: ApiProvider = API_PROVIDERS[name];
  // Consoles show the whole address of a request, and users paste that.
  const path = url.pathname.replace(/\/+$/, "").replace(/\/chat\/completions$/, "");
  if (versionPath) return /\/v\d\w*$/.test(path) ? path : path + versionPath;
  return name === "azure" || name === "bedrock" ? path : path || "/v1";
}

function parseHeaders(text: string): Record<string, string> | undefined {
  const headers: Record<string, string> = {};
  for (const line of text.split(/\r?\n/).filter((candidate) => candidate.trim() !== "")) {
    const [, name, value] = /^\s*([\w-]+)\s*:([\t -~]*)$/.exec(line) ?? [];
    if (name === undefined || value === undefined) return undefined;
    headers[name.toLowerCase()] = value.trim();
  }
  return headers;
}
