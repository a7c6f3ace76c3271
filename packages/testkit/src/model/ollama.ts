import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { execa } from "execa";
import { cleanEnvironment } from "../environment.ts";
import { scratchFolder } from "../scratch.ts";
import { systemProgram } from "../system-programs.ts";
import { writeTinyModel } from "./tiny-model.ts";

export interface Ollama {
  /** With `/v1`. */
  url: string;
  /** Installs a model that answers everything with `reply`. See `writeTinyModel`. */
  addModel(name: string, reply: string, words?: string[]): Promise<void>;
  /** What the server has logged, such as "truncating input prompt". */
  log(): string;
  close(): Promise<void>;
}

/** The real Ollama on loopback, with no models and an empty home. */
export async function startOllama(variables: Record<string, string> = {}): Promise<Ollama> {
  const address = `127.0.0.1:${await freePort()}`;
  const env = cleanEnvironment({ OLLAMA_HOST: address, OLLAMA_NO_CLOUD: "1", ...variables });
  const ollama = execa({ env, extendEnv: false });
  const program = systemProgram("ollama");

  let log = "";
  const server = ollama(program, ["serve"], { reject: false, buffer: false, stdout: "ignore" });
  server.stderr.on("data", (chunk: Buffer) => (log += chunk.toString()));
  while (!log.includes("Listening on")) {
    const hasEnded = await Promise.race([once(server.stderr, "data").then(() => false), server]);
    if (hasEnded) throw new Error(`Ollama did not start:\n${log}`);
  }

  return {
    url: `http://${address}/v1`,
    async addModel(name, reply, words) {
      const cwd = scratchFolder("model");
      writeTinyModel(join(cwd, "model.gguf"), reply, words);
      const recipe = 'FROM ./model.gguf\nTEMPLATE "{{ .System }} {{ .Prompt }}"\n';
      writeFileSync(join(cwd, "Modelfile"), recipe);
      await ollama(program, ["create", name], { cwd });
    },
    log: () => log,
    async close() {
      server.kill();
      await server;
    },
  };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
