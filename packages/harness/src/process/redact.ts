import type { Variables } from "./environment.ts";

const MARK = "[redacted]";
const SECRET_NAME = /KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL/i;
const SHORTEST_SECRET = 8;

/** Keys also come from files that only the program reads, so they are known by their shape too. */
const SECRET_SHAPES = [
  /(?<=\b(?:Bearer|Basic) )[\w.~+/=-]{8,}/g,
  /(?<=(?:key|token|secret|password)(?: provided)?["']?[:=] ?["']?)[\w.~+/=-]{8,}/gi,
  /(?<=:\/\/)[^\s/@]+(?=@)/g,
  /\b(?:sk-|gh[opsu]_|github_pat_|AIza|AKIA|eyJ)[\w.-]{8,}/g,
  /\b[A-Za-z\d]{32,}\b/g,
];

export function redact(text: string, env: Variables): string {
  const values = Object.entries(env)
    .flatMap(([name, value = ""]) => (SECRET_NAME.test(name) ? value : []))
    .filter((value) => value.length >= SHORTEST_SECRET)
    .toSorted((a, b) => b.length - a.length);
  let clean = text;
  for (const secret of [...values, ...SECRET_SHAPES]) clean = clean.replaceAll(secret, MARK);
  return clean;
}
