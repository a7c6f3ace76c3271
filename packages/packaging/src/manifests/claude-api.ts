// The part of Claude Code's module API that `templates/claude-module.ts` uses. Claude Code ships its
// types inside the program, so the end-to-end tests keep these honest.

/** What the module knows of its plugin without running the CLI. */
export interface Table {
  plugin: string;
  launcher: string;
  commands: { names: string[]; preset: string[]; description: string; argumentHint?: string }[];
  /** Which commands draw a full screen. */
  fullScreen: { main: boolean; commands: Record<string, boolean> };
  commandPattern: string;
  tools: { name: string; description: string; inputSchema: object }[];
}

export interface Invocation {
  stdout: string;
  stderr: string;
  code: number | null;
}

export interface Engine {
  plugin: { root: string };
  session: { id(): Promise<string>; root(): Promise<string> };
  command: {
    list(): Promise<{ name: string; plugin?: string }[]>;
    register(command: {
      name: string;
      description: string;
      argumentHint?: string;
    }): Promise<object>;
  };
  tool: { register(tool: Table["tools"][0] & { isDeferred: boolean }): Promise<{ tool: string }> };
  process: {
    run(argv: string[], options: { cwd: string; terminal?: true }): Promise<{ stderr: string }>;
    spawn(request: { argv: string[]; cwd: string; input?: string }): AsyncIterable<Output> & {
      result: Promise<{ code: number | null }>;
    };
  };
  env: { get(name: "PUGI_HOME" | "HOME"): Promise<string | undefined> };
  fs: { read(path: string): Promise<string>; remove(path: string): Promise<void> };
  ui: {
    resolve(event: object): Record<"Box" | "Markdown", (props: object) => object>;
    /** Adds a one-line notice to the transcript, which the model does not see. */
    log(text: string): void;
    status(text: string | undefined): void;
    ask(question: string, options: string[]): Promise<string>;
  };
  prompt: { submit(prompt: { text: string; asUser: true }): Promise<unknown> };
  clock: { after(milliseconds: number, work: () => void): void };
}

interface Output {
  stream: "stdout" | "stderr";
  text: string;
}

type Hook<Event> = (
  $: Engine,
  event: Event,
  next: ((event: Event) => Promise<object>) & { signal: AbortSignal },
) => Promise<object>;

export interface On {
  (event: "turn.complete", hook: Hook<{ isAborted: boolean; agentId?: string }>): void;
  (
    event: "ui.render",
    only: { component: "ToolUse"; props: { tool: RegExp } },
    hook: Hook<{ props: { tool_use_id: string; isExpanded?: boolean } }>,
  ): void;
  (event: "session.start", hook: Hook<{ isInteractive: boolean }>): void;
  (
    event: "command.run",
    only: { command: RegExp },
    hook: Hook<{ command: string; args: string }>,
  ): void;
  (
    event: "tool.call",
    only: { tool: RegExp },
    hook: Hook<{ tool: string; tool_use_id: string }>,
  ): void;
}
