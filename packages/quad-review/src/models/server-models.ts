import * as z from "zod";
import type { Endpoint } from "./providers.ts";
import { fetchFor } from "./sdk.ts";

/** A model that an OpenAI-compatible server lists. */
export interface ServedModel {
  id: string;
  contextTokens?: number;
}

const LIST_SECONDS = 5;
const LOAD_SECONDS = 120;

const size = z.int().positive().optional().catch(undefined);

const listSchema = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      // vLLM, OpenRouter, Groq and llama.cpp, in that order.
      max_model_len: size,
      context_length: size,
      context_window: size,
      meta: z.object({ n_ctx: size }).nullish().catch(undefined),
    }),
  ),
});

const loadedSchema = z.object({
  models: z.array(z.object({ name: z.string(), context_length: size })),
});

/** Undefined for a server that gives no list. */
export async function listServedModels(
  endpoint: Endpoint,
  signal: AbortSignal,
): Promise<ServedModel[] | undefined> {
  const list = await inquire(endpoint, `${endpoint.url}/models`, listSchema, signal);
  return list?.data.map(({ id, meta, ...sizes }) => {
    const contextTokens =
      sizes.max_model_len ?? sizes.context_length ?? sizes.context_window ?? meta?.n_ctx;
    return { id, contextTokens };
  });
}

/** The context that a server gives a model, which is its own setting and can be far below the model's. */
export async function askContextTokens(
  endpoint: Endpoint,
  id: string,
  signal: AbortSignal,
): Promise<number | undefined> {
  const served = await listServedModels(endpoint, signal);
  // llama.cpp serves its one model under any name.
  const model = served?.find((candidate) => candidate.id === id);
  const stated = (model ?? (served?.length === 1 ? served[0] : undefined))?.contextTokens;
  return stated ?? (served && askOllama(endpoint, id, signal));
}

/** Ollama states a context only for a model that is loaded, and a request with no prompt loads it. */
async function askOllama(
  endpoint: Endpoint,
  id: string,
  signal: AbortSignal,
): Promise<number | undefined> {
  const api = endpoint.url.replace(/\/v1$/, "/api");
  const listLoaded = () => inquire(endpoint, `${api}/ps`, loadedSchema, signal);
  if (!(await listLoaded())) return undefined;

  await inquire(endpoint, `${api}/generate`, z.unknown(), signal, { model: id });
  const names = [id, `${id}:latest`].map((name) => name.toLowerCase());
  const loaded = await listLoaded();
  return loaded?.models.find(({ name }) => names.includes(name.toLowerCase()))?.context_length;
}

/** A server need not answer these, and any real fault shows in the request that follows. */
async function inquire<Value>(
  endpoint: Endpoint,
  url: string,
  schema: z.ZodType<Value>,
  signal: AbortSignal,
  body?: object,
): Promise<Value | undefined> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), 1000 * (body ? LOAD_SECONDS : LIST_SECONDS));
  try {
    const response = await fetchFor(endpoint)(url, {
      ...(body && { method: "POST", body: JSON.stringify(body) }),
      headers: { authorization: `Bearer ${endpoint.key}` },
      signal: AbortSignal.any([signal, deadline.signal]),
    });
    return schema.parse(await response.json());
  } catch {
    signal.throwIfAborted();
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}
