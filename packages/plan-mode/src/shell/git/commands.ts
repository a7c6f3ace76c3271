import { flagNames, type FlagSpec, type ParsedArgs } from "../policy/flags.ts";

export interface GitCommand extends FlagSpec {
  /** Whether it can print or search what files hold, given these flags. */
  showsContents?(parsed: ParsedArgs): boolean;
  /** Flags that it is always given, which stop it from starting a program or printing a secret. */
  forced?: string[];
  /** For a command that writes when it is given operands: whether these ones only select. */
  onlySelects?(parsed: ParsedArgs): boolean;
}

const DIFF = `-puswbzR -SG= -UMCB=? --stat=? --name-only --name-status --numstat --shortstat --patch
  --no-patch --summary --compact-summary --raw --check --dirstat=? --unified=? --word-diff=?
  --color=? --no-color --color-words=? --color-moved=? --ignore-all-space --ignore-space-change
  --ignore-space-at-eol --ignore-blank-lines --ignore-cr-at-eol --find-renames=? --find-copies=?
  --find-copies-harder --no-renames --diff-filter= --diff-algorithm= --patience --histogram
  --minimal --function-context -W --no-prefix --full-index --abbrev=? --exit-code --quiet
  --no-ext-diff --no-textconv --pickaxe-regex --pickaxe-all --ignore-submodules=? --relative=?
  --stat-width= --stat-name-width= --stat-count= --patch-with-stat --word-diff-regex=
  --inter-hunk-context=`;

const REVISIONS = `-# -iEFP --all --branches=? --tags=? --remotes=? --not --max-count= --skip=
  --since= --after= --until= --before= --author= --committer=? --grep= --all-match --invert-grep
  --regexp-ignore-case --extended-regexp --merges --no-merges --first-parent --reverse --topo-order
  --date-order --ancestry-path --full-history --simplify-by-decoration --left-right --left-only
  --right-only --cherry-pick --cherry-mark --cherry --boundary --no-walk=? --oneline --format=?
  --pretty=? --date= --relative-date --abbrev-commit --parents --graph --no-abbrev-commit --children
  --max-parents=? --min-parents=? --simplify-merges --author-date-order --perl-regexp
  --fixed-strings`;

const HISTORY = `${REVISIONS} ${DIFF} -nL= -mcgq --cc --follow --decorate=? --no-decorate --source
  --no-notes --walk-reflogs --use-mailmap --full-diff --no-show-signature --committer= --exclude=`;

const REF_FILTERS = `--contains=? --no-contains=? --merged=? --no-merged=? --points-at=? --sort=
  --format= --color=? --ignore-case`;

const UNSAFE_DIFF = `-aO --output --ext-diff --textconv --no-index --text --binary --show-signature
  --remerge-diff`;

/** To look for changes in a submodule, git would run the filters in that one's own settings. */
const SKIP_SUBMODULE_FILES = "--ignore-submodules=dirty";

const always = () => true;

const diffs = (flags: string): GitCommand => ({
  flags,
  unsafe: UNSAFE_DIFF,
  showsContents: always,
  forced: ["--no-ext-diff", "--no-textconv", SKIP_SUBMODULE_FILES],
});

const LISTS_COMMITS = flagNames(`${REVISIONS} -n --follow --decorate --no-decorate --diff-filter
  --name-only --name-status --stat --shortstat --numstat --summary`);

const LOG: GitCommand = {
  ...diffs(HISTORY),
  showsContents: ({ flags }) => flags.some(({ name }) => !LISTS_COMMITS.has(name)),
};

const listsRefs = ({ operands, has }: ParsedArgs) =>
  operands.length === 0 ||
  has("-l", "--list", "--contains", "--no-contains", "--merged", "--no-merged", "--points-at");

const noOperands = ({ operands }: ParsedArgs) => operands.length === 0;

/** Keyed by the words after `git`. A two-word entry is the reading form of a command that writes. */
export const GIT_COMMANDS: Record<string, GitCommand> = {
  status: {
    flags: `-sbz -u=? --short --branch --long --porcelain=? --untracked-files=? --ignored=?
      --show-stash --no-renames --ahead-behind --ignore-submodules=?`,
    forced: [SKIP_SUBMODULE_FILES],
  },
  log: LOG,
  show: diffs(HISTORY),
  whatchanged: diffs(HISTORY),
  diff: diffs(`${DIFF} --cached --staged --merge-base`),
  "diff-index": diffs(`${DIFF} --cached`),
  "diff-files": diffs(DIFF),
  "diff-tree": diffs(`${DIFF} -rtm --no-commit-id --root`),
  reflog: { ...LOG, onlySelects: noOperands },
  "reflog show": LOG,
  "stash list": LOG,
  "stash show": diffs(DIFF),
  blame: {
    flags: `-L= -bwselnfptc -MC=? --porcelain --line-porcelain --show-email --show-name --root
      --first-parent --abbrev=? --date= --since= --ignore-rev= --show-number`,
    unsafe: "-S --contents --output --ignore-revs-file",
    showsContents: always,
    forced: ["--no-textconv"],
  },
  grep: {
    flags: `-nilLvwcoEFGPhHIpWqz -ABCem= -# --cached --untracked --line-number --ignore-case --count
      --files-with-matches --files-without-match --name-only --word-regexp --invert-match --heading
      --break --extended-regexp --fixed-strings --perl-regexp --only-matching --show-function
      --function-context --full-name --all-match --and --or --not --color=? --no-color --max-depth=
      --max-count= --context= --after-context= --before-context= --column --null --quiet`,
    unsafe: "-Oaf --open-files-in-pager --no-index --textconv --text --no-exclude-standard",
    showsContents: always,
    forced: ["-I"],
  },
  "cat-file": { flags: "-ptse", unsafe: "--textconv --filters --batch", showsContents: always },
  "ls-files": {
    flags: `-cdmoistuvz -x= --cached --deleted --modified --others --ignored --stage --unmerged
      --exclude-standard --directory --full-name --error-unmatch --eol --exclude= --deduplicate`,
  },
  "ls-tree": {
    flags: "-rdtlz --name-only --name-status --long --full-name --full-tree --abbrev=?",
  },
  shortlog: { flags: `${REVISIONS} -sne --summary --numbered --email`, unsafe: "--output" },
  "rev-list": {
    flags: `${REVISIONS} -n= --count`,
    unsafe: "--output",
  },
  "rev-parse": {
    flags: `-q --verify --quiet --short=? --abbrev-ref=? --symbolic-full-name --show-toplevel
      --show-prefix --show-cdup --git-dir --git-common-dir --is-inside-work-tree
      --is-shallow-repository --is-bare-repository --absolute-git-dir`,
  },
  "merge-base": { flags: "-a --all --is-ancestor --fork-point --octopus" },
  describe: {
    flags: `--tags --all --always --long --contains --exact-match --first-parent --abbrev=? --match=
      --exclude=`,
    unsafe: "--dirty --broken",
  },
  "name-rev": { flags: "--name-only --tags" },
  cherry: { flags: "-v" },
  branch: {
    flags: `-arvl --list --all --remotes --verbose --show-current --no-color --no-abbrev ${REF_FILTERS}`,
    unsafe: `-dDmMcCfut --delete --move --copy --force --set-upstream-to --unset-upstream
      --edit-description`,
    onlySelects: listsRefs,
  },
  tag: {
    flags: `-l -n=? --list ${REF_FILTERS}`,
    unsafe: "-adfmsuvF --delete --annotate --force --verify",
    onlySelects: listsRefs,
  },
  "for-each-ref": { flags: `--count= ${REF_FILTERS}` },
  "show-ref": { flags: "-dq --heads --tags --head --verify --hash=? --abbrev=?" },
  "symbolic-ref": {
    flags: "-q --short --quiet",
    unsafe: "-dm --delete",
    onlySelects: ({ operands }) => operands.length === 1,
  },
  "check-ignore": { flags: "-vqn --verbose --quiet --non-matching --no-index" },
  "check-attr": { flags: "-a --all --cached" },
  "count-objects": { flags: "-vH --verbose --human-readable" },
  "worktree list": { flags: "-v --porcelain" },
  "submodule status": { flags: "--cached --recursive" },
  remote: { flags: "-v --verbose", unsafe: "", onlySelects: noOperands },
  "remote get-url": { flags: "--push --all" },
  version: { flags: "" },
};
