import { hash } from "node:crypto";

/** Untrusted text by heading. Empty sections are left out. */
export type Sections = Record<string, string>;

export interface Prompt {
  instructions: string;
  /** The line that opens the message. */
  task: string;
  sections: Sections;
  /** Stands for the prompt in the cache. */
  digest: string;
}

interface PromptContent extends Omit<Prompt, "digest"> {
  /** Sent first, and left out of the digest: a change to these alone is no reason to ask again. */
  background?: Sections;
}

const BYTES_PER_TOKEN = 3.5;

export function createPrompt({ instructions, task, sections, background }: PromptContent): Prompt {
  const digest = hash("sha256", JSON.stringify([instructions, task, sections]));
  return { instructions, task, sections: { ...background, ...sections }, digest };
}

/** `mark` is random, so no text inside a section can end it. */
export function renderPrompt({ task, sections }: Prompt, mark: string): string {
  const blocks = Object.entries(sections)
    .filter(([, text]) => text !== "")
    .map(
      ([heading, text]) =>
        `BEGIN ${heading} ${mark}\n${text.replace(/\n$/, "")}\nEND ${heading} ${mark}`,
    );
  return [task, ...blocks, "Now answer with the JSON object."].join("\n\n");
}

export function estimateTokens(prompt: Prompt): number {
  return Math.ceil(
    Buffer.byteLength(prompt.instructions + renderPrompt(prompt, "")) / BYTES_PER_TOKEN,
  );
}
