// Appends versions of plan M to a run, and prints the number of each once it is acknowledged.

import { appendEvent } from "../../src/runs/store.ts";

const [root = "", id = "", total] = process.argv.slice(2);
const check = { files: [], warnings: [] };

for (let number = 1; number <= Number(total); number++) {
  const markdown = `${process.pid} ${number} ${"x".repeat(100_000)}`;
  await appendEvent(root, id, { type: "plan", time: 0, author: "M", markdown, check });
  process.stdout.write(`${number}\n`);
}
