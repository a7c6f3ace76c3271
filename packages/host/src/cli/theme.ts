import type { Theme } from "@pugi/toolkit/terminal/screen";

export const ASK_BACKGROUND = "\x1b]11;?\x07";

/** The best guess until the terminal has answered `ASK_BACKGROUND`, which not all do. */
export function themeFromEnvironment(env: NodeJS.ProcessEnv): Theme {
  if (env.NO_COLOR) return "plain";
  return /;(7|15)$/.test(env.COLORFGBG ?? "") ? "light" : "dark";
}

export function themeFromAnswer(raw: string): Theme | undefined {
  const channels = /\x1b\]11;rgba?:(\w\w)\w*\/(\w\w)\w*\/(\w\w)/.exec(raw)?.slice(1);
  if (!channels) return undefined;
  const [red = 0, green = 0, blue = 0] = channels.map((hex) => Number.parseInt(hex, 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue > 127 ? "light" : "dark";
}
