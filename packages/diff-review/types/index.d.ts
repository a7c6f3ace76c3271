// Written by hand: types inferred from the schema would make every user install zod.

/** The plugin for Pugi and OpenCode, which call it with their plugin input and your options. */
export default function diffReview(input: object, options?: DiffReviewOptions): Promise<object>;

export interface DiffReviewOptions {
  /** Default: `auto`, which is split where the diff has 160 columns. */
  layout?: "auto" | "unified" | "split";
  /** Whether long lines wrap. Default: true. */
  wrap?: boolean;
  /** Globs of further files to fold. */
  fold?: string[];
}
