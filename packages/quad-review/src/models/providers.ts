import { HARNESS_NAMES } from "@pugi/harness/names";

/** A provider that is called over HTTP. */
export interface ApiProvider {
  protocol: "anthropic" | "google" | "openai";
  /** The first one that is set is used. */
  keyVariables: [string, ...string[]];
  urlVariable: string;
  defaultUrl?: string;
  /** Other tools take these URLs without the version, and the AI SDK takes them with it. */
  versionPath?: string;
}

const API_PROVIDERS = {
  anthropic: {
    protocol: "anthropic",
    keyVariables: ["ANTHROPIC_API_KEY"],
    urlVariable: "ANTHROPIC_BASE_URL",
    defaultUrl: "https://api.anthropic.com",
    versionPath: "/v1",
  },
  google: {
    protocol: "google",
    keyVariables: ["GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY", "GOOGLE_API_KEY"],
    urlVariable: "GOOGLE_GEMINI_BASE_URL",
    defaultUrl: "https://generativelanguage.googleapis.com",
    versionPath: "/v1beta",
  },
  // It has variables of its own, so that an OpenAI key never goes to a third party.
  gateway: { protocol: "openai", keyVariables: ["PUGI_API_KEY"], urlVariable: "PUGI_BASE_URL" },
  openrouter: {
    protocol: "openai",
    keyVariables: ["OPENROUTER_API_KEY"],
    urlVariable: "OPENROUTER_BASE_URL",
    defaultUrl: "https://openrouter.ai/api/v1",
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
  protocol: ApiProvider["protocol"];
  url: string;
  key: string;
}

export function isApiName(name: string): name is ApiName {
  return Object.hasOwn(API_PROVIDERS, name);
}

/** Where a provider is and its key, or what the user has to set. */
export function findEndpoint(name: ApiName): Endpoint | { problem: string } {
  const { protocol, keyVariables, urlVariable, defaultUrl, versionPath }: ApiProvider =
    API_PROVIDERS[name];
  const key = keyVariables.map((variable) => process.env[variable]?.trim()).find(Boolean);
  const address = process.env[urlVariable]?.trim() || defaultUrl;
  if (!key || !address) {
    const missing = [!key && keyVariables[0], !address && urlVariable].filter(Boolean);
    return { problem: `set ${missing.join(" and ")}` };
  }

  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url?.protocol.startsWith("http") || url.username !== "" || url.password !== "") {
    return { problem: `set ${urlVariable} to an http or https URL without a password in it` };
  }
  const path = url.pathname.replace(/\/+$/, "");
  const version = versionPath && !/\/v\d\w*$/.test(path) ? versionPath : "";
  return { protocol, key, url: url.origin + (path + version || "/v1") };
}
