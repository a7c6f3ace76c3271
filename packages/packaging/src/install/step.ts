export type Action = "install" | "remove";

/** One change to one host. */
export interface Step {
  /** What it will change, for the user to read first. */
  description: string;
  run(): Promise<unknown>;
}

export interface Checkout {
  root: string;
  plugins: string[];
}
