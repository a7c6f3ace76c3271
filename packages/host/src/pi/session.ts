import type { Plugin } from "../contract/plugin.ts";
import type { CommandContext, Component, Context, Pi, PiModules, PiTheme } from "./api.ts";

/** A block in the chat. It is saved with the session, and the model never sees it. */
export interface Post {
  kind: "result" | "failure" | "note";
  text: string;
  markdown?: string;
  exitCode?: number;
}

const CODE_OR_ESCAPE = /(`+).*?\1|\\./gs;

/** Pi hands a new session to a new instance of the extension, but keeps the module. */
let onNextOpen: ((session: Session) => void) | undefined;

/** One plugin in one of Pi's sessions. Pi's objects throw once it has closed. */
export class Session {
  readonly plugin: Plugin;
  readonly pi: Pi;
  readonly modules: PiModules;
  /** Each command with its end. Those that ended stay, as they may have left work running. */
  readonly commands = new Map<{ cancel(): void }, Promise<void>>();
  /** The end of the `sessionStart` hook. Pi's start does not wait for it, but every later call does. */
  started: Promise<unknown> = Promise.resolve();
  /** The first of the slash commands, under the name that was free. */
  command?: string;
  readonly #lifetime = new AbortController();
  #context: Context | undefined;

  constructor(plugin: Plugin, pi: Pi, modules: PiModules) {
    this.plugin = plugin;
    this.pi = pi;
    this.modules = modules;
    pi.registerEntryRenderer<Post>(this.#postType, ({ data }, _, theme) => {
      return data && this.#draw(data, theme);
    });
  }

  get context(): Context {
    if (!this.#context || this.signal.aborted) throw new Error("Pi's session is not open.");
    return this.#context;
  }

  /** Aborted once the session has closed. */
  get signal(): AbortSignal {
    return this.#lifetime.signal;
  }

  get #postType(): string {
    return `pugi-${this.plugin.name}`;
  }

  open(context: Context): void {
    this.#context = context;
    onNextOpen?.(this);
  }

  async close(shutdown: () => Promise<unknown>): Promise<void> {
    for (const command of this.commands.keys()) command.cancel();
    await this.started;
    await Promise.allSettled([...this.commands.values(), shutdown()]);
    this.#lifetime.abort();
  }

  /** Opens a new session in place of this one. Another extension may veto that. */
  async replace(context: CommandContext): Promise<Session | undefined> {
    let next: Session | undefined;
    onNextOpen = (session) => (next = session);
    try {
      await context.newSession({ parentSession: context.sessionManager.getSessionFile() });
      return next;
    } finally {
      onNextOpen = undefined;
    }
  }

  post(post: Post): void {
    if (this.signal.aborted) return;
    const { mode, ui } = this.context;
    this.pi.appendEntry(this.#postType, { version: 1, ...post });
    if (mode === "rpc") ui.notify(post.text, post.kind === "failure" ? "error" : "info");
    if (mode === "print" && post.kind !== "result") process.stderr.write(`${post.text}\n`);
  }

  setStatus(key: string, line: string | undefined): void {
    if (!this.signal.aborted) this.context.ui.setStatus(key, line);
  }

  #draw({ kind, text, markdown }: Post, theme: PiTheme): Component {
    const { agent, tui } = this.modules;
    if (markdown) {
      // Pi would take a shell variable or an escaped bracket for the start of a formula.
      const source = markdown.replace(CODE_OR_ESCAPE, (match) => (match === "\\[" ? "[" : match));
      const options = { renderLatex: false };
      return new tui.Markdown(source, 1, 0, agent.getMarkdownTheme(), undefined, options);
    }
    const shown = kind === "result" ? text : theme.fg(kind === "note" ? "muted" : "error", text);
    return new tui.Text(shown, 1, 0);
  }
}

/** One call into a plugin. It can move to another session, by starting a fresh one. */
export interface Call {
  session: Session;
  signal: AbortSignal;
  cancel(): void;
  /** The screens and questions that the call has open. */
  dialogs: number;
  beforeDialog?(): Promise<void>;
}
