import { createRepository, type TestRepository } from "@pugi/testkit/repository";

/** The first added line of the first file holds this word. */
export const MARKER = "firstChangedLine";

const FUNCTIONS_PER_FILE = 10;

/** A working tree in which each file has 100 changed lines, in ten hunks. */
export function generatedRepository(fileCount: number): TestRepository {
  const numbers = Array.from({ length: fileCount }, (_, index) => index);
  const files = (isChanged: boolean): Record<string, string> =>
    Object.fromEntries(numbers.map((number) => [generatedPath(number), source(number, isChanged)]));
  const repository = createRepository(files(false));
  repository.write(files(true));
  return repository;
}

export function generatedPath(number: number): string {
  const digits = String(number).padStart(4, "0");
  return `src/area${digits.slice(0, 3)}/module${digits}.ts`;
}

function source(file: number, isChanged: boolean): string {
  return Array.from({ length: FUNCTIONS_PER_FILE }, (_, index) => {
    const name = `${file}x${index}`;
    const [call, margin] = isChanged ? ["weigh", 25] : ["measure", 10];
    const first = isChanged && name === "0x0" ? MARKER : `${call}Base`;
    const steps = [1, 2, 3, 4].map(
      (step) =>
        `  const part${step} = ${call}(order.items[${step}], "rate-${name}", ${margin * step});`,
    );
    return `/** The price of an order under tariff ${name}. */
export function price${name}(order: Order, options: Options): number {
  if (order.items.length === 0) return options.minimum;
  const base = ${first}(order, options.currency);
${steps.join("\n")}
  const total = base + part1 + part2 + part3 + part4;
  log.debug("priced", { order: order.id, total });
  return Math.max(total, options.minimum);
}
`;
  }).join("\n");
}
