import { PRIVATE_KEY, type Secret } from "./secret.ts";

const ARMOR = /(-----(?:BEGIN|END) ?[A-Z\d ]{1,40}-----)/;
/** A line may follow an escaped line break. One of hex digits alone is a checksum. */
const KEY_LINE = /(?:(?<=\\[nr])|(?<![A-Za-z\d+/\\]))(?![a-f\d]{60})[A-Za-z\d+/]{60,}=*/g;
const LAST_KEY_LINE = /(?:(?<=\\[nr])|(?<![A-Za-z\d+/\\]))[A-Za-z\d+/]{12,59}=*(?=(?:\\[nr]|\W)*$)/;
/** Room for the headers of an encrypted key, or for its short last line. */
const MAX_GAP = 160;

/** As PEM and OpenSSH wrap a key. The longest keys in use have about fifty lines. */
const WRAPPED_LINES = /(?:^[ \t]*(?![a-f\d]{60})[A-Za-z\d+/]{64}(?:[A-Za-z\d+/]{6})?\r?$\n?){4,}/gm;
const MAX_KEY_LINES = 60;

/** On one line, or wrapped over several. */
const BASE64 =
  /(?<![A-Za-z\d+/])[A-Za-z\d+/]{24,}(?:(?<=[A-Za-z\d+/]{60})\r?\n[ \t]*[A-Za-z\d+/]+(?==*(?:\W|$)))*=*/g;
/** In hex: a DER sequence that starts with a key's version number, or "openssh-key". */
const KEY_BYTES = /^30(?:[0-7].|81..|82....)02010[01](?:30|02|04)|^6f70656e7373682d6b6579/;
const HEAD_LENGTH = 24;
const MIN_LINE_LENGTH = 12;

/** The lines of private keys in PEM form. A hunk may hold just one end of a key. */
export function findPrivateKeys(content: string): Secret[] {
  if (!content.includes("PRIVATE KEY")) return [];
  const pieces = content.split(ARMOR);
  const lines = pieces.flatMap((text, index) => {
    const found = [...text.matchAll(KEY_LINE)];
    const [first, last] = [found[0], found.at(-1)];
    if (!first || !last) return [];
    const isOpened = /^-+BEGIN.*PRIVATE/.test(pieces[index - 1] ?? "") && first.index <= MAX_GAP;
    const tail = text.slice(last.index + last[0].length);
    const isClosed = /^-+END.*PRIVATE/.test(pieces[index + 1] ?? "") && tail.length <= MAX_GAP;
    if (!isOpened && !isClosed) return [];
    return [...found.map(([line]) => line), ...((isClosed && LAST_KEY_LINE.exec(tail)) || [])];
  });
  return lines.map((value) => ({ value, kind: PRIVATE_KEY, isKnown: true }));
}

/** A hunk in the middle of a key has neither end, and so looks like one in a certificate. */
export function findKeyMiddles(content: string): Secret[] {
  return [...content.matchAll(WRAPPED_LINES)].flatMap(({ 0: block, index }) => {
    const lines = block.trim().split(/\s+/);
    const end = index + block.length;
    const around = content.slice(Math.max(0, index - MAX_GAP), end + MAX_GAP);
    if (lines.length > MAX_KEY_LINES || ARMOR.test(around)) return [];
    return lines.map((value) => ({ value, kind: PRIVATE_KEY, isKnown: false }));
  });
}

/** Base64 that holds a private key, or a text in which `find` sees a secret. */
export async function findEncoded(
  content: string,
  find: (text: string) => Promise<Secret[]>,
): Promise<Secret[]> {
  const secrets: Secret[] = [];
  for (const encoded of new Set(content.match(BASE64))) {
    const inside = await secretInside(encoded, find);
    if (!inside) continue;
    const lines = encoded.split(/\s+/).filter((line) => line.length >= MIN_LINE_LENGTH);
    for (const value of lines) secrets.push({ value, kind: inside.kind, isKnown: inside.isKnown });
  }
  return secrets;
}

async function secretInside(
  encoded: string,
  find: (text: string) => Promise<Secret[]>,
): Promise<Omit<Secret, "value"> | undefined> {
  const head = Buffer.from(encoded.slice(0, HEAD_LENGTH), "base64");
  if (KEY_BYTES.test(head.toString("hex"))) return { kind: PRIVATE_KEY, isKnown: true };
  if (!/^[\s!-~]+$/.test(head.toString("latin1"))) return undefined;
  const found = await find(Buffer.from(encoded, "base64").toString());
  return found.find(({ isKnown }) => isKnown) ?? found[0];
}
