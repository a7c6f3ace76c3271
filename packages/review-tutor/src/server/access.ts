import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { sha256 } from "../store/digest.ts";

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  // The syntax highlighter is WebAssembly.
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
];

export const SAFETY_HEADERS = {
  "cache-control": "no-store",
  "content-security-policy": CONTENT_SECURITY_POLICY.join("; "),
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "x-dns-prefetch-control": "off",
};

export class HttpError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Another site can send requests here, and can point its own name at this address. */
export function checkOrigin({ headers, socket }: IncomingMessage): void {
  const host = `127.0.0.1:${socket.localPort}`;
  if (headers.host !== host || (headers.origin ?? `http://${host}`) !== `http://${host}`) {
    throw new HttpError(403, `This server answers only its own page, at http://${host}.`);
  }
}

export function checkToken({ headers }: IncomingMessage, token: string): void {
  const given = Buffer.from(sha256(headers.authorization ?? ""));
  if (!timingSafeEqual(given, Buffer.from(sha256(`Bearer ${token}`)))) {
    throw new HttpError(
      401,
      "This page lacks the right token. Open the URL that the tutor printed.",
    );
  }
}

export async function readJsonBody(request: IncomingMessage, maxBytes: number): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  // The connection has to outlive a refusal, or the page would never get to read it.
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > maxBytes) {
      throw new HttpError(
        413,
        `That is more than ${maxBytes / 1024 / 1024} MB. Send less at once.`,
      );
    }
    chunks.push(chunk);
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    throw new HttpError(400, "The request is not JSON.");
  }
}
