import { findAddressPasswords } from "./addresses.ts";
import { findAssignedSecrets } from "./assignments.ts";
import { findEncoded, findKeyMiddles, findPrivateKeys } from "./keys.ts";
import type { Secret } from "./secret.ts";
import { findTokens } from "./tokens.ts";

/** A value of a known shape is not also reported as one that only looks like a secret. */
export async function findSecrets(content: string): Promise<Secret[]> {
  const found = [...(await findPlain(content)), ...(await findEncoded(content, findPlain))];
  const known = new Set(found.filter(({ isKnown }) => isKnown).map(({ value }) => value));
  return found.filter(({ value, isKnown }) => isKnown || !known.has(value));
}

async function findPlain(content: string): Promise<Secret[]> {
  return [
    ...(await findTokens(content)),
    ...findPrivateKeys(content),
    ...findKeyMiddles(content),
    ...findAddressPasswords(content),
    ...findAssignedSecrets(content),
  ];
}
