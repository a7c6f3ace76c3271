import { isMainThread } from "node:worker_threads";
import { printable } from "@pugi/toolkit/text/printable";
import type { Host } from "../contract/host.ts";
import type { Plugin } from "../contract/plugin.ts";
import type { Client, PluginInput } from "./api.ts";
import { Chat } from "./chat.ts";
import { Children } from "./children.ts";
import { Terminal } from "./terminal.ts";

/** One plugin, loaded for one project folder. */
export class Instance {
  readonly plugin: Plugin;
  readonly options: unknown;
  readonly client: Client;
  readonly terminal: Terminal;
  readonly chat: Chat;
  readonly children: Children;
  /** Under `opencode run` the process ends with its one prompt or command. */
  readonly isOneShot = isMainThread && process.argv.includes("run");
  /** The first of the slash commands, under the name that was free. */
  command?: string;
  readonly #directory: string;
  readonly #closing = new AbortController();

  constructor(plugin: Plugin, { client, directory }: PluginInput, options: unknown) {
    this.plugin = plugin;
    this.options = options;
    this.client = client;
    this.#directory = directory;
    this.terminal = new Terminal(plugin.name);
    this.chat = new Chat(client, plugin.name, this.terminal);
    this.children = new Children(client, plugin);
  }

  host(sessionId: string, cancel = new AbortController()): Host {
    const signal = AbortSignal.any([cancel.signal, this.#closing.signal]);
    const host: Host = {
      cwd: this.#directory,
      signal,
      color: false,
      options: this.options,
      progress() {},
      note: (text) => this.note(text),
      session: { id: sessionId },
      command: this.command,
      runner: this.children.runner(sessionId),
    };
    if (this.isOneShot) return host;
    return {
      ...host,
      ui: this.terminal.ui({ signal, interrupt: () => cancel.abort() }),
      agent: this.chat.agent(sessionId),
      resident: {
        status: (line) => this.terminal.setFooter("status", line === undefined ? [] : [line]),
        post: (markdown) => this.chat.post(sessionId, printable(markdown)),
      },
    };
  }

  note(text: string): void {
    if (this.isOneShot) process.stderr.write(`${printable(text)}\n`);
    else this.chat.toast(printable(text));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.children.closeAll();
    this.terminal.close();
  }
}
