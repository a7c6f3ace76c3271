import type { Input } from "./screen.ts";

const WHEEL_ROWS = 3;

const PASTE_START = "\x1b[200~";
const PASTE_END = "\x1b[201~";
const SEQUENCE = new RegExp(
  [
    String.raw`\x1b\[200~(?<paste>.*?)\x1b\[201~`,
    String.raw`\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)`,
    String.raw`\x1b(?:\[(?<parameters>[0-?]*)|O)(?<final>[@-~])`,
    String.raw`(?<alt>\x1b(?!\x1b))?(?<character>.)`,
  ].join("|"),
  "gsu",
);

const SHIFT = 1;
const ALT = 2;
const CTRL = 4;
const SUPER = 8;
const RELEASE = 3;

const BY_FINAL: Record<string, string> = {
  A: "up",
  B: "down",
  C: "right",
  D: "left",
  F: "end",
  H: "home",
};
const BY_NUMBER: Record<number, string> = {
  1: "home",
  3: "delete",
  4: "end",
  5: "pageUp",
  6: "pageDown",
  7: "home",
  8: "end",
};
const BY_CODE: Record<number, string> = {
  8: "backspace",
  9: "tab",
  13: "enter",
  27: "escape",
  127: "backspace",
};

/** Kitty gives keys without a character private-use codes. The keypad's begin here, in order. */
const KEYPAD_START = 57_399;
const KEYPAD =
  "0 1 2 3 4 5 6 7 8 9 . / * - + enter = , left right up down pageUp pageDown home end".split(" ");

/** Legacy, xterm and Kitty keys, bracketed paste, the wheel and clicks. Anything else is dropped. */
export function decodeInput(raw: string): Input[] {
  return [...raw.matchAll(SEQUENCE)].flatMap(({ groups = {} }) => {
    const { paste, parameters = "", final, alt, character } = groups;
    if (paste !== undefined) return { type: "paste", text: paste.replace(/\r\n?/g, "\n") };
    if (final !== undefined) return controlSequence(parameters, final) ?? [];
    if (character !== undefined) return legacyKey(character, alt ? ALT : 0) ?? [];
    return [];
  });
}

/** Whether a read ended inside a sequence or a paste, so that decoding must wait for more. */
export function isUnfinished(raw: string): boolean {
  if (raw.lastIndexOf(PASTE_START) > raw.lastIndexOf(PASTE_END)) return true;
  return /\x1b(?:\[[0-?]+|\]\d[^\x07\x1b]*)$/.test(raw);
}

function legacyKey(character: string, modifiers: number): Input | undefined {
  const code = character.codePointAt(0) ?? 0;
  if (code >= 0x20 || code in BY_CODE) return codedKey(code, modifiers);
  return key(String.fromCharCode(code + 0x40).toLowerCase(), modifiers | CTRL);
}

function controlSequence(parameters: string, final: string): Input | undefined {
  if (parameters.startsWith("<")) return mouse(parameters.slice(1), final);
  const fields = parameters.split(";").map((field) => field.split(":").map(Number));
  const [[code = 0, shifted, latin] = [], [state = 1, event] = [], [third = 0] = []] = fields;
  const modifiers = (state || 1) - 1;
  if (event === RELEASE || modifiers & SUPER) return undefined;

  // On another alphabet's layout, Ctrl-C is still the key where C would be.
  if (final === "u" && latin && code > 0x7f && modifiers & CTRL) return codedKey(latin, modifiers);
  if (final === "u") return codedKey(modifiers & SHIFT && shifted ? shifted : code, modifiers);
  if (final === "~" && code === 27) return codedKey(third, modifiers);
  if (final === "Z") return key("tab", SHIFT);
  const name = final === "~" ? BY_NUMBER[code] : BY_FINAL[final];
  return name === undefined ? undefined : key(name, modifiers);
}

function codedKey(code: number, modifiers: number): Input | undefined {
  const name = BY_CODE[code] ?? KEYPAD[code - KEYPAD_START];
  if (name !== undefined) return name.length > 1 ? key(name, modifiers) : typed(name, modifiers);
  const character = code <= 0x10ffff ? String.fromCodePoint(code) : "";
  return /[^\0-\x1f\x7f-\x9f\ue000-\uf8ff]/.test(character)
    ? typed(character, modifiers)
    : undefined;
}

function typed(character: string, modifiers: number): Input {
  if (modifiers & (CTRL | ALT)) return key(character, modifiers);
  const text = modifiers & SHIFT ? character.toUpperCase() : character;
  return { type: "key", key: text, text };
}

function key(name: string, modifiers: number): Input {
  const ctrl = modifiers & CTRL ? "ctrl+" : "";
  const alt = modifiers & ALT ? "alt+" : "";
  const shift = modifiers & SHIFT ? "shift+" : "";
  return { type: "key", key: ctrl + alt + shift + name };
}

function mouse(parameters: string, final: string): Input | undefined {
  const [button, column = 1, row = 1] = parameters.split(";").map(Number);
  if (button === 0 && final === "M") return { type: "click", row: row - 1, column: column - 1 };
  if (button === 64) return { type: "wheel", rows: -WHEEL_ROWS };
  return button === 65 ? { type: "wheel", rows: WHEEL_ROWS } : undefined;
}
