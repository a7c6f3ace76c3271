import { createRepository } from "@pugi/testkit/repository";

/** Two bugs that were fixed later, two ordinary commits, and commits that are neither. */
export function shopHistory() {
  const repo = createRepository({ "src/start.ts": "start();\n", "src/old.ts": "moved(1);\n" });
  const ids = {
    tax: repo.commit("Add tax", { "src/tax.ts": "const tax = price / rate;\n" }),
    cart: repo.commit("Add a cart", { "src/cart.ts": "const cart = [];\n" }),
    docs: repo.commit("Describe it", { "README.md": "A shop.\n" }),
    sale: repo.commit("Add a sale (#7)", { "src/sale.ts": "const sale = price - cut;\n" }),
    rewritten: repo.commit("Add a draft", { "src/a draft.ts": "draft(1);\n" }),
    list: repo.commit("Add a list", { "src/list.ts": "const list = [];\n" }),
    moved: repo.commit("Move it", {
      "src/old.ts": "other();\n",
      "src/start.ts": "start();\nmoved(1);\n",
    }),
    rewrite: repo.commit("Rework the draft", { "src/a draft.ts": null }),
    taxFix: repo.commit("fix: a zero rate", { "src/tax.ts": "const tax = FUTURE(price, rate);\n" }),
    saleFix: repo.commit("Floor the FUTURE sale\n\nA regression from #7.", {
      "src/floor.ts": "FUTURE();\n",
    }),
    movedFix: repo.commit("fix: an old fault", { "src/start.ts": "start();\nmoved(2);\n" }),
  };
  repo.commit("Write FUTURE rules", { "AGENTS.md": "FUTURE: never divide.\n" });
  return { repo, ids };
}
