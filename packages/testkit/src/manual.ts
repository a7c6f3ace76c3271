import { readFileSync } from "node:fs";

/** The rows of the tables in one section of a Markdown file, for those that start with code. */
export function tableUnder(file: string | URL, heading: string): string[][] {
  const sections = readFileSync(file, "utf8").split(/^#+ /m);
  const section = sections.find((text) => text.startsWith(`${heading}\n`));
  if (section === undefined) throw new Error(`${file.toString()} has no section "${heading}".`);

  const rows = section.split("\n").filter((line) => line.startsWith("| `"));
  return rows.map((row) => {
    const cells = row.split(/(?<!\\)\|/).slice(1, -1);
    return cells.map((cell) => cell.replaceAll("`", "").trim());
  });
}
