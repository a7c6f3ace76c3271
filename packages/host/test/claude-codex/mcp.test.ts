import { once } from "node:events";
import { join } from "node:path";
import { execaNode } from "execa";
import { expect, test } from "vitest";

const BIN = join(import.meta.dirname, "..", "cli", "fixtures", "bin.ts");

test("the server reads a line separator as text, and ends on a signal while stdin is open", async () => {
  const server = execaNode(BIN, ["--from-host", "mcp"], { ipc: false });
  server.stdin.write(`${JSON.stringify({ id: "a\u2028b", method: "ping" })}\n`);
  const [reply] = await once(server.stdout, "data");
  expect(JSON.parse(reply)).toEqual({ jsonrpc: "2.0", id: "a\u2028b", result: {} });
  server.kill();
  expect(await server).toMatchObject({ exitCode: 0, stderr: "" });
});
