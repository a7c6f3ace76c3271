import { execFileSync } from "node:child_process";
import { appendFileSync, copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { createRepository, type TestRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { withAncestors } from "../src/helpers/snapshot/base/paths.ts";

const FILE_BYTES = 2048;

/** A packed repository of 2 kB files, ten to a folder or all in one, and plain git's way to snapshot it. */
export class BenchProject {
  readonly root: string;
  readonly #repository: TestRepository = createRepository();
  readonly #paths: string[];
  readonly #privateGit: NodeJS.ProcessEnv;
  #edits = 0;

  /** Projects of different names share no content. */
  constructor(size: number, { isFlat = false, name = "" } = {}) {
    this.root = this.#repository.root;
    const digits = String(size - 1).length;
    this.#paths = Array.from({ length: size }, (_, index) => {
      const number = String(index).padStart(digits, "0");
      return isFlat ? `data/sample-${number}.ts` : `${number.replace(/\d(?=\d)/g, "dir$&/")}.ts`;
    });
    const files = this.#paths.map((path) => {
      const content = `// ${name}${path}\n`.padEnd(FILE_BYTES, "export const value = 1;\n");
      return `M 100644 inline ${path}\ndata ${FILE_BYTES}\n${content}\n`;
    });
    const commit = "commit refs/heads/main\ncommitter Test <test@example.com> 0 +0000\ndata 0\n";
    execFileSync("git", ["fast-import", "--quiet", "--depth=0"], {
      cwd: this.root,
      input: commit + files.join(""),
    });
    this.#repository.git("reset", "--quiet", "--hard");

    const scratch = scratchFolder("baseline");
    mkdirSync(join(scratch, "objects"));
    copyFileSync(join(this.root, ".git", "index"), join(scratch, "index"));
    this.#privateGit = {
      ...process.env,
      GIT_INDEX_FILE: join(scratch, "index"),
      GIT_OBJECT_DIRECTORY: join(scratch, "objects"),
      GIT_ALTERNATE_OBJECT_DIRECTORIES: join(this.root, ".git", "objects"),
    };
  }

  /** Changes files that are spread over the tree, and others each time. */
  edit(amount: number): string[] {
    const stride = Math.floor(this.#paths.length / amount);
    const offset = (this.#edits++ * 37) % stride;
    const paths = this.#paths.filter((_, index) => index % stride === offset).slice(0, amount);
    for (const path of paths) appendFileSync(join(this.root, path), `// edit ${this.#edits}\n`);
    return paths;
  }

  /** Every file and folder that was committed, as absolute paths. */
  places(): string[] {
    const paths = new Set(this.#paths.flatMap((path) => withAncestors(path)));
    return [...paths].map((path) => join(this.root, path));
  }

  addFile(): void {
    this.#repository.write({ [`dir0/new-${this.#edits++}.ts`]: `// new ${this.#edits}\n` });
  }

  gitSnapshot(): string {
    this.#git(["add", "-A"]);
    return this.#git(["write-tree"]).trim();
  }

  gitRestore(tree: string, paths: string[]): void {
    this.#git(["restore", `--source=${tree}`, "--worktree", "--", ...paths]);
  }

  #git(args: string[]): string {
    return execFileSync("git", args, { cwd: this.root, env: this.#privateGit, encoding: "utf8" });
  }
}
