const BEFORE = "export function total(items) {\n  return items.reduce(add);\n}\n";
const GUARD = "  if (items.length === 0) return emptyTotal(items.currency);\n  return";

/** Commits a fix to `src/total.ts`, and takes it out again in the working tree. */
export function undoFix(repository): void {
  repository.commit("Add totals", { "src/total.ts": BEFORE });
  repository.commit("Fix a crash on an empty cart", {
    "src/total.ts": BEFORE.replace("  return", GUARD),
  });
  repository.write({ "src/total.ts": BEFORE });
}
