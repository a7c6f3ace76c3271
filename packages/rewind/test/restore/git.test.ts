import { scratchFolder } from "@pugi/testkit/scratch";
import { describe, expect, test } from "vitest";
import { plugin } from "../../src/plugin.ts";
import { expectRoundTrip, Project, type Scenario } from "../project.ts";

const COMMIT = "git add -A; git commit -qm more";
const PACKED = `${COMMIT}; git gc -q`;
const SUBMODULE = `
  git init -q ../$(basename $PWD).git; from=$PWD.git; echo s > $from/s; echo '*.o' > $from/.gitignore
  git -C $from add .; git -C $from commit -qm s
  git -c protocol.file.allow=always submodule -q add $from sub; rm -rf $from`;

const CONVERSIONS: Record<string, Scenario> = {
  "autocrlf and an LF file": {
    setup: "git config core.autocrlf true; git gc -q",
    change: "printf 'x\\r\\n' > a",
  },
  "autocrlf and a CRLF file": {
    setup: `git config core.autocrlf true; printf 'a\\r\\nb\\r\\n' > a; ${PACKED}`,
    change: "echo x > a",
  },
  "text=auto and mixed endings": {
    setup: `echo '* text=auto' > .gitattributes; printf 'a\\r\\nb\\n' > a; ${PACKED}`,
    change: "printf 'x\\ny\\r\\n' > a",
  },
  "eol=crlf and an LF file": {
    setup: `echo '* eol=crlf' > .gitattributes; ${PACKED}`,
    change: "echo x > a",
  },
  "a lossy clean filter": {
    setup: `git config filter.f.clean 'grep -v secret'; echo 'a filter=f' > .gitattributes; echo secret >> a; ${PACKED}`,
    change: "printf 'x\\nsecret 2\\n' > a",
  },
  "a filter of the same length that was removed after the file was added": {
    setup: `git config filter.f.clean 'tr a-z A-Z'; echo 'a filter=f' > .gitattributes
      echo lower > a; touch -t 202001010000 a; ${PACKED}; rm .gitattributes; git config --unset filter.f.clean`,
    change: "echo x > a",
  },
  ident: {
    setup: `echo 'a ident' > .gitattributes; echo '$Id: by hand $' > a; ${PACKED}`,
    change: "echo '$Id$' > a",
  },
};

const STATES: Record<string, Scenario> = {
  "assume-unchanged": {
    setup: "git update-index --assume-unchanged a; echo mine > a",
    change: "echo x > a",
  },
  "skip-worktree": {
    setup: "git update-index --skip-worktree a; echo mine > a",
    change: "echo x > a",
  },
  "a sparse checkout": {
    setup: "git sparse-checkout set --sparse-index other",
    change: "echo x > a",
  },
  "a merge conflict": {
    setup: `git switch -qc side; echo s > a; ${COMMIT}; git switch -q main; echo m > a; ${COMMIT}; ! git merge side`,
    change: "echo resolved > a",
  },
  "changes staged later": { change: "echo x > a; echo n > n; git add -A" },
  "a commit made later": { change: `echo x > a; echo n > n; ${COMMIT}` },
  "a stash": { setup: "echo s > a; git stash -q", change: "echo x > a" },
  "index.lock held": { setup: ": > .git/index.lock", change: "echo x > a" },
  "gc --prune=now": {
    setup: "git gc -q; echo dirty > a; echo u > u",
    change: "echo x > a; rm u b; git gc -q --prune=now",
  },
  "an amend, an expired reflog and gc": {
    setup: "git gc -q",
    change:
      "echo x > a; git commit -qa --amend -m new; git reflog expire --expire=now --all; git gc -q --prune=now",
  },
  "a .git that was deleted": { setup: "git gc -q", change: "rm -rf .git a" },
  "a nested repository with no commit": {
    setup: "git init -q sub; echo s > sub/s; echo 1 > a",
    change: "echo 2 > a",
  },
  "a nested repository made later": {
    change:
      "git init -q sub; echo s > sub/s; git -C sub add s; git -C sub commit -qm s; echo x > a",
    stays: ["sub"],
  },
  "a nested repository where a file was": {
    change: "rm a; git init -q a; echo s > a/s; echo x > b",
    stays: ["a"],
  },
  "a repository inside a folder where a file was": {
    change: "rm a; git init -q a/inner; echo x > b",
    stays: ["a"],
  },
  "edits inside a submodule": {
    setup: `${SUBMODULE}; ${COMMIT}`,
    change: "echo x > sub/s; echo n > sub/n; echo o > sub/x.o",
    stays: ["sub/x.o"],
  },
  "a submodule added later": { change: `${SUBMODULE}; echo x > a`, stays: ["sub"] },
  "a submodule that git cannot open": {
    setup: `${SUBMODULE}; ${COMMIT}; rm -rf .git/modules`,
    change: "echo x > a; echo x > sub/s",
    stays: ["sub"],
  },
};

describe("a restore and its undo are exact, and leave git's files alone, with", () => {
  test.each(Object.entries({ ...CONVERSIONS, ...STATES }))("%s", (_, scenario) =>
    expectRoundTrip(scenario),
  );

  test("an executable bit with fileMode off", { tags: "unix" }, async () => {
    await expectRoundTrip({
      setup: "git config core.fileMode false; chmod +x a",
      change: "chmod -x a; chmod +x b",
    });
  });

  test("an unborn HEAD", async () => {
    await expectRoundTrip(
      { setup: "echo a > a", change: "echo x > a; echo n > n" },
      Project.create(),
    );
  });

  test("a linked worktree", async () => {
    const main = Project.create({ a: "a" });
    const linked = new Project(scratchFolder("linked"));
    main.git("worktree", "add", "--quiet", linked.root);
    await expectRoundTrip({ change: "echo x > a; echo n > n" }, linked);
    expect(main.read("a")).toBe("a");
  });

  test("a SHA-256 repository", async () => {
    const setup = `git init -q --object-format=sha256; ${PACKED}`;
    await expectRoundTrip({ setup, change: "echo x > a" }, Project.withoutGit({ a: "a" }));
  });
});

test("a nested repository is listed as kept", async () => {
  const project = Project.create({ a: "a" });
  const id = await project.checkpoint();
  project.sh("git init -q sub; echo x > a");
  expect((await project.run(["restore", id, "--yes"])).text).toContain(
    "sub (a nested repository made since)",
  );
});

test("nothing shows in the log or travels with a mirror push", async () => {
  const project = Project.create({ a: "a" });
  const mirror = new Project(scratchFolder("mirror"));
  mirror.git("init", "--quiet", "--bare");
  await project.restore(await project.turn("write a secret", { secret: "hunter2" }));

  project.git("push", "--quiet", "--mirror", mirror.root);
  expect(project.git("log", "--all", "--format=%s")).toBe("Start");
  expect(mirror.git("for-each-ref", "--format=%(refname)")).toBe("refs/heads/main");
  expect(mirror.git("cat-file", "--batch-all-objects", "--batch")).not.toContain("hunter2");
});

test("a second session that starts, prunes and runs gc takes nothing from the first", async () => {
  const project = Project.create({ a: "committed" });
  project.write({ a: "uncommitted" });
  const id = await project.turn("first", { a: "edited" });

  await plugin.hooks?.sessionStart?.(
    project.host("second", { options: { keepDays: 0, maxStoreMegabytes: 0 } }),
  );
  project.git("gc", "--quiet", "--prune=now");
  await project.restore(id);
  expect(project.read("a")).toBe("uncommitted");
});
