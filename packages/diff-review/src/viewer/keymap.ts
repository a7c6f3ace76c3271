/** A sequence has a space between its keys. The help screen and the README are made from this. */
export const KEYMAP = {
  Move: [
    { does: "Line down, up", keys: { down: ["j", "down"], up: ["k", "up"] } },
    { does: "Half a page down, up", keys: { halfDown: ["ctrl+d"], halfUp: ["ctrl+u"] } },
    {
      does: "Page down, up",
      keys: { pageDown: ["ctrl+f", "pageDown", " "], pageUp: ["ctrl+b", "pageUp"] },
    },
    {
      does: "Top, bottom; with a count, that line",
      keys: { top: ["g g", "home"], bottom: ["G", "end"] },
    },
    { does: "Next, previous hunk", keys: { nextHunk: ["] c"], previousHunk: ["[ c"] } },
    { does: "Next, previous file", keys: { nextFile: ["] f"], previousFile: ["[ f"] } },
    { does: "Next, previous thread", keys: { nextThread: ["] t"], previousThread: ["[ t"] } },
    {
      does: "Search; next, previous match",
      keys: { search: ["/"], nextMatch: ["n"], previousMatch: ["N"] },
    },
    { does: "Old side, new side", keys: { oldSide: ["h"], newSide: ["l"] } },
    { does: "Scroll sideways", keys: { scrollLeft: ["left"], scrollRight: ["right"] } },
    { does: "Into and out of the file list", keys: { fileList: ["tab"] } },
  ],
  Comment: [
    { does: "Select lines", keys: { select: ["v", "V"] } },
    { does: "Comment, or continue a thread", keys: { comment: ["c"] } },
    { does: "Comment on the whole review", keys: { commentOnReview: ["C"] } },
    { does: "Suggest an edit", keys: { suggest: ["s"] } },
    { does: "Edit a draft; delete it", keys: { editDraft: ["i"], deleteDraft: ["d d"] } },
    { does: "Ask the agent to fix a finding", keys: { askToFix: ["a"] } },
    { does: "Resolve, dismiss a finding, or reopen", keys: { resolve: ["x"] } },
    {
      does: "List all threads; show the closed ones",
      keys: { listThreads: ["T"], showResolved: ["X"] },
    },
    { does: "Reject a hunk, a selection or a file", keys: { reject: ["R"] } },
    { does: "Undo a rejection, dismissal or deletion", keys: { undo: ["u"] } },
  ],
  View: [
    { does: "Show more context, or unfold", keys: { open: ["enter"] } },
    { does: "Fold a file; show all its lines", keys: { fold: ["z a"], revealAll: ["z R"] } },
    { does: "Split or unified", keys: { layout: ["t"] } },
    { does: "Wrap lines; ignore white space", keys: { wrap: ["w"], whiteSpace: ["W"] } },
    { does: "Mark or unmark a file; mark all files", keys: { mark: ["m"], markAll: ["M"] } },
    { does: "Open in $EDITOR", keys: { editFile: ["e"] } },
    { does: "Refresh; choose a scope", keys: { refresh: ["r"], scope: ["S"] } },
    { does: "Command: w, wq, q, q!, a scope, a line", keys: { command: [":"] } },
    { does: "Help", keys: { help: ["?"] } },
  ],
  Finish: [
    { does: "Send all drafts", keys: {}, commands: [":w"] },
    {
      does: "Send, mark what you saw and close",
      keys: { sendAndClose: ["Z Z"] },
      commands: [":wq"],
    },
    { does: "Mark what you saw as reviewed and close", keys: { close: ["q"], escape: ["escape"] } },
    { does: "Close without marking", keys: { abandon: ["Q", "Z Q"] }, commands: [":q!"] },
  ],
} as const;

type Binding = (typeof KEYMAP)[keyof typeof KEYMAP][number];
type NamesOf<FileEntry> = FileEntry extends { keys: infer Keys } ? keyof Keys : never;
export type ActionName = NamesOf<Binding>;

const MAX_COUNT_DIGITS = 7;
const SHOWN_NAMES: Record<string, string> = {
  enter: "Enter",
  escape: "Esc",
  tab: "Tab",
  left: "←",
  right: "→",
};

const ACTIONS = new Map(
  Object.values(KEYMAP)
    .flat()
    .flatMap(entriesOf)
    .flatMap(([action, sequences]) => sequences.map((sequence) => [sequence, action] as const)),
);

/** The first key of each action, as a manual writes it. */
export function shownKeys(binding: Binding): string[] {
  const keys = entriesOf(binding).map(([, [first = ""]]) => {
    return SHOWN_NAMES[first] ?? first.replace("ctrl+", "^").replace(" ", "");
  });
  return [...("commands" in binding ? binding.commands : []), ...keys];
}

function entriesOf({ keys }: Binding): [ActionName, readonly string[]][] {
  return Object.entries(keys) as [ActionName, readonly string[]][];
}

/** Turns keys into actions as vim does: a count first, then one key or two. */
export class KeyReader {
  #digits = "";
  #prefix = "";

  /** What has been typed of an action so far. */
  get pending(): string {
    return this.#digits + this.#prefix.trim();
  }

  read(key: string): { action: ActionName; count?: number } | undefined {
    if (this.#prefix === "" && /^[1-9]\d*$/.test(this.#digits + key)) {
      this.#digits = (this.#digits + key).slice(0, MAX_COUNT_DIGITS);
      return undefined;
    }
    const sequence = this.#prefix + key;
    if ([...ACTIONS.keys()].some((known) => known.startsWith(`${sequence} `))) {
      this.#prefix = `${sequence} `;
      return undefined;
    }
    const isCancelled = key === "escape" && this.pending !== "";
    const action = isCancelled ? undefined : ACTIONS.get(sequence);
    const count = this.#digits === "" ? undefined : Number(this.#digits);
    this.#digits = this.#prefix = "";
    return action && { action, count };
  }
}
