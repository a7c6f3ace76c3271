import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createRepository, writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { systemProgram } from "@pugi/testkit/system-programs";
import { afterEach, expect, test, vi } from "vitest";
import { openForge } from "../../src/forge/open.ts";

afterEach(() => vi.unstubAllEnvs());

function forgeOf(remotes, config = {}) {
  const repo = createRepository();
  for (const [name, url] of Object.entries(remotes)) repo.git("remote", "add", name, url);
  for (const setting of Object.entries(config)) repo.git("config", ...setting);
  return openForge(repo);
}

/** The real ssh finds its settings by the account, not by HOME. */
function useSshConfig(text) {
  const folder = scratchFolder();
  writeFiles(folder, { config: text });
  const script = `#!/bin/sh\nexec ${systemProgram("ssh")} -F ${folder}/config "$@"\n`;
  writeFileSync(join(folder, "ssh"), script, { mode: 0o755 });
  vi.stubEnv("PATH", folder + delimiter + process.env.PATH);
}

test.each([
  "https://github.com/acme/shop",
  "https://x-access-token:secret@GitHub.com/acme/shop.git/",
  "git@github.com:acme/shop.git",
  "git@github.com-work:acme/shop.git",
  "ssh://git@ssh.github.com:443/acme/shop.git",
])("%s is on GitHub", expectGitHub);

test.each(["git@github-work:acme/shop.git", "work.github.example:acme/shop"])(
  "%s is on GitHub by an SSH alias",
  { tags: "unix" },
  async (origin) => {
    useSshConfig("Host github-work work.github.example\n  HostName github.com\n");
    await expectGitHub(origin);
  },
);

async function expectGitHub(origin) {
  const forge = await forgeOf({ origin });
  expect(forge.link({ commit: "abc", pr: 12 })).toBe("https://github.com/acme/shop/pull/12");
  expect(forge.pastReviews).toBeDefined();
}

test("a fork's pull requests are those of its upstream", async () => {
  const remotes = {
    origin: "git@github.com:me/shop.git",
    upstream: "git@github.com:acme/shop.git",
  };
  expect((await forgeOf(remotes)).url).toBe("https://github.com/acme/shop");
});

test("origin counts where upstream is on no forge, or where gh was told so", async () => {
  const origin = "git@github.com:me/shop.git";
  const elsewhere = await forgeOf({ origin, upstream: "https://code.example/acme/shop" });
  expect(elsewhere.url).toBe("https://github.com/me/shop");

  const chosen = { "remote.origin.gh-resolved": "base" };
  const forge = await forgeOf({ origin, upstream: "git@github.com:acme/shop.git" }, chosen);
  expect(forge.url).toBe("https://github.com/me/shop");
});

test("a server is taken for GitHub only once gh is set up for it", async () => {
  const origin = "https://code.example/acme/shop.git";
  const unknown = await forgeOf({ origin });
  expect(unknown.pastReviews).toBeUndefined();
  expect(() => unknown.openPullRequest()).toThrow("not known to be GitHub or GitLab");

  const folder = scratchFolder();
  writeFiles(folder, { "hosts.yml": "code.example:\n    user: me\n" });
  vi.stubEnv("GH_CONFIG_DIR", folder);
  expect((await forgeOf({ origin })).pastReviews).toBeDefined();
});

test.each(["https://github.example/acme/shop", "git@github-unknown:acme/shop"])(
  "%s is not asked for past reviews, and the reason is given",
  { tags: "unix" },
  async (origin) => {
    useSshConfig("");
    const { pastReviews } = await forgeOf({ origin });
    expect(() => pastReviews.pullRequestsOn("abc", ["a.ts"])).toThrow("not known to be GitHub");
  },
);

test("a project on GitLab may be in a subgroup", async () => {
  const forge = await forgeOf({ origin: "git@gitlab.com:acme/web/shop.git" });
  expect(forge.link({ commit: "abc" })).toBe("https://gitlab.com/acme/web/shop/-/commit/abc");
});

test.each(["/srv/git/shop.git", "../shop", "file:///srv/git/shop.git", "C:/git/shop"])(
  "%s has no pages",
  async (origin) => {
    expect((await forgeOf({ origin })).link({ commit: "abc" })).toBeUndefined();
  },
);
