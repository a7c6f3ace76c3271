import { Writable } from "node:stream";
import { UserError } from "@pugi/toolkit/errors";
import type { RunContext, ShellJob } from "../policy/rule.ts";

const MAX_HELD_BYTES = 32 * 1024 * 1024;

export function nowhere(): Writable {
  return new Writable({ write: (_chunk, _encoding, done) => done() });
}

/** Keeps the first `limit` bytes that it is given, and calls `onFull` when there are more. */
export function collector(limit: number, onFull: () => void): { stream: Writable; text(): string } {
  const chunks: Buffer[] = [];
  let size = 0;
  const stream = new Writable({
    write(chunk: Buffer, _encoding, done) {
      if (size < limit) chunks.push(chunk.subarray(0, limit - size));
      size += chunk.length;
      if (size > limit) onFull();
      done();
    },
  });
  return { stream: stream.setMaxListeners(0), text: () => Buffer.concat(chunks).toString() };
}

export interface Captured {
  text: string;
  status: number;
}

/** Runs a job for its output. */
export async function capture(job: ShellJob, context: RunContext): Promise<Captured> {
  const full = new AbortController();
  const output = collector(MAX_HELD_BYTES, () => full.abort(tooMuch()));
  const signal = AbortSignal.any([context.signal, full.signal]);
  const status = await job({ ...context, stdout: output.stream, signal });
  signal.throwIfAborted();
  return { text: output.text(), status };
}

export async function readInput({ stdin, signal }: RunContext): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  if (!stdin || stdin.destroyed) return "";
  for await (const chunk of stdin as AsyncIterable<Buffer | string>) {
    signal.throwIfAborted();
    size += chunk.length;
    if (size > MAX_HELD_BYTES) throw tooMuch();
    chunks.push(Buffer.from(chunk));
  }
  return Buffer.concat(chunks).toString();
}

function tooMuch(): UserError {
  const megabytes = MAX_HELD_BYTES / 1024 / 1024;
  return new UserError(`A command passed on more than ${megabytes} MB.`, "Narrow it down.");
}
