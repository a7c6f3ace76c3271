import type { Edit, Tokens } from "../text/edits.ts";
import type { SharedFile } from "./overlap.ts";

const NAME = /^[A-Za-z_$]/;

/**
 * Each edit of the commit is put back in its place, but for one name in a line. A renamed word
 * spoils three trigrams, which in a small fix is most of them, so this compares token by token.
 */
export function isRewordedReversal(files: SharedFile[]): boolean {
  let restoresCode = false;
  for (const { ours, theirs } of files) {
    for (const past of theirs.edits) {
      if (past.tokens.removed.length + past.tokens.added.length === 0) continue;
      const mirror = ours.edits.find((own) => mirrors(own, past));
      if (!mirror) return false;
      restoresCode ||= isNearerToOld(mirror.tokens, past.tokens);
    }
  }
  return restoresCode;
}

function mirrors(own: Edit, past: Edit): boolean {
  return (
    namesChanged(own.tokens.removed, past.tokens.added) === 0 &&
    namesChanged(own.tokens.added, past.tokens.removed) <= past.block.removed.length
  );
}

/** A third value for the very word that the fix changed is as far from the bug as the fix was. */
function isNearerToOld(own: Tokens, past: Tokens): boolean {
  const isReplacement = past.removed.length > 0 && past.added.length > 0;
  return (
    isReplacement && namesChanged(own.added, past.removed) < namesChanged(own.added, past.added)
  );
}

/** `Infinity` when the two differ in more than names. */
function namesChanged(one: string[], other: string[]): number {
  if (one.length !== other.length) return Infinity;
  const changed = one.flatMap((token, index) =>
    token === other[index] ? [] : [[token, other[index] ?? ""]],
  );
  return changed.flat().every((token) => NAME.test(token)) ? changed.length : Infinity;
}
