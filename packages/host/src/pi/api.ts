// The part of Pi's extension API that the adapter uses. Pi's own declarations come only with all
// 170 MB of Pi, so an end-to-end test holds these to them.

import type { Completion } from "../command/complete.ts";
import type { Tool } from "../contract/plugin.ts";
import type { Message, ModelRegistry, PiModel, PiUsage, TextPart } from "./model-api.ts";

export interface Pi {
  on<Name extends keyof Events>(
    name: Name,
    handler: (event: Events[Name], context: Context) => unknown,
  ): void;
  registerCommand(name: string, command: PiCommand): void;
  registerTool(tool: PiTool): void;
  registerEntryRenderer<Data>(
    type: string,
    render: (entry: { data?: Data }, options: unknown, theme: PiTheme) => Component | undefined,
  ): void;
  getCommands(): { name: string }[];
  appendEntry(type: string, data: object): void;
  /** Older releases lack it. */
  appendUsage?(record: { kind: string; provider: string; model: string; usage: PiUsage }): void;
  sendUserMessage(text: string, options: { deliverAs: "followUp" }): void;
  setModel(model: PiModel): Promise<boolean>;
  setThinkingLevel(level: string): void;
}

/** Pi's own modules. Only a file that Pi compiles gets them, so `pi.ts` passes them in. */
export interface PiModules {
  ai: { getSupportedThinkingLevels(model: PiModel): string[] };
  agent: { getMarkdownTheme(): unknown };
  tui: {
    Markdown: new (
      text: string,
      paddingX: number,
      paddingY: number,
      theme: unknown,
      style: undefined,
      options: { renderLatex: boolean },
    ) => Component;
    Text: new (text: string, paddingX: number, paddingY: number) => Component;
    truncateToWidth(row: string, width: number, ellipsis: string): string;
  };
}

export interface Events {
  session_start: { reason: "startup" | "reload" | "new" | "resume" | "fork" };
  session_before_fork: { entryId: string; position: "before" | "at" };
  session_tree: object;
  session_shutdown: object;
  input: { text: string };
  message_end: { message: Message };
  context: { messages: Message[] };
  tool_call: { toolName: string; input: unknown };
  agent_settled: { aborted: boolean };
}

interface PiCommand {
  description: string;
  getArgumentCompletions(line: string): Promise<Completion[] | null>;
  handler(line: string, context: CommandContext): Promise<void>;
}

interface PiTool extends Omit<Tool, "run"> {
  name: string;
  label: string;
  execute(
    id: string,
    input: unknown,
    signal?: AbortSignal,
  ): Promise<{ content: TextPart[]; details: undefined }>;
}

export interface Context {
  cwd: string;
  mode: "tui" | "rpc" | "json" | "print";
  /** False under `pi -p` and `pi --mode json`. */
  hasUI: boolean;
  ui: PiUi;
  model: PiModel | undefined;
  scopedModels: readonly { model: PiModel; thinkingLevel?: string }[];
  modelRegistry: ModelRegistry;
  sessionManager: {
    getSessionId(): string;
    getSessionFile(): string | undefined;
    getLeafId(): string | null;
    getBranch(): Entry[];
  };
  isIdle(): boolean;
}

export interface CommandContext extends Context {
  newSession(options: { parentSession?: string }): Promise<{ cancelled: boolean }>;
}

export interface Entry {
  id: string;
  customType?: string;
  data?: unknown;
  message?: Message;
}

interface PiUi {
  theme: PiTheme;
  notify(text: string, kind: "info" | "error"): void;
  select(
    title: string,
    labels: string[],
    options: { signal: AbortSignal },
  ): Promise<string | undefined>;
  setStatus(key: string, line: string | undefined): void;
  custom(
    create: (tui: Tui, theme: PiTheme, keybindings: unknown, done: () => void) => Component,
    options: { overlay: boolean; overlayOptions: object; onHandle(): void },
  ): Promise<void>;
}

export interface PiTheme {
  appearance: "dark" | "light";
  fg(token: "muted" | "error" | "border", text: string): string;
}

export interface Tui {
  terminal: { columns: number; rows: number };
  requestRender(everything?: boolean): void;
  renderNow(): void;
  stop(options: { preserveScreen: boolean }): void;
  start(): void;
}

export interface Component {
  render(width: number): readonly string[];
  invalidate(): void;
  handleInput?(raw: string): void;
  handleMouse?(event: {
    type: string;
    button: string;
    x: number;
    y: number;
    wheelDelta?: number;
  }): { handled: boolean } | undefined;
  /** Takes the paging keys, which would otherwise scroll the chat. */
  capturesViewportInput?: boolean;
}
