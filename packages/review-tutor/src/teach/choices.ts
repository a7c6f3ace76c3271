// The choices of a quiz question, as models write them.

import { randomInt } from "node:crypto";

const LETTERS = "ABCDEFGHI";
const LABEL = /^\(?([A-I])[.):]\s+/i;
/** "Both A and B", "Option 2". These hold only in the order and under the labels that they have. */
const NAMES_ANOTHER =
  /^(both |neither )?[A-D](, [A-D])*,? (and|or|nor) [A-D]\b|^(option|choice|answer)s? [A-D1-4]\b/i;
const SUMS_UP = /\b(all|none|both|neither|any) of (the )?(above|these|them|others|options)\b/i;

/** The choices in the order to show them, and the right one. `undefined` if the answer is none. */
export function arrangeChoices(
  written: string[],
  given: string,
): { choices: string[]; answer: string } | undefined {
  const isLabelled = written.every(
    (choice, index) => indexOfLetter(LABEL.exec(choice)?.[1]) === index,
  );
  const bare = written.map((choice) => (isLabelled ? choice.replace(LABEL, "") : choice));
  const right = indexOfAnswer(given, written, bare);
  const keepsOrder = bare.some((choice) => NAMES_ANOTHER.test(choice));
  const shown = keepsOrder ? bare.map((choice, index) => `${LETTERS[index]}. ${choice}`) : bare;
  const answer = shown[right];
  if (answer === undefined) return undefined;
  if (keepsOrder) return { choices: shown, answer };

  // Models put the right choice in a favourite position.
  const distinct = [...new Set(shown)];
  const last = distinct.filter((choice) => SUMS_UP.test(choice));
  return {
    choices: [...shuffled(distinct.filter((choice) => !last.includes(choice))), ...last],
    answer,
  };
}

/** By its text, or else by its letter. A number could be counted from 0 or from 1, so it is no help. */
function indexOfAnswer(answer: string, written: string[], bare: string[]): number {
  const loosely = (text: string): string => text.replace(/`|\.$/g, "").toLowerCase();
  const alike = bare.filter((choice) => loosely(choice) === loosely(answer.replace(LABEL, "")));
  const candidates = [
    written.indexOf(answer),
    bare.indexOf(answer),
    alike.length === 1 ? bare.indexOf(alike[0] ?? "") : -1,
    indexOfLetter(/^\(?([A-I])[.):]?$/i.exec(answer)?.[1]),
  ];
  return candidates.find((index) => index >= 0) ?? -1;
}

function indexOfLetter(letter = "-"): number {
  return LETTERS.indexOf(letter.toUpperCase());
}

function shuffled<Item>(items: Item[]): Item[] {
  const result: Item[] = [];
  for (const item of items) result.splice(randomInt(result.length + 1), 0, item);
  return result;
}
