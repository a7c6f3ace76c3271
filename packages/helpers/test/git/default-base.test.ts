import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { findDefaultBase } from "../../src/git/default-base.ts";

async function baseOf(repo) {
  return (await findDefaultBase(repo, repo.git("rev-parse", "HEAD")))?.name;
}

/** A remote whose `other` branch has parted from main, and which has `head` checked out. */
function remoteWith(other, head = other) {
  const origin = createRepository({ "a.ts": "a\n" });
  origin.git("checkout", "--quiet", "-b", other);
  origin.commit("Theirs");
  origin.commit("Theirs too");
  origin.git("checkout", "--quiet", "main");
  origin.commit("Hotfix");
  origin.git("checkout", "--quiet", head);
  return origin;
}

function workFrom(repo, start) {
  repo.git("checkout", "--quiet", "-b", "feature", start);
  repo.commit("Mine", { "mine.ts": "mine\n" });
  return repo;
}

test.each([
  ["develop", "develop", "origin/develop"],
  ["4.x", "4.x", "origin/4.x"],
  ["develop", "develop", "origin/main"],
  ["develop", "main", "origin/develop"],
  ["release/2.0", "main", "origin/release/2.0"],
  ["next", "main", "origin/main"],
])(
  "beside %s, with %s the default, work that left %s has that base",
  async (other, head, start) => {
    expect(await baseOf(workFrom(remoteWith(other, head).clone(), start))).toBe(start);
  },
);

test.each(["main", "develop"])("on develop itself, the base is the default, %s", async (head) => {
  const repo = remoteWith("develop", head).clone("--branch=develop");
  expect(await baseOf(repo)).toBe(`origin/${head}`);
});

test("a pushed branch that is named like a release is not its own base", async () => {
  const repo = remoteWith("release/2.0", "main").clone("--branch=release/2.0");
  expect(await baseOf(repo)).toBe("origin/main");
});

test("in a fork the base is upstream's branch when origin's is stale", async () => {
  const upstream = createRepository({ "a.ts": "a\n" });
  const repo = upstream.clone().clone();
  upstream.commit("Newer");
  repo.git("remote", "add", "--fetch", "upstream", upstream.root);
  expect(await baseOf(workFrom(repo, "upstream/main"))).toBe("upstream/main");
});

test("a branch that already holds some of the work is not its base", async () => {
  const repo = workFrom(remoteWith("develop", "main").clone(), "origin/main");
  repo.git("update-ref", "refs/remotes/deploy/main", "HEAD");
  repo.git("checkout", "--quiet", "--detach", "origin/develop");
  repo.git("merge", "--quiet", "--no-edit", "feature");
  repo.git("update-ref", "refs/remotes/origin/develop", "HEAD");
  repo.git("checkout", "--quiet", "feature");
  repo.commit("More");
  expect(await baseOf(repo)).toBe("origin/main");
});

test("unpushed commits on main are part of the work", async () => {
  const repo = createRepository({ "a.ts": "a\n" }).clone();
  repo.commit("Unpushed");
  expect(await baseOf(workFrom(repo, "main"))).toBe("origin/main");
});

test("a tag with the name of a branch is not taken for it", async () => {
  const origin = createRepository({ "a.ts": "a\n" });
  const id = origin.git("rev-parse", "HEAD");
  for (const repo of [origin.clone(), origin]) {
    workFrom(repo, "HEAD");
    for (const name of ["main", "origin/main"]) repo.git("tag", name);
    expect(await findDefaultBase(repo, repo.git("rev-parse", "HEAD"))).toMatchObject({ id });
  }
});

test("a remote may have any name, and a clone of one topic branch has no base", async () => {
  const origin = remoteWith("topic");
  expect(await baseOf(origin.clone("--origin=github", "--branch=main"))).toBe("github/main");
  expect(await baseOf(origin.clone("--single-branch"))).toBeUndefined();
});
