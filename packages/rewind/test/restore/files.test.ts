import { readdirSync, readFileSync, statSync } from "node:fs";
import { writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { describe, expect, test } from "vitest";
import { expectRoundTrip, Project, type Scenario } from "../project.ts";

const KINDS: Record<string, Scenario> = {
  "an edit, an addition and a deletion": {
    change: "echo x > a; mkdir -p n/m; echo n > n/m/new; rm -r b src",
  },
  "an untracked file that was renamed": { setup: "echo u > u", change: "mv u v" },
  "a file and a folder that swapped": {
    change: "rm -r a src; mkdir -p a/deep; echo x > a/deep/x; echo x > src",
  },
  "empty files and folders": {
    setup: "mkdir -p empty/inner; : > zero",
    change: "rm -r empty zero src/c; mkdir -p other/inner",
  },
  "hard links": { change: "echo x > a; rm b; ln a b" },
  "binary content over a megabyte": {
    setup: "head -c 1500000 /dev/urandom > blob",
    change: "head -c 1048576 /dev/urandom > blob",
  },
  "an edit with the same size and modification time": {
    setup: "touch -t 202001010000 a",
    change: "echo z > a; touch -t 202001010000 a",
  },
  "a read-only file": {
    setup: "chmod 444 a",
    change: "rm -f a; echo x > a; echo x > b; chmod 444 b",
  },
  "names with CJK and spaces": { setup: "echo 1 > 日本語", change: "rm 日本語; echo 2 > 's p é'" },
  "a name that changed case": { change: "mv a A; mv src SRC" },
};

const UNIX_KINDS: Record<string, Scenario> = {
  "an executable bit": { setup: "chmod +x a", change: "chmod -x a; chmod +x b" },
  "private files and folders": {
    setup: "chmod 600 a; chmod 700 src; chmod 2750 b",
    change: "rm -r a src; echo x > a; chmod 644 b",
  },
  "permissions alone": { change: "chmod 600 a; chmod 700 src" },
  "permissions of everything": { setup: "mkdir empty", change: "chmod -R go= a b src empty" },
  "read-only files and folders": {
    setup: "chmod 444 a",
    change: "rm -f a; echo x > a; echo x > src/c; echo n > src/n; chmod 555 src",
  },
  links: {
    setup: "ln -s a link; ln -s nowhere dangling; ln -s src folder",
    change: "rm link dangling folder a; ln -s b link; echo x > dangling; ln -s b a",
  },
  "names with CJK, quotes, line breaks, spaces, colons and wildcards": {
    setup: `mkdir ':(top)'; for n in 日本語 'q"q' "$(printf 'l\\nb')" ' s p ' ':c' ':(top)/*' -rf 'b\\s'; do echo 1 > "./$n"; done; git add 日本語`,
    change: `for n in 日本語 'q"q' "$(printf 'l\\nb')" ':(top)/*' ':!new'; do echo 2 > "./$n"; done; rm -- ' s p ' :c -rf`,
  },
  "a pipe made later": { change: "mkfifo pipe; echo x > a", stays: ["pipe"] },
};

const LEFT_OUT: Record<string, Scenario> = {
  "a named file that became a folder with an ignored file": {
    setup: "echo '*.log' > .gitignore",
    change: "rm a; mkdir -p a/empty; echo keep > a/x.log; chmod 600 a/x.log; echo y > a/y",
    named: ["a"],
  },
  "a file that became an ignored folder": {
    setup: "echo 'a/' > .gitignore",
    change: "rm a; mkdir -p a/b a/empty; echo keep > a/b/x; chmod 700 a/b",
  },
  "a secret that was ignored and made later": {
    change: "echo secret.cfg > .gitignore; echo s > secret.cfg",
    stays: ["secret.cfg"],
  },
  "a .env that was ignored and made later": {
    change: "echo .env > .gitignore; echo s > .env",
    stays: [".env"],
  },
  "an ignored secret whose rule was dropped": {
    setup:
      "printf 'secret\\nbuild/\\n' > .gitignore; echo s > secret; mkdir build; echo o > build/o",
    change: "rm .gitignore; echo t > secret; echo p > build/p",
    stays: ["secret", "build"],
  },
  "a captured file that was later ignored and edited": {
    setup: "echo 1 > notes",
    change: "echo notes > .gitignore; echo 2 > notes",
  },
  "a captured folder that was later ignored": {
    setup: "mkdir -p out/sub; echo 1 > out/one; echo 2 > out/sub/two",
    change:
      "echo out/ > .git/ignore; git config core.excludesFile $PWD/.git/ignore; rm -r out/sub; echo 3 > out/one; echo n > out/new",
    stays: ["out/new"],
  },
  "a folder that was later ignored and made private": {
    setup: "mkdir out",
    change: "echo out > .gitignore; echo o > out/o; chmod 700 out",
    stays: ["out/o"],
  },
  "an ignored but tracked file, edited": {
    setup: "printf 'a\\nsrc/\\n' > .gitignore; echo o > src/other",
    change: "echo x > a; echo x > src/c; echo p > src/other",
    stays: ["src/other"],
  },
  "an ignored but tracked file, untouched": { setup: "echo a > .gitignore", change: "echo x > b" },
  "a file in info/exclude": {
    setup: "mkdir .git/info; echo 'local*' > .git/info/exclude; echo 1 > local",
    change: "echo 2 > local; echo 3 > local2; echo x > a",
    stays: ["local", "local2"],
  },
  "a new folder that holds an ignored file": {
    setup: "echo '*.pyc' > .gitignore",
    change: "mkdir pkg; echo o > pkg/m.pyc; echo x > a",
    stays: ["pkg"],
  },
  "a 24 MB untracked file at the checkpoint": {
    setup: "resize 24 big",
    change: "echo more >> big; echo x > a",
    stays: ["big"],
  },
  "a 24 MB untracked file made later": {
    change: "resize 24 big; echo x > a",
    stays: ["big"],
  },
  "a 12 MB untracked file that shrank": {
    setup: "resize 12 big",
    change: "echo small > big; echo x > a",
    stays: ["big"],
  },
  "a small untracked file that grew past the cap": {
    setup: "echo 1 > log",
    change: "resize 11 log",
  },
  "quad-review's sentinel, journal and logs": {
    setup:
      "mkdir .pugi; echo why > .pugi/quad-review-override; echo 1 > .pugi/quad-review-overrides.jsonl",
    change:
      "cd .pugi; rm *override; echo 2 >> quad-review-overrides.jsonl; mkdir quad-review-log; echo r > quad-review-log/run; echo x > ../a",
    stays: [".pugi"],
  },
};

describe("a restore and its undo are exact with", () => {
  test.each(Object.entries({ ...KINDS, ...LEFT_OUT }))("%s", (_, scenario) =>
    expectRoundTrip(scenario),
  );

  test.each(Object.entries(UNIX_KINDS))("%s", { tags: "unix" }, (_, scenario) =>
    expectRoundTrip(scenario),
  );

  test("names that are not UTF-8", { tags: "linux" }, async () => {
    await expectRoundTrip({
      setup: `d=$(printf 'd\\377'); mkdir $d; echo 1 > $d/$(printf 'f\\351')`,
      change: `rm -r d*; echo 2 > $(printf 'n\\376')`,
    });
  });

  test("a folder without git", async () => {
    const project = Project.withoutGit({ a: "a", ".gitignore": "*.log", "src/c": "c" });
    await expectRoundTrip(
      { change: "echo x > a; rm -r src; echo l > x.log", stays: ["x.log"] },
      project,
    );
  });

  test("a folder that became a repository", async () => {
    await expectRoundTrip({ change: "git init -q; echo x > a" }, Project.withoutGit({ a: "a" }));
  });

  test("a parent that became a link, which is never followed", { tags: "unix" }, async () => {
    const outside = scratchFolder("outside");
    writeFiles(outside, { c: "not ours" });
    await expectRoundTrip({ change: `rm -r src; ln -s ${outside} src` });
    await expectRoundTrip({
      setup: "mkdir out; echo 1 > out/c",
      change: `rm -r out; ln -s ${outside} out; echo out > .gitignore`,
    });
    expect(readdirSync(outside)).toEqual(["c"]);
    expect(readFileSync(`${outside}/c`, "utf8")).toBe("not ours");
  });
});

test("only the files that differ are written, by a restore and by its undo", async () => {
  const names = Array.from({ length: 200 }, (_, index) => `d${index % 10}/f${index}`);
  const project = Project.create(Object.fromEntries(names.map((name) => [name, name])));
  const id = await project.checkpoint();
  project.write({ "d0/f0": "changed" });
  const signatures = () => names.slice(1).map((name) => statSync(project.path(name)).ctimeMs);
  const before = signatures();

  await project.restore(id);
  await project.undo();
  expect(signatures()).toEqual(before);
});

test("an ignored file survives going back past its rule, a checkpoint there, and coming forward", async () => {
  const project = Project.create({ a: "a" });
  const early = await project.checkpoint();
  project.write({ ".gitignore": "x", x: "precious" });
  const late = await project.checkpoint();

  await project.restore(early);
  await project.checkpoint();
  const { kept } = await project.restore(late);
  expect(project.read("x")).toBe("precious");
  expect(kept).toEqual([]);
});

// Only root can give a file away, so for anyone else this checks that the owner stays their own.
test(
  "what a restore makes again belongs to the owner of its folder",
  { tags: "unix" },
  async () => {
    const project = Project.create({ "src/a": "a", "src/deep/b": "b" });
    if (process.getuid?.() === 0) project.sh("chown -R 1234:5678 src");
    function ownerOf(path: string): string {
      const { uid, gid } = statSync(project.path(path));
      return `${uid}:${gid}`;
    }
    const id = await project.checkpoint();
    project.write({ "src/a": null, "src/deep": null });
    await project.restore(id);
    expect(["src/a", "src/deep", "src/deep/b"].map(ownerOf)).toEqual(Array(3).fill(ownerOf("src")));
  },
);
