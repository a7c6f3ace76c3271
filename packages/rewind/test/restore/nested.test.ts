import { expect, test } from "vitest";
import { expectRoundTrip, pictureOf, Project } from "../project.ts";

const TWO_REPOSITORIES = `for name in api web; do
  git init -q -b main $name; mkdir $name/src; echo $name > $name/src/a.js; echo '*.log' > $name/.gitignore
  git -C $name add .; git -C $name commit -qm start; git -C $name gc -q; done`;

function folderOfRepositories() {
  const project = Project.withoutGit({});
  project.sh(TWO_REPOSITORIES);
  return project;
}

test("the files of several repositories are restored, each by its own ignore rules", () => {
  const change =
    "echo broken > api/src/a.js; rm -r web/src; echo n > api/new; echo l > api/x.log; git -C web commit -qam gone";
  return expectRoundTrip({ change, stays: ["api/x.log", "web/.git"] }, folderOfRepositories());
});

test("so are those of a repository in a repository in a repository", () => {
  return expectRoundTrip({
    setup: `git init -q outer; cd outer; ${TWO_REPOSITORIES}`,
    change: "echo x > outer/api/src/a.js; echo n > outer/n",
  });
});

test("a deleted repository gets its files back, and its .git is named as lost", async () => {
  const project = folderOfRepositories();
  const id = await project.checkpoint();
  project.sh("rm -rf api");
  expect((await project.restore(id)).lost).toEqual([
    { path: "api/.git", reason: "git", change: "gone" },
  ]);
  expect(project.read("api/src/a.js")).toBe("api\n");
});

test.each([
  ["untracked", ""],
  ["tracked", "git add -A"],
])(
  "a folder of %s files that became a repository is restored, whole or by name",
  async (_, track) => {
    const project = Project.create({ a: "a" });
    project.sh(`mkdir app; echo old | tee app/m.js app/n.js; ${track}`);
    const id = await project.checkpoint();
    project.sh("git init -q app; echo new | tee app/m.js app/n.js app/added");
    const git = pictureOf(project.path("app/.git"));

    await project.restore(id, "app/m.js");
    expect([project.read("app/m.js"), project.read("app/n.js")]).toEqual(["old\n", "new\n"]);
    expect((await project.restore(id)).files.map(({ path }) => path)).toEqual([
      "app/added",
      "app/n.js",
    ]);
    expect(pictureOf(project.path("app/.git"))).toEqual(git);
  },
);

test("a file in a repository made since goes when it is named, and the undo brings it back", async () => {
  const project = Project.create({ a: "a" });
  const id = await project.checkpoint();
  project.sh("git init -q sub; echo s > sub/s");
  expect((await project.restore(id, "sub/s")).files).toMatchObject([
    { path: "sub/s", action: "delete" },
  ]);
  await project.undo();
  expect(project.read("sub/s")).toBe("s\n");
});

test("another worktree inside the project changes only when it is named", async () => {
  const project = Project.create({ a: "old" });
  project.git("worktree", "add", "--quiet", "trees/other");
  const id = await project.turn("edit", { a: "new", "trees/other/a": "another agent's" });

  expect((await project.restore(id)).kept).toEqual([{ path: "trees/other", reason: "worktree" }]);
  expect(project.read("trees/other/a")).toBe("another agent's");
  await project.restore(id, "trees/other");
  expect(project.read("trees/other/a")).toBe("old");
  await project.undo();
  expect(project.read("trees/other/a")).toBe("another agent's");
});

test("repositories that the project ignores are restored too", () => {
  return expectRoundTrip({
    setup: `printf 'api/\\nweb\\n' > .gitignore; ${TWO_REPOSITORIES}`,
    change: "echo broken > api/src/a.js; rm -r web/src; echo n > api/new; echo l > api/x.log",
    stays: ["api/x.log"],
  });
});

test("inside a nested repository, the list says where its checkpoints are", async () => {
  const project = Project.create({ "api/a": "1" });
  project.git("init", "--quiet", "api");
  await project.checkpoint();
  expect((await new Project(project.path("api")).run(["list"])).text).toContain(
    `If the agent was started in ${project.root}, run rewind there.`,
  );
});
