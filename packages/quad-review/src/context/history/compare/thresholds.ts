// Each of these trades missed reversals against alarms on ordinary commits. After changing one, run
// bench/history-evaluation.ts and compare with docs/history.md. Sizes count token trigrams.

/** A reversal, and nothing more. */
export const EXACT = { coverage: 0.95, purity: 0.9 };
/** Most of a reversal, with some rewording. `restored` is the share of it that is old code back. */
export const NEAR = { coverage: 0.8, purity: 0.6, size: 8, restored: 0.2 };
/** The same where less old code is back, as in most rewrites. */
export const NEAR_DELETION = { coverage: 0.95, purity: 0.8 };
/** A good part of a fix, by coverage times purity, with at most this much new code for its size. */
export const UNREPLACED = { purity: 0.55, agreement: 0.34, size: 5, newCode: 0.15 };
/** For a commit that is no fix: all but a little of it, with this much old code back. */
export const ALMOST_EXACT = { coverage: 0.9, restored: 8 };
/** The size from which one whole edit of a fix is worth a hint: as old code back, or as new gone. */
export const WHOLE_EDIT = { restored: 12, deleted: 20 };
/** How much of the lines that a fix removed has to be back, and how many words they must hold. */
export const OLD_LINES = { share: 0.9, words: 3 };
/** How much old code may be back in a rework. Plain names such as `value` recur by chance. */
export const REWORKED = { restored: 4, restoredWithPlainNames: 1 };
/** Below this coverage, a commit is not undone in any view. */
export const MIN_COVERAGE = 1 / 3;
/** A smaller overlap comes about by chance. */
export const MIN_SIZE = 3;
/** The same where no old code comes back. */
export const MIN_DELETED = 5;
/** With this much old code back, a fix is undone in one file whatever became of its others. */
export const TELLING_SIZE = 8;
/** Hints look for parts of a fix, and a part of a wide one means little. */
export const MAX_FILES_ELSEWHERE = 1;
/** Code up to this size is written again by chance, and is a part of new code that many times larger. */
export const COMMON_CODE = { tokens: 24, growth: 2 };
