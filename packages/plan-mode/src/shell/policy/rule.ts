import type { Readable, Writable } from "node:stream";
import { type Boundary, openBoundary } from "@pugi/toolkit/reading/boundary";
import { unknown, unknownName } from "../syntax/unknown.ts";
import type { Grant } from "./grants.ts";
import type { Sandbox } from "./sandbox.ts";

/**
 * Judges one program's arguments. It throws a `Refusal`, or returns the one way to run them, so
 * nothing runs that was not judged. `judge` serves programs that start others, such as xargs.
 */
export type Rule = (args: string[], shell: Shell, judge: Judge) => ShellJob;

export type Judge = (argv: string[], shell: Shell) => ShellJob;

/** Resolves to the exit status. */
export type ShellJob = (context: RunContext) => Promise<number>;

export interface Policy {
  /** A real path. */
  root: string;
  boundary: Boundary;
  grants: Grant[];
}

/** What a rule knows of the shell when it judges a command. */
export interface Shell extends Policy {
  /** Shared by the commands of one shell, and copied for a subshell. */
  scope: ShellScope;
  /** The private folder that holds the files of `<(command)`. */
  scratch?: string;
  /** The command's input can be taken for names of files or commits, not flags. */
  readsNames?: boolean;
}

export interface ShellScope {
  cwd: string;
  variables: Map<string, string>;
  /** What `set` has turned on, such as `errexit`. */
  options: Set<string>;
}

export interface RunContext extends Shell {
  scratch: string;
  stdin?: Readable;
  stdout: Writable;
  stderr: Writable;
  signal: AbortSignal;
  environment: Record<string, string>;
  sandbox?: Sandbox;
  /** The program runs with arguments of ours, and ends at once by itself. */
  isOwnQuery?: boolean;
  /** The status decides a condition, so `set -e` lets the command fail. */
  isTested?: boolean;
}

export async function openPolicy(
  root: string,
  grants: Grant[],
  signal: AbortSignal,
): Promise<Policy> {
  const boundary = await openBoundary(root, signal, { dependencies: true });
  return { root: boundary.root, boundary, grants };
}

/** What stands for a word of the command's input until it runs. */
export function fromInput(source: string, { readsNames }: Shell): string {
  return readsNames ? unknownName(source) : unknown(source);
}

export function newScope(cwd: string): ShellScope {
  return { cwd, variables: new Map([["?", "0"]]), options: new Set() };
}

export function inSubshell<Outer extends Shell>(outer: Outer): Outer {
  return inFolder(outer.scope.cwd, outer);
}

export function inFolder<Outer extends Shell>(cwd: string, outer: Outer): Outer {
  const { variables, options } = outer.scope;
  return { ...outer, scope: { cwd, variables: new Map(variables), options: new Set(options) } };
}
