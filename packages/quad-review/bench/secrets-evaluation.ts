// Counts what the search for secrets finds in the history of real clones, commit by commit.
// Usage: node packages/quad-review/bench/secrets-evaluation.ts CLONE...

import { toDiffFile } from "../src/change/diff-file.ts";
import { gitRecords, SEPARATOR } from "../src/change/git-records.ts";
import { SecretSearch } from "../src/change/new-secrets.ts";
import { Redactor } from "../src/change/secrets/redactor.ts";
import { isBinaryPatch, parseHunks, parseRawPatch } from "../src/helpers/git/patch.ts";
import { git } from "../src/helpers/git/run.ts";

const PATCHES = "diff-tree --stdin --no-commit-id --root -r -M --raw -z --patch -U10".split(" ");

for (const root of process.argv.slice(2)) {
  const commits = (await git({ root }, ["rev-list", "--no-merges", "HEAD"])).trim().split("\n");
  const input = commits.map((commit) => `${commit}\n${SEPARATOR}`).join("");
  const counts = { commits: commits.length, blocked: 0, noted: 0 };

  for await (const record of gitRecords({ root }, PATCHES, { input })) {
    const commit = commits.shift()?.slice(0, 10);
    const search = new SecretSearch(new Redactor());
    for (const { patch, ...entry } of parseRawPatch(record)) {
      const hunks = parseHunks(patch);
      const file = { ...entry, hunks, binary: isBinaryPatch(patch), untracked: false };
      await search.addFile(file, toDiffFile(file));
    }
    const { newSecrets, possibleSecrets } = search.result();
    if (newSecrets.length > 0) counts.blocked++;
    else if (possibleSecrets.length > 0) counts.noted++;
    for (const [effect, secrets] of Object.entries({
      blocks: newSecrets,
      noted: possibleSecrets,
    })) {
      for (const { file, line, kind } of secrets) {
        console.log([effect, commit, `${file}:${line}`, kind].join("\t"));
      }
    }
  }
  console.log(root, counts);
}
