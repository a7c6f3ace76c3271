import { mkdirSync } from "node:fs";
import { createRepository } from "@pugi/testkit/repository";
import { onSmallDisks } from "@pugi/testkit/small-disks";
import { expect, test } from "vitest";
import { bySeat, finding } from "../test/replies.ts";
import { BIN, environment, model } from "./cli.ts";

test("on a full disk the verdict stands, nothing is lifted, and earlier records are whole", async () => {
  const repo = createRepository({ "a.ts": "one\n", ".gitignore": ".pugi\n" });
  repo.write({ "a.ts": "one\ntwo\n" });
  const disk = repo.path(".pugi");
  mkdirSync(disk);
  model.play(bySeat({ claude: finding("P0") }));

  // The long reason does not fit into what is left of the journal's last block.
  const script = `
    gate() { "${process.execPath}" "${BIN}" "$@" 2>&1; echo "exit $?"; echo ====; }
    gate --break-glass --reason first
    fill .pugi/filler
    gate --fresh --break-glass --reason "${"long ".repeat(2000)}"
    rm .pugi/filler
    gate --break-glass --reason third
    gate log`;
  const env = environment({ PUGI_HOME: `${disk}/home` });
  const output = await onSmallDisks(script, { disks: [disk], cwd: repo.root, env });
  const [, full, , log] = output.split("====\n");

  expect(full).toMatch(/^BLOCK: a P0/m);
  expect(full).toContain("Results are not being cached");
  expect(full).toContain("Nothing was lifted");
  expect(full).toMatch(/This run was not saved.*no space left/);
  expect(full).toContain("exit 1");
  expect(log.match(/BLOCK \(overridden\)/g)).toHaveLength(2);
  expect(log.match(/(?<=\(flag\): ).*/g)).toEqual(["third", "first"]);
});
