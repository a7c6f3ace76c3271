import { createHash } from "node:crypto";
import type { Change } from "../../change/change.ts";
import type { Part } from "./parts.ts";

export interface Prompt {
  instructions: string;
  /** Untrusted text by heading. Empty sections are left out. */
  sections: Record<string, string>;
  /** Stands for all of the above in the cache. */
  digest: string;
}

const MAX_TITLES = 50;
const BYTES_PER_TOKEN = 3.5;

/** Says nothing of the other parts, so that an edit to one of them leaves this prompt as it was. */
export function buildPrompt(
  role: string,
  part: Part,
  change: Pick<Change, "commits" | "guidance">,
  background: Prompt["sections"] = {},
): Prompt {
  const paths = new Set(part.paths);
  const commits = change.commits.filter((commit) => commit.paths.some((path) => paths.has(path)));
  const titles = commits.slice(-MAX_TITLES).map((commit) => commit.title);
  const guidance = change.guidance?.replace(/\r\n?/g, "\n").trim();
  // The guidance is from the base, which the maintainers have accepted, so it may instruct.
  const instructions = withGuidance(role, guidance);
  const sections = { ...background, "COMMIT TITLES": titles.join("\n"), CHANGE: part.text };
  const hash = createHash("sha256").update(instructions);
  for (const text of Object.values(sections)) hash.update(`\0${text.length}\0`).update(text);
  return { instructions, sections, digest: hash.digest("hex") };
}

function withGuidance(instructions: string, guidance?: string): string {
  return guidance
    ? `${instructions}\n\nThe project's own guidance for reviewers:\n${guidance}`
    : instructions;
}

/** `mark` is random, so no text inside a section can end it. */
export function renderPrompt({ sections }: Prompt, mark: string): string {
  const blocks = Object.entries(sections)
    .filter(([, text]) => text !== "")
    .map(
      ([heading, text]) =>
        `BEGIN ${heading} ${mark}\n${text.replace(/\n$/, "")}\nEND ${heading} ${mark}`,
    );
  return ["Review this change.", ...blocks, "Now answer with the JSON object."].join("\n\n");
}

export function estimateTokens(prompt: Prompt): number {
  return Math.ceil(
    Buffer.byteLength(prompt.instructions + renderPrompt(prompt, "")) / BYTES_PER_TOKEN,
  );
}
