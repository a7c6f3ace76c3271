import { createRepository } from "@pugi/testkit/repository";
import { numbered, scriptedRunner, startServer } from "../../test/support.ts";
import { openPage } from "./page.ts";

const TEXT = numbered(120, "code");

/** One long file changed in two places, a short one, and one that the change leaves alone. */
export function longRepository() {
  const repository = createRepository({
    "pkg/__init__.py": TEXT,
    "lib/other.py": numbered(30, "other"),
    "z.py": "last\n",
  });
  repository.write({
    "pkg/__init__.py": TEXT.replace("code 10\n", "code 10\nnew a\nnew b\n").replace(
      "code 83\ncode 84\n",
      "",
    ),
    "z.py": "final\n",
  });
  return repository;
}

/** The page of a server in this process, whose one harness says what `reply` returns. */
export async function openScripted(
  reply,
  { repository = longRepository(), viewport, ...setup } = {},
) {
  const runner = scriptedRunner(reply);
  const client = await startServer(repository.root, { runner, ...setup });
  const page = await openPage(client.server.url, viewport && { viewport });
  const prompts = () => runner.children.flatMap((child) => child.prompts);
  return { ...client, page, repository, runner, prompts };
}

/** A reply that waits until the test lets it go on. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { opened, open };
}
