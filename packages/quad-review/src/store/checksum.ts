// One changed byte can leave a cache valid JSON, and turn a P0 into a P3 or hide a past fix.

import { hash } from "node:crypto";

/** A line of JSON, and its checksum on the next. */
export function toCheckedJson(value: unknown): string {
  const json = JSON.stringify(value);
  return `${json}\n${hash("sha1", json)}`;
}

/** Throws for damage. What an earlier release wrote has no checksum, and is taken as it is. */
export function parseCheckedJson(bytes: Buffer): unknown {
  const lineEnd = bytes.indexOf("\n");
  const json = lineEnd === -1 ? bytes : bytes.subarray(0, lineEnd);
  const checksum = bytes.toString("utf8", json.length).trim();
  if (checksum !== "" && checksum !== hash("sha1", json)) throw new Error("wrong checksum");
  return JSON.parse(json.toString());
}
