import { createRepository } from "@pugi/testkit/repository";
import { afterEach, expect, test, vi } from "vitest";
import { ownerOf } from "../../src/server/peer.ts";
import { startServer } from "../support.ts";

const { root } = createRepository({ a: "1\n" });

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

async function destinationOf(url) {
  const response = await fetch(url, { redirect: "manual" });
  return new URL(response.headers.get("location"), url).href;
}

test("a ticket leads to the token once, and a wrong one does not spend it", async () => {
  const { server, origin } = await startServer(root);
  expect(await destinationOf(`${origin}/open/wrong`)).toBe(`${origin}/`);
  const both = await Promise.all([server.ticketUrl, server.ticketUrl].map(destinationOf));
  expect(both.sort()).toEqual([`${origin}/`, server.url]);
});

test("a ticket is worth nothing after two minutes", async () => {
  const { server, origin } = await startServer(root);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 120_000 });
  expect(await destinationOf(server.ticketUrl)).toBe(`${origin}/`);
});

test("another user can neither use a ticket nor spend it", { tags: "linux" }, async () => {
  const { server, origin } = await startServer(root);
  const client = process.geteuid();
  vi.stubEnv("WSL_DISTRO_NAME", "");
  vi.spyOn(process, "geteuid").mockReturnValueOnce(client + 1);
  expect(await destinationOf(server.ticketUrl)).toBe(`${origin}/`);
  expect(await destinationOf(server.ticketUrl)).toBe(server.url);
});

test("the owner of a connection is that of its far end", () => {
  const table = `  sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid
   0: 0100007F:0FA0 0100007F:A2C1 01 00000000:00000000 00:00000000 00000000  1000
   1: 0100007F:A2C1 0100007F:0FA0 01 00000000:00000000 00:00000000 00000000  1001
`;
  const socket = { remoteAddress: "127.0.0.1", remotePort: 0xa2c1, localPort: 4000 };
  expect(ownerOf(socket, table)).toBe(1001);
  expect(ownerOf({ ...socket, remotePort: 1 }, table)).toBeUndefined();
  expect(ownerOf({ ...socket, remoteAddress: "127.0.0.2" }, table)).toBeUndefined();
});
