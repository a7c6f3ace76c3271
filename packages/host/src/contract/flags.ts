/** One table serves the slash command, the CLI, `--help` and completions. Keys omit the dashes. */
export type Flags = Record<string, Flag>;

export interface Flag {
  description: string;
  /** The placeholder that `--help` shows, such as `REF`. A flag without one is a switch. */
  value?: string;
  /** The only values allowed. */
  choices?: readonly string[];
  /** May be given several times. */
  multiple?: boolean;
  short?: string;
}

export type FlagValues<Table extends Flags> = { [Name in keyof Table]?: FlagValue<Table[Name]> };

type FlagValue<Entry extends Flag> = Flag extends Entry
  ? string | string[] | boolean
  : Entry extends { multiple: true }
    ? string[]
    : Entry extends { choices: readonly (infer Choice)[] }
      ? Choice
      : Entry extends { value: string }
        ? string
        : boolean;
