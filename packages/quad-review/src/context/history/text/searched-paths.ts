const TEST = [
  /(?:^|\/)(?:tests?|testing|e2e|testdata|fixtures?|playground|__(?:tests|snapshots|mocks)__)\//i,
  /(?:[._-](?:tests?|test-d|tst|spec|e2e)|[A-Za-z]Tests?)\.(?!ya?ml$|json$)\w+$/,
  /(?:^|\/)(?:test_[^/]*|tests?|conftest)\.(?!ya?ml$|sh$)\w+$/,
];
const PROSE = [
  /\.(?:md|mdx|markdown|rst|adoc)$/i,
  /(?:^|\/)(?:README|LICEN[CS]E|NOTICE|AUTHORS|CHANGES|CHANGELOG|HISTORY|NEWS)(?:\.txt)?$/,
  // Notes for the next release, which that release deletes, and manuals in plain text.
  /(?:^|\/)(?:changelog(?:\.d)?|changes|news(?:fragments)?)\/[^/]+\.(?:bugfix|feature|doc|misc|removal|trivial|txt)$/i,
  /(?:^|\/)docs?\/(?!.*requirements).*\.txt$/,
];
const GENERATED = [
  /(?:\.lock|-lock\.json|-lock\.yaml|shrinkwrap\.json|go\.sum)$/,
  /\.(?:min\.js|min\.css|map|snap|svg)$/,
];
const UNSEARCHED = [...TEST, ...PROSE, ...GENERATED];

export function isTest(path: string): boolean {
  return TEST.some((pattern) => pattern.test(path));
}

/** Source, queries, scripts and configuration: any file but tests, prose and generated ones. */
export function isSearched(path: string): boolean {
  return !UNSEARCHED.some((pattern) => pattern.test(path));
}
