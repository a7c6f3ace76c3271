import { hash } from "node:crypto";

export interface Secret {
  /** Never more than one line: a longer secret is reported once for each of its lines. */
  value: string;
  kind: string;
  /** Its shape says that it is a secret. Any other value only looks like one. */
  isKnown: boolean;
  /** Set for a value that could also be a word of the code, which is hidden only after this text. */
  prefix?: string;
}

export const REDACTED = "[REDACTED]";
export const PRIVATE_KEY = "privatekey";

/** Tells one secret from another without revealing it. */
export function fingerprintOf(value: string): string {
  return hash("sha256", value).slice(0, 16);
}
