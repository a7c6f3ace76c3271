import { once } from "node:events";
import { join } from "node:path";
import { execaNode } from "execa";
import { expect, test } from "vitest";

const BIN = join(import.meta.dirname, "..", "cli", "fixtures", "bin.ts");

async function startServer() {
  const server = execaNode(BIN, ["--from-host", "mcp"], { ipc: false });
  server.stdin.write(`${JSON.stringify({ id: "a\u2028b", method: "ping" })}\n`);
  const [reply] = await once(server.stdout, "data");
  expect(JSON.parse(reply)).toEqual({ jsonrpc: "2.0", id: "a\u2028b", result: {} });
  return { server };
}

test("the server reads a line separator as text, and ends with its input", async () => {
  const { server } = await startServer();
  server.stdin.end();
  expect(await server).toMatchObject({ exitCode: 0, stderr: "" });
});

test("the server ends on a signal while stdin is open", { tags: "unix" }, async () => {
  const { server } = await startServer();
  server.kill();
  expect(await server).toMatchObject({ exitCode: 0, stderr: "" });
});
