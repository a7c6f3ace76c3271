import type { Theme } from "@pugi/toolkit/terminal/screen";
import { palette, type Palette, sgr, type Style } from "@pugi/toolkit/terminal/style";
import type { Side } from "../helpers/diff/lines.ts";

export interface Styles extends Palette {
  theme: Theme;
  line: Record<Side, Style>;
  word: Record<Side, Style>;
  sign: Record<Side, Style>;
  bar: Style;
  card: Style;
}

/** A faint tint needs 24-bit colour. The second of each pair is for a terminal without it. */
const TINTS = {
  dark: {
    line: { old: ["52;24;26", 52], new: ["20;44;30", 22] },
    word: { old: ["112;36;40", 88], new: ["30;88;50", 28] },
    bar: ["44;48;56", 236],
    card: ["36;38;44", 235],
  },
  light: {
    line: { old: ["255;235;233", 224], new: ["230;255;236", 194] },
    word: { old: ["255;193;192", 217], new: ["171;242;188", 157] },
    bar: ["226;230;236", 253],
    card: ["244;244;238", 255],
  },
} as const;

export const unstyled: Style = (text) => text;

export function stylesFor(theme: Theme): Styles {
  const base = palette(theme);
  if (theme === "plain") {
    const line = { old: unstyled, new: unstyled };
    const word = { old: base.underline, new: base.underline };
    const sign = { old: base.bold, new: base.bold };
    return { ...base, theme, line, word, sign, bar: base.inverse, card: unstyled };
  }
  const { line, word, bar, card } = TINTS[theme];
  return {
    ...base,
    theme,
    line: { old: tint(line.old), new: tint(line.new) },
    word: { old: tint(word.old), new: tint(word.new) },
    sign: { old: base.error, new: base.success },
    bar: tint(bar),
    card: tint(card),
  };
}

function tint([rgb, nearest]: readonly [string, number]): Style {
  const hasTrueColor = /truecolor|24bit/.test(process.env.COLORTERM ?? "");
  return sgr(hasTrueColor ? `48;2;${rgb}` : `48;5;${nearest}`, "49");
}
