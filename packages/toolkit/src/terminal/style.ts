import type { Theme } from "./screen.ts";

export type Style = (text: string) => string;
export type Palette = typeof DARK;

export const RESET = "\x1b[0m";

/** A style from its SGR parameters. It comes back into force after any style inside it ends. */
export function sgr(open: string, close: string): Style {
  const opening = `\x1b[${open}m`;
  const closing = `\x1b[${close}m`;
  return (text) => {
    const inner = text.replaceAll(closing, closing + opening).replaceAll(RESET, RESET + opening);
    return opening + inner + closing;
  };
}

const ATTRIBUTES = {
  bold: sgr("1", "22"),
  dim: sgr("2", "22"),
  italic: sgr("3", "23"),
  underline: sgr("4", "24"),
  inverse: sgr("7", "27"),
};

const DARK = {
  ...ATTRIBUTES,
  accent: foreground(75),
  muted: foreground(245),
  success: foreground(114),
  warning: foreground(179),
  error: foreground(203),
  selected: sgr("48;5;237", "49"),
};

const PALETTES: Record<Theme, Palette> = {
  dark: DARK,
  light: {
    ...ATTRIBUTES,
    accent: foreground(26),
    muted: foreground(242),
    success: foreground(28),
    warning: foreground(130),
    error: foreground(160),
    selected: sgr("48;5;254", "49"),
  },
  plain: {
    ...ATTRIBUTES,
    accent: ATTRIBUTES.bold,
    muted: ATTRIBUTES.dim,
    success: (text) => text,
    warning: ATTRIBUTES.bold,
    error: ATTRIBUTES.bold,
    selected: ATTRIBUTES.inverse,
  },
};

export function palette(theme: Theme): Palette {
  return PALETTES[theme];
}

function foreground(color: number): Style {
  return sgr(`38;5;${color}`, "39");
}
