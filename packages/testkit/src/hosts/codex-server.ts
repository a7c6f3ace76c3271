import { type JsonLines, openJsonLines } from "./json-lines.ts";
import type { Installed } from "./setup.ts";

interface Received {
  id?: number;
  method?: string;
  result?: unknown;
}

interface HookList {
  data: { hooks: { key: string; currentHash: string }[] }[];
}

/** A running `codex app-server`. */
export class CodexServer {
  readonly #lines: JsonLines<Received>;
  readonly #cwd: string;
  #requests = 0;

  private constructor(host: Pick<Installed, "program" | "env">, cwd: string) {
    this.#lines = openJsonLines(host, cwd, ["app-server"]);
    this.#cwd = cwd;
  }

  static async open(host: Pick<Installed, "program" | "env">, cwd: string): Promise<CodexServer> {
    const server = new CodexServer(host, cwd);
    await server.#call("initialize", { clientInfo: { name: "test", version: "1" } });
    return server;
  }

  /** What a user does with `/hooks`. */
  async trustHooks(): Promise<void> {
    const { data } = await this.#call<HookList>("hooks/list", { cwds: [this.#cwd] });
    const hooks = data.flatMap((folder) => folder.hooks);
    const trusted = hooks.map(
      ({ key, currentHash }) => [key, { trusted_hash: currentHash }] as const,
    );
    const value = Object.fromEntries(trusted);
    const edit = { keyPath: "hooks.state", mergeStrategy: "upsert", value };
    await this.#call("config/batchWrite", { edits: [edit] });
  }

  /** Resolves to its id. It stands for a user who approves each command. */
  async newThread(): Promise<string> {
    const settings = { cwd: this.#cwd, sandbox: "danger-full-access" };
    return (await this.#call<{ thread: { id: string } }>("thread/start", settings)).thread.id;
  }

  /** Resolves when the turn has ended. */
  async prompt(threadId: string, text: string): Promise<void> {
    const params = { threadId, input: [{ type: "text", text }] };
    const request = { id: ++this.#requests, method: "turn/start", params };
    await this.#lines.ask(request, ({ method }) => method === "turn/completed");
  }

  close(): Promise<void> {
    return this.#lines.close();
  }

  async #call<Result>(method: string, params: object): Promise<Result> {
    const id = ++this.#requests;
    const reply = await this.#lines.ask({ id, method, params }, (received) => received.id === id);
    if (!reply.result) throw new Error(`Codex refused ${method}: ${JSON.stringify(reply)}`);
    return reply.result as Result;
  }
}
