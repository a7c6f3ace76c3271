// Written by hand: types inferred from the schema would make every user install zod.

/** The plugin for Pugi and OpenCode, which call it with their plugin input and your options. */
export default function rewind(input: object, options?: RewindOptions): Promise<object>;

export interface RewindOptions {
  /** Files and folders that a restore never touches, as paths from the top of the project. */
  keep?: string[];
  /** How long a checkpoint is kept. Default: 30. */
  keepDays?: number;
  /** The size of one project's store above which the oldest checkpoints go. Default: 2048. */
  maxStoreMegabytes?: number;
}
