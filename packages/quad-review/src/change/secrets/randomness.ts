// Entropy cannot tell a short password from a name, as both repeat few characters. Letter pairs can.

/** For each letter, those that often follow it in English and in code. */
const FOLLOWERS =
  "a:bcdgiklmnprstuvy b:aeilouy c:acehiklortu d:adeiosu e:acdefglmnpqrstvwxy f:aefiloru g:aehinru h:aeiort i:abcdefglmnoprstvz j:eos k:ei l:adeilostuy m:abeimopu n:acdefginostuv o:abcdfgiklmnoprstuvw p:aeiloprstu q:u r:acdegikmnorstuvy s:acehiopstuw t:aehioprstuy u:abceilmnprst v:aei w:aehior x:pt y:ops z:ae";
const COMMON_PAIRS = new Set(
  FOLLOWERS.split(" ").flatMap(([first, , ...seconds]) => seconds.map((next) => first + next)),
);
const LETTER_RUNS = /[A-Z]?[a-z]{2,}|[A-Z]{3,}(?![a-z])/g;

const MIN_RANDOM_LENGTH = 8;
/** A part of a generated value may spell words by chance, but seldom this much of it. */
const MAX_SHARE_IN_WORDS = 0.6;
const MIN_SHARE_OF_COMMON_PAIRS = 0.75;
const MAX_SHARE_IN_SEQUENCE = 0.5;
/** Enough to judge by, however long the value is. */
const SAMPLE_LENGTH = 200;

/** `${NAME}`, `$NAME`, `$(command)`, `{{ name }}`, `{name}`, `<name>`, `[name]`, `%s`, `%NAME%`, `@NAME@`, `__NAME__`. */
const TEMPLATE =
  /[$#]\{.*\}|\$\(.*\)|\{\{|^\$[{(]|^\$(?:[A-Z][A-Z\d_]*|[a-z][A-Za-z_:]*\d?)$|^\{.*\}$|^<.*>$|<[a-z_ -]{3,}>|^\[.*\]$|^%(?:\w|\(\w+\)\w|\w+%)$|^(@|__)[A-Z\d_]+\1$/;
const FILLER = /x{5}|X{5}|\*{3}|\.{3}|…|0{12}/;
const SAMPLE_WORD =
  /example|placeholder|change_?me|redacted|(?<![a-z\d])(?:your|dummy|fake|sample)(?![a-z\d])/i;

/** Whether a value stands in for a secret, as in a template or a manual. */
export function isPlaceholder(value: string): boolean {
  return TEMPLATE.test(value) || FILLER.test(value) || SAMPLE_WORD.test(value);
}

/** Whether a value seems to have been generated: it is neither words, nor a count, nor a repeat. */
export function looksRandom(value: string): boolean {
  const sample = value.slice(0, SAMPLE_LENGTH);
  // These part the words of a name. Other signs are typical of a generated password.
  const characters = sample.replace(/[\s_./:-]/g, "");
  if (characters.length < MIN_RANDOM_LENGTH || !/[a-z]/i.test(characters)) return false;
  const words = (sample.match(LETTER_RUNS) ?? []).filter(isWord).join("");
  return (
    words.length < MAX_SHARE_IN_WORDS * characters.length &&
    shareOfPairs(characters, isInSequence) < MAX_SHARE_IN_SEQUENCE
  );
}

/** Whether a person might have chosen this as a real password: `Summer2024!`, and not `secret1`. */
export function looksChosen(value: string): boolean {
  return /^(?=.*[a-z])(?=.*\d)\S{6,}$/i.test(value) && !isStockPassword(value);
}

/** What tests and manuals use for a password. */
export function isStockPassword(value: string): boolean {
  return /p[a4@]ss|pwd|s[e3]cr[e3]t|token|key|test|admin|root|user|guest|foo|bar|abc|123|^.{0,3}$/i.test(
    value,
  );
}

function isWord(letters: string): boolean {
  const share = shareOfPairs(letters.toLowerCase(), (pair) => COMMON_PAIRS.has(pair));
  return share >= MIN_SHARE_OF_COMMON_PAIRS;
}

/** As in `aaaa`, `abcd` and `1234`. */
function isInSequence(pair: string): boolean {
  const step = pair.charCodeAt(1) - pair.charCodeAt(0);
  return step === 0 || step === 1;
}

function shareOfPairs(text: string, counts: (pair: string) => boolean): number {
  const pairs = Array.from({ length: text.length - 1 }, (_, index) => text.slice(index, index + 2));
  return pairs.filter(counts).length / pairs.length;
}
