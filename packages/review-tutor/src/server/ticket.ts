import { randomBytes } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { isOwnConnection } from "./peer.ts";

/** A confined browser can take most of a minute over its first start. */
const LIFE_MS = 2 * 60_000;

/**
 * What a browser is opened on in place of the token, since every user can read its command line.
 * It is good once, for a short while, and where that can be told, only for this user.
 */
export class Ticket {
  readonly path = `/open/${randomBytes(16).toString("base64url")}`;
  #goodUntil = Date.now() + LIFE_MS;

  async redeem({ url, socket }: IncomingMessage): Promise<boolean> {
    if (url !== this.path || !(await isOwnConnection(socket))) return false;
    const isGood = Date.now() < this.#goodUntil;
    this.#goodUntil = 0;
    return isGood;
  }
}
