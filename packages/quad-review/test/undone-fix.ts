import { createRepository } from "@pugi/testkit/repository";

const BEFORE = "export function mean(values) {\n  return sum(values) / values.length;\n}\n";
const FIXED = BEFORE.replace(
  "  return",
  '  if (values.length === 0) throw new RangeError("empty input");\n  return',
);

/** A fix to mean.js, later work on the same file, and a working tree that drops the fix's guard. */
export function undoneFix(title = "fix: refuse an empty list (#123)") {
  const repo = createRepository({ "mean.js": BEFORE, "other.js": "export const other = 1;\n" });
  const fix = repo.commit(title, { "mean.js": FIXED });
  let later = "";
  for (let number = 201; number <= 206; number++) {
    later += `export const constant${number} = ${number};\n`;
    repo.commit(`feat: add a constant (#${number})`, { "mean.js": FIXED + later });
  }
  repo.write({ "mean.js": BEFORE + later });
  return { repo, fix };
}
