import { createHash } from "node:crypto";
import { lstatSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createRepository, writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { shellTool, type ShellSetup } from "../../src/shell/tool.ts";

/** Every file that a planner may not read holds this word. */
export const SECRET = "hunter2";

/** A small project with each kind of file that is off limits: committed, ignored and linked. */
export function createProject() {
  const repository = createRepository({
    "README.md": "# Title\n\nadd a title\n",
    "package.json": '{ "name": "demo", "scripts": { "test": "vitest" } }\n',
    "data.csv": "b,2\na,10\na,10\n",
    "docs/guide.md": "How to add.\n",
    "src/app.ts": 'import { add } from "./math.ts";\n\nadd(1, 2);\n',
    "src/math.ts": "export const add = (a, b) => a + b;\nexport const zero = 0;\n",
    "certs/site.pem": `add ${SECRET}\n`,
    ".env.example": "KEY=\n",
    ".gitignore": "dist/\nnode_modules/\n",
  });
  repository.write({ ".env": `add=${SECRET}\n`, "dist/out.js": `add("${SECRET}");\n` });
  const outside = scratchFolder("outside");
  writeFiles(outside, { file: `add ${SECRET}\n` });
  symlinkSync(outside, repository.path("outside"));
  symlinkSync(".env", repository.path("innocent.txt"));
  return repository;
}

export function readCases(name: "allowed" | "refused") {
  return readFileSync(join(import.meta.dirname, "cases", `${name}.txt`), "utf8")
    .split("\n")
    .filter((line) => line !== "" && !line.startsWith("#"))
    .map((line) => {
      const [command = "", word = ""] = line.replaceAll("⏎", "\n").split(" ⇒ ");
      return { command, word };
    });
}

/** Runs commands as a planner would. A refusal comes back as its text. */
export function openShell(root: string, setup: Partial<ShellSetup> = {}) {
  const tool = shellTool({ root, grants: [], timeoutSeconds: 50, ...setup });
  return (command: string, signal = new AbortController().signal) =>
    tool.run({ command }, { signal }).catch((error: Error) => error.message);
}

/** The time and bytes of everything under a folder, `.git` included. */
export function fingerprint(root: string) {
  const prints: Record<string, string> = {};
  for (const name of readdirSync(root, { recursive: true, encoding: "utf8" })) {
    const path = join(root, name);
    const stats = lstatSync(path);
    const hash = stats.isFile() && createHash("sha1").update(readFileSync(path)).digest("hex");
    prints[name] = `${stats.mtimeMs} ${hash}`;
  }
  return prints;
}
