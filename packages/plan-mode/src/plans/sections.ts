export const SECTIONS = ["Goal", "Steps", "Files", "Risks", "How to verify", "Open questions"];

const ALIASES: [section: string, title: RegExp][] = [
  ["Goal", /^(goals?|objective)\b/],
  ["Steps", /^(implementation )?steps\b/],
  ["Files", /^(affected )?files\b/],
  ["Risks", /^risks?\b/],
  ["How to verify", /^(how to verify|verif)/],
  ["Open questions", /^(open )?questions\b/],
];

export interface PlanLine {
  text: string;
  /** The section that it stands in, if that is one of `SECTIONS`. */
  section?: string;
  kind: "heading" | "code" | "fence" | "prose";
}

/** Tells headings from prose and code. A deeper heading stays inside its section. */
export function readLines(markdown: string): PlanLine[] {
  let fence: string | undefined;
  let open: { section: string; level: number } | undefined;

  return markdown.split(/\r?\n/).map((text): PlanLine => {
    const marks = /^\s*(`{3,}(?=[^`]*$)|~{3,})/.exec(text)?.[1];
    if (marks && (fence === undefined || marks.startsWith(fence))) {
      fence = fence === undefined ? marks : undefined;
      return { text, section: open?.section, kind: "fence" };
    }
    if (fence !== undefined) return { text, section: open?.section, kind: "code" };

    const heading = /^(#{1,6}) +(.*)|^\*\*([^*]+)\*\*:?\s*$/.exec(text);
    if (!heading) return { text, section: open?.section, kind: "prose" };

    const level = heading[1]?.length ?? 7;
    const title = (heading[2] ?? heading[3] ?? "").toLowerCase().replace(/^[^a-z]+/, "");
    const section = ALIASES.find(([, pattern]) => pattern.test(title))?.[0];
    if (!open || level <= open.level) open = section ? { section, level } : undefined;
    return { text, section: open?.section, kind: "heading" };
  });
}
