import { wrap, wrapWords } from "@pugi/toolkit/terminal/row";
import type { Palette } from "@pugi/toolkit/terminal/style";
import { printable } from "@pugi/toolkit/text/printable";
import { readLines } from "../plans/sections.ts";

const LIST_MARKER = /^ *([-*+]|\d+[.)]) +/;

/** As much of Markdown as makes a plan easy to scan: headings, lists, code and bold. */
export function markdownRows(markdown: string, width: number, colors: Palette): string[] {
  return readLines(printable(markdown.replaceAll("\r\n", "\n"))).flatMap(({ text, kind }) => {
    if (kind === "fence") return [];
    if (kind === "code") return wrap(colors.muted(`  ${text}`), width);
    if (kind === "heading") {
      return wrapWords(colors.bold(inline(text.replace(/^#+ +/, ""), colors)), width);
    }
    const marker = LIST_MARKER.exec(text)?.[0] ?? "";
    if (marker.length > width / 2) return wrapWords(inline(text, colors), width);
    const rows = wrapWords(inline(text.slice(marker.length), colors), width - marker.length);
    const bullet = marker.replace(/[-*+]/, "•");
    return rows.map((row, index) => (index === 0 ? bullet : " ".repeat(marker.length)) + row);
  });
}

function inline(text: string, { accent, bold }: Palette): string {
  return text.replace(
    /`([^`]+)`|\*\*([^*]+)\*\*|\\([\\`*_[\]<>|~&#])/g,
    (_match, code?: string, strong?: string, escaped = "") => {
      if (code !== undefined) return accent(code);
      return strong === undefined ? String(escaped) : bold(strong.replaceAll("`", ""));
    },
  );
}
