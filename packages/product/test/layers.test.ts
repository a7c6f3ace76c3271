import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { cycles, type Edge, importsUnder, internalImports, PACKAGES } from "./imports.ts";

const NAMES = readdirSync(PACKAGES).filter((name) => existsSync(join(PACKAGES, name, "src")));

/** Top to bottom. A folder imports only from those after it. */
const GATE_LAYERS = [
  "commands",
  "backtest",
  "pipeline.ts",
  "publish",
  "report",
  "verdict",
  "cross-check",
  "findings",
  "review",
  "models",
  "context",
  "change",
  "forge",
  "store",
  "config",
  "record",
  "helpers",
];

/** The two files or folders, side by side in one folder, that an import leads from and to. */
function siblings({ from, to }: Edge) {
  const [fromParts, toParts] = [from.split("/"), to.split("/")];
  const depth = fromParts.findIndex((part, index) => part !== toParts[index]) + 1;
  return [fromParts, toParts].map((parts) => parts.slice(0, depth).join("/"));
}

/** The folders that hold the two files. A file directly in `src` is a layer of its own. */
function folders({ from, to }: Edge) {
  return [from, to].map((file) => (file.includes("/") ? dirname(file) : file));
}

test.each(NAMES)("no files or folders of %s import each other", (name) => {
  const imports = internalImports(name);
  expect([...new Set([...cycles(imports, siblings), ...cycles(imports, folders)])]).toEqual([]);
});

test("a cycle is found through nested folders, and between a folder and its parent", () => {
  const nested = [
    { from: "a/x/one.ts", to: "b/two.ts" },
    { from: "b/y/three.ts", to: "a/four.ts" },
  ];
  const parent = [
    { from: "a/one.ts", to: "a/x/two.ts" },
    { from: "a/x/two.ts", to: "a/three.ts" },
  ];
  expect(cycles(nested, siblings)).toHaveLength(2);
  expect(cycles(parent, folders)).toHaveLength(2);
});

test("packages depend on each other one way", () => {
  const imports = NAMES.flatMap((name) =>
    importsUnder(join(PACKAGES, name, "src"))
      .filter(({ to }) => to.startsWith("@pugi/"))
      .map(({ from, to }) => ({ from: `@pugi/${name}/${from}`, to })),
  );
  expect(imports).not.toEqual([]);
  expect(
    cycles(imports, ({ from, to }) => [from, to].map((path) => path.split("/")[1] ?? "")),
  ).toEqual([]);
});

test("the gate's folders import only from lower layers", () => {
  const layerOf = (file: string) => GATE_LAYERS.indexOf(file.split("/")[0] ?? "");
  const imports = internalImports("quad-review");
  const unlisted = imports.filter(({ from }) => from.includes("/") && layerOf(from) < 0);
  const upward = imports.filter(({ from, to }) => layerOf(to) >= 0 && layerOf(to) < layerOf(from));
  expect([...unlisted, ...upward].map(({ from, to }) => `${from} imports ${to}`)).toEqual([]);
});
