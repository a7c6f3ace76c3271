import { type Palette, sgr } from "../terminal/style.ts";
import { printable } from "../text/printable.ts";
import { type MarkdownNode, plainText } from "./tree.ts";

const struck = sgr("9", "29");

/** The text of a paragraph, a heading or a cell, with its styles. It is not yet wrapped. */
export function styledText(node: MarkdownNode, colors: Palette): string {
  const { type, token, children } = node;
  const inner = () => children.map((child) => styledText(child, colors)).join("");
  const styles = { strong: colors.bold, em: colors.italic, s: struck };
  switch (type) {
    case "text":
      return printable(token.content).replace(/<br ?\/?>/gi, "\n");
    case "code_inline":
      return colors.accent(printable(token.content));
    case "softbreak":
      return " ";
    case "hardbreak":
      return "\n";
    case "strong":
    case "em":
    case "s":
      return styles[type](inner());
    case "link":
    case "image": {
      const target = [token.attrGet("href") ?? token.attrGet("src"), token.attrGet("title")];
      const address = printable(target.filter(Boolean).join(" "));
      const isBare = address === "" || address === plainText(node);
      return colors.underline(inner()) + (isBare ? "" : ` ${colors.muted(`(${address})`)}`);
    }
    default:
      return inner();
  }
}
