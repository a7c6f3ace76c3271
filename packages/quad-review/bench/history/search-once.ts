// Searches for what the tip of a branch undoes, and prints the milliseconds that it took.

import { searchHistory } from "../../src/context/history/search.ts";
import { readChanges } from "../../src/helpers/git/changes.ts";
import { firstParent, openRepository } from "../../src/helpers/git/repository.ts";

const [folder = "", head = ""] = process.argv.slice(2);
const repository = await openRepository(folder);
const base = await firstParent(repository, head);
const { files } = await readChanges(repository, { base, head }, { context: 10 });

const start = performance.now();
const { hits } = await searchHistory(
  repository,
  { base, files, messages: [] },
  { deadlineMs: 120_000 },
);
const ms = performance.now() - start;

if (hits[0]?.strength !== "strong") {
  throw new Error(`The search missed the fix that ${head} undoes.`);
}
console.log(ms);
