import { createRepository } from "@pugi/testkit/repository";
import { finding } from "../replies.ts";

export const FAULT = "const share = total / people.length;";

export function lines(name, length) {
  return Array.from({ length }, (_, index) => `const ${name}${index} = ${index};\n`).join("");
}

/** a.ts with `middle` on line 31, and whatever is put above it. */
export function source(middle = FAULT, above = "") {
  return `${above}${lines("before", 30)}${middle}\n${lines("after", 30)}`;
}

/** A branch whose one commit brings in the fault. */
export function faultyBranch(more = {}) {
  const repo = createRepository({ "a.ts": source("const share = 0;"), "b.ts": lines("b", 3) });
  repo.git("checkout", "--quiet", "-b", "feature");
  repo.commit("Split the bill", { "a.ts": source(), ...more });
  return repo;
}

export function fault(severity = "P0", more = {}) {
  return finding(severity, { line: 31, quote: FAULT, ...more });
}
