import type { Manual, Parsed } from "../flags.ts";

export interface GitCommand extends Manual {
  /** It can print what files hold. These flags stop it from starting a program to do so. */
  contentGuard?: string[];
  /** For a command that writes when it is given operands: whether these ones only select. */
  onlySelects?(parsed: Parsed): boolean;
}

const DIFF = `-puswbzR -SG= -UMCB=? --stat=? --name-only --name-status --numstat --shortstat --patch
  --no-patch --summary --compact-summary --raw --check --dirstat=? --unified=? --word-diff=?
  --color=? --no-color --color-words=? --color-moved=? --ignore-all-space --ignore-space-change
  --ignore-space-at-eol --ignore-blank-lines --ignore-cr-at-eol --find-renames=? --find-copies=?
  --find-copies-harder --no-renames --diff-filter= --diff-algorithm= --patience --histogram
  --minimal --function-context -W --no-prefix --full-index --abbrev=? --exit-code --quiet
  --no-ext-diff --no-textconv --pickaxe-regex --pickaxe-all --ignore-submodules=?`;

const REVISIONS = `-# -iEFP --all --branches=? --tags=? --remotes=? --not --max-count= --skip=
  --since= --after= --until= --before= --author= --committer=? --grep= --all-match --invert-grep
  --regexp-ignore-case --extended-regexp --merges --no-merges --first-parent --reverse --topo-order
  --date-order --ancestry-path --full-history --simplify-by-decoration --left-right --left-only
  --right-only --cherry-pick --cherry-mark --cherry --boundary --no-walk=? --oneline --format=?
  --pretty=? --date= --relative-date --abbrev-commit --parents --graph`;

const HISTORY = `${REVISIONS} ${DIFF} -nL= -mcg --cc --follow --decorate=? --no-decorate --source
  --no-notes --walk-reflogs --use-mailmap`;

const REF_FILTERS = `--contains=? --no-contains=? --merged=? --no-merged=? --points-at=? --sort=
  --format= --color=? --ignore-case`;

const UNSAFE_DIFF = `-aO --output --ext-diff --textconv --no-index --text --binary --show-signature
  --remerge-diff`;

const diffs = (flags: string): GitCommand => ({
  flags,
  unsafe: UNSAFE_DIFF,
  contentGuard: ["--no-ext-diff", "--no-textconv"],
});

const listsRefs = ({ operands, has }: Parsed) =>
  operands.length === 0 ||
  has("-l", "--list", "--contains", "--no-contains", "--merged", "--no-merged", "--points-at");

const noOperands = ({ operands }: Parsed) => operands.length === 0;

/** Keyed by the words after `git`. A two-word entry is the reading form of a command that writes. */
export const GIT_COMMANDS: Record<string, GitCommand> = {
  status: {
    flags: `-sbz -u=? --short --branch --long --porcelain=? --untracked-files=? --ignored=?
      --show-stash --no-renames --ahead-behind`,
  },
  log: diffs(HISTORY),
  show: diffs(HISTORY),
  diff: diffs(`${DIFF} --cached --staged --merge-base`),
  "diff-tree": diffs(`${DIFF} -rtm --no-commit-id --root`),
  reflog: { ...diffs(HISTORY), onlySelects: noOperands },
  "reflog show": diffs(HISTORY),
  "stash list": diffs(HISTORY),
  "stash show": diffs(DIFF),
  blame: {
    flags: `-L= -wselnfptc -MC=? --porcelain --line-porcelain --show-email --show-name --root
      --first-parent --abbrev=? --date= --since= --ignore-rev=`,
    unsafe: "-S --contents --output --ignore-revs-file",
    contentGuard: ["--no-textconv"],
  },
  grep: {
    flags: `-nilLvwcoEFGPhHIpWqz -ABCe= -# --cached --untracked --line-number --ignore-case --count
      --files-with-matches --files-without-match --name-only --word-regexp --invert-match --heading
      --break --extended-regexp --fixed-strings --perl-regexp --only-matching --show-function
      --function-context --full-name --all-match --and --or --not --color=? --no-color --max-depth=`,
    unsafe: "-Oaf --open-files-in-pager --no-index --textconv --text --no-exclude-standard",
    contentGuard: ["-I"],
  },
  "cat-file": { flags: "-ptse", unsafe: "--textconv --filters --batch", contentGuard: [] },
  "ls-files": {
    flags: `-cdmoistuvz -x= --cached --deleted --modified --others --ignored --stage --unmerged
      --exclude-standard --directory --full-name --error-unmatch --eol --exclude=`,
  },
  "ls-tree": {
    flags: "-rdtlz --name-only --name-status --long --full-name --full-tree --abbrev=?",
  },
  shortlog: { flags: `${REVISIONS} -sne --summary --numbered --email`, unsafe: "--output" },
  "rev-list": {
    flags: `${REVISIONS} -n= --count --max-parents=? --min-parents=?`,
    unsafe: "--output",
  },
  "rev-parse": {
    flags: `-q --verify --quiet --short=? --abbrev-ref=? --symbolic-full-name --show-toplevel
      --show-prefix --show-cdup --git-dir --git-common-dir --is-inside-work-tree
      --is-shallow-repository`,
  },
  "merge-base": { flags: "-a --all --is-ancestor --fork-point --octopus" },
  describe: {
    flags: "--tags --all --always --long --contains --exact-match --abbrev=? --match= --exclude=",
    unsafe: "--dirty --broken",
  },
  "name-rev": { flags: "--name-only --tags" },
  cherry: { flags: "-v" },
  branch: {
    flags: `-arvl --list --all --remotes --verbose --show-current --no-color ${REF_FILTERS}`,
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
  "count-objects": { flags: "-vH" },
  "worktree list": { flags: "-v --porcelain" },
  "submodule status": { flags: "--cached --recursive" },
  remote: { flags: "-v --verbose", unsafe: "", onlySelects: noOperands },
  "remote get-url": { flags: "--push --all" },
  version: { flags: "" },
};
