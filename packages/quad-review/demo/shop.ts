import { createRepository, type TestRepository } from "@pugi/testkit/repository";

const GUARD = `  if (order.refundedAt) return;\n`;

function refund(guard: string, logging: string): string {
  return `export async function refund(order) {
${guard}  await payments.credit(order.customer, order.total);
  order.refundedAt = new Date();
${logging}}
`;
}

/** A small repository whose last commit undoes a fix. */
export function createShop(): TestRepository {
  const repository = createRepository({ "src/refund.js": refund("", "") });
  repository.git("remote", "add", "origin", "https://github.com/example/shop.git");
  repository.commit("fix: never refund an order twice (#412)", {
    "src/refund.js": refund(GUARD, ""),
  });

  // An agent adds a line of logging, working from a copy of the file that predates the fix.
  repository.git("checkout", "--quiet", "-b", "log-refunds");
  repository.commit("Log refunds", {
    "src/refund.js": refund("", `  log.info("refunded", order.id);\n`),
  });
  return repository;
}
