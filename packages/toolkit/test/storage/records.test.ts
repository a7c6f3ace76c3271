import { appendFileSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, test } from "vitest";
import * as z from "zod";
import {
  appendRecord,
  readJsonLines,
  readRecord,
  readRecords,
  writeRecord,
} from "../../src/storage/records.ts";

const FORMAT = { version: 2, schema: z.object({ n: z.number() }) };

test("a record is read back, and a missing one is undefined", async () => {
  const path = join(scratchFolder(), "deep/one.json");
  expect(await readRecord(path, FORMAT)).toBeUndefined();
  await writeRecord(path, FORMAT, { n: 1 });
  expect(await readRecord(path, FORMAT)).toEqual({ n: 1 });
});

test("a record is replaced while another reader has it open", async () => {
  const path = join(scratchFolder(), "one.json");
  await writeRecord(path, FORMAT, { n: 1 });
  const reader = await open(path);
  await Promise.all([writeRecord(path, FORMAT, { n: 2 }), sleep(50).then(() => reader.close())]);
  expect(await readRecord(path, FORMAT)).toEqual({ n: 2 });
});

test("a record and its folder are private", { tags: "unix" }, async () => {
  const path = join(scratchFolder(), "deep/one.json");
  await writeRecord(path, FORMAT, { n: 1 });
  expect([path, join(path, "..")].map((place) => statSync(place).mode & 0o777)).toEqual([
    0o600, 0o700,
  ]);
});

test.each([
  ['{"version":3,"n":1}', "format version 3"],
  ['{"version":2,"n":"x"}', "is damaged"],
  ['{"n":1}', "is damaged"],
  ['{"version":2,', "is damaged"],
])("%s is refused", async (text, message) => {
  const path = join(scratchFolder(), "one.json");
  writeFileSync(path, text);
  await expect(readRecord(path, FORMAT)).rejects.toThrow(message);
});

test("a failed read names the file", async () => {
  const folder = scratchFolder();
  await expect(readRecord(folder, FORMAT)).rejects.toThrow(`Could not read ${folder} (EISDIR`);
});

test("a failed write names the file and leaves no temporary file", async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, "taken"));
  await expect(writeRecord(join(folder, "taken"), FORMAT, { n: 1 })).rejects.toThrow(
    `Could not write ${join(folder, "taken")}`,
  );
  expect(readdirSync(folder)).toEqual(["taken"]);
});

test("a torn last line costs no other record, and writers at once lose none", async () => {
  const path = join(scratchFolder(), "log.jsonl");
  await appendRecord(path, FORMAT, { n: 0 });
  appendFileSync(path, '{"version":2,"n":');
  const numbers = Array.from({ length: 40 }, (_, index) => index + 1);
  await Promise.all(numbers.map((n) => appendRecord(path, FORMAT, { n })));

  const read = (await readRecords(path, FORMAT)).map(({ n }) => n);
  expect(read.toSorted((a, b) => a - b)).toEqual([0, ...numbers]);
});

test("each line that holds no record is reported with its number and kind", async () => {
  const path = join(scratchFolder(), "log.jsonl");
  writeFileSync(path, '{"version":2,"n":1}\r\n\n{"version":3}\n{"version":2}\n{"vers');
  expect(await readJsonLines(path, FORMAT)).toMatchObject({
    records: [{ n: 1 }],
    faults: [
      { line: 3, kind: "newer" },
      { line: 4, kind: "damaged" },
      { line: 5, kind: "torn", text: '{"vers' },
    ],
  });
  await expect(readRecords(path, FORMAT)).rejects.toThrow(`Line 3 of ${path} has format version 3`);
});
