import { readFile } from "node:fs/promises";
import type { Socket } from "node:net";
import { endianness } from "node:os";

type Ends = Pick<Socket, "remoteAddress" | "remotePort" | "localPort">;

const LOOPBACK = endianness() === "LE" ? "0100007F" : "7F000001";
const COLUMN = { from: 1, to: 2, user: 7 };

/**
 * Whether this user's own process made a connection. Only Linux tells, so elsewhere it is taken to
 * be so, as it is under WSL, where the browser is a Windows program.
 */
export async function isOwnConnection(socket: Ends): Promise<boolean> {
  if (process.platform !== "linux" || process.env.WSL_DISTRO_NAME) return true;
  const table = await readFile("/proc/net/tcp", "latin1").catch(() => "");
  return ownerOf(socket, table) === process.geteuid?.();
}

/** The user who holds the far end of a loopback connection, by the kernel's table of sockets. */
export function ownerOf(socket: Ends, table: string): number | undefined {
  if (socket.remoteAddress !== "127.0.0.1") return undefined;
  const [from, to] = [socket.remotePort, socket.localPort].map(asListed);
  const row = table
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .find((columns) => columns[COLUMN.from] === from && columns[COLUMN.to] === to);
  return row && Number(row[COLUMN.user]);
}

function asListed(port = 0): string {
  return `${LOOPBACK}:${port.toString(16).toUpperCase().padStart(4, "0")}`;
}
