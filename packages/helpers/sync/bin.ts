import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { sync } from "./sync.ts";

const { values, positionals } = parseArgs({
  options: { check: { type: "boolean", default: false } },
  allowPositionals: true,
});
const packages = resolve(import.meta.dirname, "../..");
const faults = sync(packages, { check: values.check, plugins: positionals });
for (const fault of faults) process.stderr.write(`${fault}\n`);
process.exitCode = faults.length > 0 ? 1 : 0;
