import { type JsonLines, openJsonLines } from "./json-lines.ts";
import type { Installed } from "./setup.ts";

interface Received {
  id?: number;
  method?: string;
  result?: unknown;
  params?: { command?: string; item?: { type: string; aggregatedOutput?: string } };
}

export interface Turn {
  /** The commands that asked for approval, and what each command printed. */
  approved: string[];
  outputs: string[];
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

  /** Resolves to its id. It has Codex's default permissions: a sandbox, which approval lifts. */
  async newThread(): Promise<string> {
    const settings = { cwd: this.#cwd, sandbox: "workspace-write", approvalPolicy: "on-request" };
    return (await this.#call<{ thread: { id: string } }>("thread/start", settings)).thread.id;
  }

  /** Resolves when the turn has ended. The user approves each command that asks. */
  async prompt(threadId: string, text: string): Promise<Turn> {
    const turn: Turn = { approved: [], outputs: [] };
    const input = [{ type: "text", text }];
    const request = { id: ++this.#requests, method: "turn/start", params: { threadId, input } };
    await this.#lines.ask(request, ({ id, method, params }) => {
      if (method === "item/commandExecution/requestApproval") {
        turn.approved.push(params?.command ?? "");
        this.#lines.send({ id, result: { decision: "accept" } });
      } else if (method === "item/completed" && params?.item?.type === "commandExecution") {
        turn.outputs.push(params.item.aggregatedOutput ?? "");
      }
      return method === "turn/completed";
    });
    return turn;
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
