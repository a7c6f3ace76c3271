// The part of OpenCode's server API that the adapter uses. Its published client types lack fields
// that the server takes (`variant`, `permission`), so the end-to-end tests keep these honest.

import { UserError } from "@pugi/toolkit/errors";

export interface PluginInput {
  client: Client;
  directory: string;
}

type Call<Request, Data> = (request: Request) => Promise<{ data?: Data; error?: unknown }>;
type InSession<Rest = unknown> = { path: { id: string } } & Rest;

export interface Client {
  session: {
    create: Call<{ body: { parentID?: string; title?: string; permission?: Rule[] } }, Session>;
    get: Call<InSession, Session>;
    list: Call<void, Session[]>;
    delete: Call<InSession, unknown>;
    abort: Call<InSession, unknown>;
    status: Call<void, Record<string, Status>>;
    messages: Call<InSession<{ query?: { limit: number } }>, Message[]>;
    prompt: Call<InSession<{ body: PromptBody }>, Message<AssistantInfo>>;
    promptAsync: Call<InSession<{ body: PromptBody }>, unknown>;
  };
  config: { providers: Call<void, { providers: Provider[] }> };
  tool: {
    list: Call<
      { query: { provider: string; model: string } },
      { id: string; description: string }[]
    >;
  };
  mcp: { status: Call<void, Record<string, { status: string }>> };
  tui: { showToast: Call<{ body: Toast }, unknown> };
}

export interface Config {
  model?: string;
  command?: Record<string, { template: string; description?: string; subtask?: boolean }>;
  agent?: Record<string, Record<string, unknown>>;
  permission?: Record<string, string | Record<string, string>>;
}

export interface Session {
  id: string;
  title: string;
  parentID?: string;
  /** Set from an undo until the next message or a redo. */
  revert?: { messageID: string };
}

interface Status {
  type: "idle" | "busy" | "retry";
  attempt?: number;
  message?: string;
}

export interface Rule {
  permission: string;
  pattern: string;
  action: "allow" | "deny";
}

export interface ModelName {
  providerID: string;
  modelID: string;
}

export interface Provider {
  id: string;
  name: string;
  models: Record<string, { name: string; variants?: Record<string, unknown> }>;
}

export interface Toast {
  title: string;
  message: string;
  variant: "info";
  duration?: number;
}

export interface PromptBody {
  agent?: string;
  model?: ModelName;
  variant?: string;
  noReply?: boolean;
  parts: Pick<TextPart, "type" | "text" | "ignored" | "metadata">[];
}

export interface Message<Info = UserInfo | AssistantInfo> {
  info: Info;
  parts: Part[];
}

interface MessageInfo {
  id: string;
  sessionID: string;
  agent: string;
  time: { created: number };
}

export interface UserInfo extends MessageInfo {
  role: "user";
  model: ModelName & { variant?: string };
}

export interface AssistantInfo extends MessageInfo, ModelName {
  role: "assistant";
  variant?: string;
  finish?: string;
  error?: unknown;
  cost: number;
  tokens: {
    input: number;
    output: number;
    reasoning: number;
    cache: { read: number; write: number };
  };
}

interface PartPlace {
  id: string;
  sessionID: string;
  messageID: string;
}

export interface TextPart extends PartPlace {
  type: "text";
  text: string;
  /** For the model, not the user. */
  synthetic?: boolean;
  /** For the user, not the model. */
  ignored?: boolean;
  metadata?: Record<string, unknown>;
}

export type Part = TextPart | (PartPlace & { type: "reasoning" | "tool" | "file" });

export type Event =
  | { type: "session.created" | "session.updated"; properties: About<{ info: Session }> }
  | { type: "session.idle"; properties: About }
  | { type: "session.error"; properties: About<{ error?: unknown }> }
  | { type: "session.status"; properties: About<{ status: Status }> }
  | { type: "message.updated"; properties: About<{ info: Message["info"] }> }
  | { type: "message.part.updated"; properties: About<{ part: Part }> }
  | { type: "message.part.delta"; properties: About<{ partID: string; delta: string }> };

type About<Rest = unknown> = { sessionID: string } & Rest;

export interface ToolDefinition {
  description: string;
  /** A JSON Schema for each property. OpenCode makes every one of them required. */
  args: Record<string, object>;
  execute(
    input: Record<string, unknown>,
    context: { sessionID: string; abort: AbortSignal },
  ): Promise<string>;
}

export interface ServerHooks {
  config(config: Config): Promise<void>;
  event(input: { event: Event }): Promise<void>;
  dispose(): Promise<void>;
  tool: Record<string, ToolDefinition>;
  "command.execute.before"(input: About<{ command: string; arguments: string }>): Promise<void>;
  "chat.message"(input: About, output: { message: UserInfo; parts: Part[] }): Promise<void>;
  "tool.execute.before"(input: About<{ tool: string }>, output: { args: unknown }): Promise<void>;
  "shell.env"(input: Partial<About>, output: { env: Record<string, string> }): Promise<void>;
  "experimental.chat.system.transform"(
    input: Partial<About>,
    output: { system: string[] },
  ): Promise<void>;
}

/** The client returns its errors; this throws them. */
export async function answer<Data>(call: Promise<{ data?: Data; error?: unknown }>): Promise<Data> {
  const { data, error } = await call;
  if (error === undefined) return data as Data;
  throw new UserError(`OpenCode refused a request (${reasonOf(error)}).`, "Look in its log.");
}

/** Only the message: an error's other fields can hold request headers. */
export function reasonOf(error: unknown): string {
  const { name, data } = Object(error) as { name?: string; data?: { message?: string } };
  return data?.message ?? name ?? "no reason given";
}

export function modelName(id: string): ModelName {
  const [providerID = "", ...rest] = id.split("/");
  return { providerID, modelID: rest.join("/") };
}

/** What the user or the model wrote, without what was added for either of them. */
export function textOf(parts: Part[]): string {
  return parts
    .flatMap((part) => (part.type === "text" && !part.synthetic ? [part.text] : []))
    .join("\n");
}
