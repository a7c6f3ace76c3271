import type { Readable, Writable } from "node:stream";
import type { Boundary } from "@pugi/host/reading/boundary";
import type { Grant } from "./grants.ts";

/**
 * Judges one program's arguments. It throws a `Refusal`, or returns the one way to run them, so
 * nothing runs that was not judged. `judge` serves programs that start others, such as xargs.
 */
export type Rule = (args: string[], place: Place, judge: Judge) => Job;

export type Judge = (argv: string[], place: Place) => Job;

/** Resolves to the exit status. */
export type Job = (context: Context) => Promise<number>;

export interface Policy {
  boundary: Boundary;
  grants: Grant[];
}

export interface Place extends Policy {
  /** Shared by the commands of one shell, and copied for a subshell. */
  scope: Scope;
  /** The private folder that holds the files of `<(command)`. */
  scratch?: string;
}

export interface Scope {
  cwd: string;
  variables: Map<string, string>;
}

export interface Context extends Place {
  scratch: string;
  stdin?: Readable;
  stdout: Writable;
  stderr: Writable;
  signal: AbortSignal;
  environment: Record<string, string>;
  /** Starts a program directly, with no shell between. */
  launch(argv: string[], context: Context): Promise<number>;
}

export function runs(...argv: string[][]): Job {
  return (context) => context.launch(argv.flat(), context);
}

export function inSubshell<Outer extends Place>(outer: Outer): Outer {
  return { ...outer, scope: { cwd: outer.scope.cwd, variables: new Map(outer.scope.variables) } };
}
