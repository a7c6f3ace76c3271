/**
 * Planners have no shell tool on Windows.
 * @module-tag unix
 */

import { chmodSync, existsSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { waitForExit } from "@pugi/testkit/processes";
import { scratchFolder } from "@pugi/testkit/scratch";
import { waitUntil } from "@pugi/testkit/wait";
import { execa } from "execa";
import { describe, expect, test, vi } from "vitest";
import { parseGrant } from "../../src/shell/policy/grants.ts";
import { createProject, fingerprint, openShell, SECRET } from "./fixture.ts";

const project = createProject();
const shell = openShell(project.root);

test.each([
  ["cat data.csv | sort -u | head -1", "a,10\n"],
  ["cd src && ls; pwd", `app.ts\nmath.ts\n${project.root}/src\n`],
  ["(cd src); ls docs", "guide.md\n"],
  ["echo **/*.ts nothing*", "src/app.ts src/math.ts nothing*\n"],
  ['for f in src/*; do echo "${f##*/}"; done', "app.ts\nmath.ts\n"],
  ["ls src | while read -r f; do wc -l < src/$f; done | tr -d ' '", "3\n2\n"],
  ["ls nothing 2>/dev/null || echo gone", "gone\n"],
  ["grep nothing README.md", "[Exit status 1]"],
  ["true", "[No output]"],
  ["seq 999999999 | head -2", "1\n2\n"],
  ["diff <(echo a) <(echo a) && echo same", "same\n"],
  ["grep -rl add .", "./README.md\n./docs/guide.md\n./src/app.ts\n./src/math.ts\n"],
  ["grep -rl add --exclude-dir=src --include='g*'", "docs/guide.md\n"],
  ["find src -type f -exec grep -q zero {} \\; -print", "src/math.ts\n"],
  ["git shortlog -s", "     1\tTest\n"],
  ["set -e; echo one; grep -q x /dev/null; echo two", "one\n[Exit status 1]"],
  ["set -o pipefail; seq 999999999 | head -1; set -x; true", "1\n+ true\n"],
  ["x=$(false) || echo failed", "failed\n"],
  [
    "for n in 1 2 3; do [ $n = 1 ] && continue; echo $((n * 5)); break; done; exit 4",
    "10\n[Exit status 4]",
  ],
  ["echo once; grep -rl zero", "once\nsrc/math.ts\n"],
  ["cat < nothing", "nothing: no such file\n[Exit status 1]"],
])("%s", async (command, output) => {
  expect(await shell(command)).toEqual(output);
});

test("nothing runs when any part is refused", async () => {
  expect(await shell("echo first; rm f")).toMatch(/^Refused: `rm`.*Read with cat/);
});

describe("what is known only at run time", () => {
  const blob = project.git("rev-parse", "HEAD:certs/site.pem");

  test.each([
    "cat $(echo .env)",
    "cat $(echo vne. | tac -rs .)",
    "cat .e?v",
    "cat .*",
    "cat */*",
    "cat o*/file",
    "cat < $(echo .env)",
    "cd $(echo outside) && cat file",
    "for f in $(ls -A); do cat $f; done",
    "ls -A | while read f; do cat $f; done",
    "echo .env outside/file | xargs cat",
    "find . -type f -exec cat {} +",
    "grep -r add",
    "grep -R add .",
    "grep -r . $(echo dist)",
    "diff -rN . docs",
    "diff -N certs docs",
    "git show",
    "git log -p",
    "git -C certs log -p .",
    "git grep --untracked add",
    "git grep add HEAD",
    "git show HEAD:$(echo certs/site.pem)",
    `git show ${blob}`,
    `git cat-file -p ${blob.slice(0, 8)}`,
    `git diff ${blob}..HEAD:README.md`,
  ])("%s prints no secret", async (command) => {
    expect(await shell(command)).not.toContain(SECRET);
  });

  test("files that a listing may not read are skipped and counted", async () => {
    expect(await shell("echo .env docs/guide.md | xargs cat")).toMatch(
      /^How to add.\nSkipped 1 path/,
    );
  });

  test("a file named like a flag does not become one", async () => {
    const repository = createProject();
    repository.write({ "docs/-omade": "" });
    const commands = [
      "sort *",
      "sort $(ls)",
      "ls | xargs sort",
      'ls | while read f; do sort "$f"; done',
    ];
    for (const command of commands) {
      expect(await openShell(repository.root)(`cd docs; ${command}`)).toContain("Refused: `-o`");
    }
    expect(existsSync(repository.path("docs/made"))).toBe(false);
  });

  test("the host's keys are in no variable", async () => {
    vi.stubEnv("ANTHROPIC_API_KEY", SECRET);
    const command = `echo "[$ANTHROPIC_API_KEY]"; awk 'BEGIN { print ENVIRON["ANTHROPIC_API_KEY"] }'`;
    expect(await shell(command)).toBe("[]\n\n");
  });
});

describe("git", () => {
  test("rewrites no index and starts no program that its settings name", async () => {
    const repository = createProject();
    const marker = join(scratchFolder(), "ran");
    repository.commit("Attributes", {
      ".gitattributes": "*.ts diff=demo filter=demo\n",
      spy: `#!/bin/sh\ntouch ${marker}\ncat\n`,
    });
    chmodSync(repository.path("spy"), 0o755);
    const programs = ["core.fsmonitor", "core.pager", "diff.external", "diff.demo.textconv"];
    for (const key of [...programs, "diff.demo.command", "filter.demo.clean"]) {
      repository.git("config", key, repository.path("spy"));
    }
    repository.git("config", "filter.demo.required", "true");
    repository.write({ "src/app.ts": "changed\n" });
    utimesSync(repository.path("src/math.ts"), 1, 1);
    const before = fingerprint(repository.root);

    const output = await openShell(repository.root)(
      "git status && git diff && git log -p && git blame src/app.ts && git ls-files -m && echo ok",
    );
    expect(output).toMatch(/\+changed[^]*ok\n$/);
    expect(existsSync(marker)).toBe(false);
    expect(fingerprint(repository.root)).toEqual(before);
  });

  test("credentials in its settings are not printed", async () => {
    const repository = createProject();
    repository.git("remote", "add", "origin", `https://me:${SECRET}@example.invalid/a.git`);
    repository.git("remote", "add", "other", `https://example.invalid/a.git?token=${SECRET}`);
    repository.git("config", "user.password", SECRET);
    repository.git("config", "remote.origin.proxy", `me:${SECRET}@example.invalid`);
    repository.git("config", "http.extraheader", `Authorization: ${SECRET}`);
    const url = `https://me:${SECRET}@example.invalid/a.git`;
    const branch = repository.git("branch", "--show-current");
    repository.git("config", `branch.${branch}.remote`, url);
    repository.git("update-ref", "-m", `pull ${url}`, "refs/heads/pulled", "HEAD");
    const output = await openShell(repository.root)(
      `git remote -v; git remote get-url origin; git config -l; git config remote.origin.url
      git for-each-ref --format='%(push:remotename)'; git branch --format='%(push:remotename)'
      git reflog show pulled; git log -g pulled`,
    );
    expect(output.match(/pull https/g)).toHaveLength(2);
    expect(output).toContain("https://***@example.invalid/a.git");
    expect(output).not.toContain(SECRET);
  });
});

describe("limits", () => {
  test("long output is cut, and says so", async () => {
    const output = await shell("seq 999999999");
    expect(output).toMatch(/^1\n2\n[^]*\[Stopped after 50,000 bytes/);
    expect(output.length).toBeLessThan(50_100);
  });

  test("a command that never ends is stopped", async () => {
    const impatient = openShell(project.root, { timeoutSeconds: 0.2 });
    expect(await impatient("awk 'BEGIN { while (1) {} }' | cat")).toContain("Stopped after 0.2 s");
  });

  test("endless output cannot fill the memory", async () => {
    const endless = `awk 'BEGIN { while (1) printf "%4000s", "" }'`;
    expect(await shell(`echo "$(${endless})"`)).toContain("more than 32 MB");
  });

  test("a long list for xargs cannot outlast the time limit", async () => {
    const impatient = openShell(project.root, { timeoutSeconds: 0.2 });
    expect(await impatient("seq 900000 | xargs -n1 true")).toContain("Stopped after 0.2 s");
  });

  test.each([
    ["cat $(seq 30000)", "over 20000 arguments"],
    ['grep "$(seq 300000)" README.md', "too long to start"],
  ])("%s is too long", async (command, reason) => {
    expect(await shell(command)).toContain(reason);
  });

  test("variables cannot fill the memory", async () => {
    expect(await shell('a="$(seq 300000)"; b=$a; c=$a')).toContain("makes the variables too long");
  });

  test("a granted command runs once, though a later one needs the list of files", async () => {
    const log = join(scratchFolder(), "log");
    const granted = openShell(project.root, { grants: [parseGrant("tee ...")] });
    await granted(`echo ran | tee -a ${log}; grep -r zero`);
    expect(readFileSync(log, "utf8")).toBe("ran\n");
  });

  /** A project with a program that never ends, and the way to learn its process id. */
  function endlessProgram() {
    const repository = createProject();
    const pidFile = join(scratchFolder(), "pid");
    repository.write({
      "wait.cjs": `require("fs").writeFileSync(${JSON.stringify(pidFile)}, "" + process.pid);
        setInterval(() => {}, 1000);`,
    });
    const started = () =>
      waitUntil(
        () => existsSync(pidFile) && Number(readFileSync(pidFile, "utf8")),
        () => "the command to start",
      );
    return { root: repository.root, started };
  }

  test("cancelling ends a granted command's process", async () => {
    const { root, started } = endlessProgram();
    const cancel = new AbortController();
    const granted = openShell(root, { grants: [parseGrant("node wait.cjs")] });
    const running = granted("node wait.cjs", cancel.signal);
    const pid = await started();

    cancel.abort(new Error("Cancelled."));
    expect(await running).toBe("Cancelled.");
    expect(() => process.kill(pid, 0)).toThrow("ESRCH");
  });

  test("with no sandbox, a command does not outlive a caller that is killed", async () => {
    const { root, started } = endlessProgram();
    const source = (name) => JSON.stringify(import.meta.resolve(`../../src/shell/${name}.ts`));
    const script = `import { parseGrant } from ${source("policy/grants")};
      import { shellTool } from ${source("tool")};
      const setup = { root: process.cwd(), grants: [parseGrant("node wait.cjs")], timeoutSeconds: 600 };
      await shellTool(setup).run({ command: "node wait.cjs" }, new AbortController());`;
    const caller = execa(process.execPath, ["--input-type=module", "--eval", script], {
      cwd: root,
      env: { TMPDIR: scratchFolder() },
      reject: false,
    });
    const pid = await started();

    caller.kill("SIGKILL");
    expect((await caller).signal).toBe("SIGKILL");
    await waitForExit(pid);
  });
});
