// Ways to turn text into features. None of them sees white space.

const WORD = String.raw`[\w$\x80-\uffff]+`;
/** Formatters add and drop commas, semicolons and quotes, so these are no tokens. */
const CODE_TOKEN = new RegExp(String.raw`${WORD}|[^\s,;'"\x60]`, "g");
/** Anything but the trailing comma that comes with wrapping. */
const ANY_TOKEN = new RegExp(String.raw`${WORD}|[^\s,]|,(?!\s*[)\]}])`, "g");
const WORDS = new RegExp(WORD, "g");
const MIN_WORDS_IN_LINE = 2;
const NO_TOKEN = 0;

/**
 * Each token with its two neighbours. None spans a brace, because git is free to show a block's
 * closing brace at either end of a hunk.
 */
export function codeTrigrams(code: string): number[] {
  const tokens = tokensOf(code);
  return trigrams(tokens.map((token) => (token === "{" || token === "}" ? NO_TOKEN : hash(token))));
}

/** Most lines end alike, so only trigrams of words alone show which line follows which. */
export function verbatimTrigrams(text: string): number[] {
  return [ANY_TOKEN, WORDS].flatMap((pattern) => trigrams((text.match(pattern) ?? []).map(hash)));
}

/** Each line, once for every word in it: a long line that comes back says more than a short one. */
export function weightedLines(code: string): number[] {
  const features: number[] = [];
  for (const line of code.split("\n")) {
    const words = line.match(WORDS)?.length ?? 0;
    if (words < MIN_WORDS_IN_LINE) continue;
    const feature = hash(line.replace(/[\s,;'"`{}]+/g, ""));
    for (let word = 0; word < words; word++) features.push(feature);
  }
  return features;
}

export function tokensOf(code: string): string[] {
  return code.match(CODE_TOKEN) ?? [];
}

export function namesIn(code: string): string[] {
  return code.match(/[A-Za-z_$][\w$]{2,}/g) ?? [];
}

function trigrams(tokens: number[]): number[] {
  const features: number[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token === NO_TOKEN) continue;
    const previous = tokens[index - 1] ?? NO_TOKEN;
    const next = tokens[index + 1] ?? NO_TOKEN;
    features.push(mix(mix(mix(NO_TOKEN, previous), token), next));
  }
  return features;
}

function hash(text: string): number {
  let value = text.length;
  for (let index = 0; index < text.length; index++) value = mix(value, text.charCodeAt(index));
  return value;
}

function mix(state: number, value: number): number {
  const product = Math.imul(state ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}
