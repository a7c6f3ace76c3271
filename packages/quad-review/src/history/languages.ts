const TEST_FOLDER =
  /(?:^|\/)(?:tests?|specs?|e2e|__tests__|__snapshots__|__mocks__|testdata|fixtures?)\//i;
const TEST_NAME =
  /[._-](?:tests?|spec|e2e|test-d|tst)\.\w+$|(?:^|\/)(?:test_[^/]*|tests?|conftest)\.\w+$|[a-z]Tests?\.\w+$/;
const PROSE =
  /\.(?:md|mdx|markdown|rst|adoc)$|(?:^|\/)(?:README|LICEN[CS]E|NOTICE|AUTHORS|CHANGE(?:S|LOG)|HISTORY|NEWS)(?:\.txt)?$/;
const GENERATED =
  /(?:[.-]lock(?:\.json|\.yaml|b)?|\.min\.(?:js|css)|\.map|\.snap|\.svg|go\.sum|shrinkwrap\.json)$/;

/** Source, queries, scripts and configuration: every text file but tests, prose and generated ones. */
export function isSearched(path: string): boolean {
  return ![TEST_FOLDER, TEST_NAME, PROSE, GENERATED].some((pattern) => pattern.test(path));
}
