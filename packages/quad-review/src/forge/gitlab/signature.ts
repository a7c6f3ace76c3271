// GitLab's REST API does not tell who edited a note, and a maintainer can edit ours. So we sign them.

import { createHmac } from "node:crypto";

const SIGNED = /^([^]*)\n\n<!-- signature (\w+) -->$/;

export interface Signer {
  sign(body: string): string;
  isSigned(note: string): boolean;
}

/** A signature holds only on the merge request at this address. */
export function signerFor(token: string, address: string): Signer {
  const digest = (text: string) =>
    createHmac("sha256", token).update(`${address}\n${text}`).digest("hex");
  return {
    sign(body) {
      // As GitLab will store it.
      const text = Buffer.from(body).toString().replaceAll("\r", "").trim();
      return `${text}\n\n<!-- signature ${digest(text)} -->`;
    },
    isSigned(note) {
      const [, text = "", signature] = SIGNED.exec(note) ?? [];
      return signature === digest(text);
    },
  };
}
