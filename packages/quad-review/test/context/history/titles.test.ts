import { expect, test } from "vitest";
import {
  declaresRevert,
  isTitledAsFix,
  readTitle,
} from "../../../src/context/history/log/titles.ts";

test.each([
  ["Fix a (#12)", "", "Fix a", 12],
  ["Fix a (#3) (#12)", "", "Fix a (#3)", 12],
  ["Merge pull request #12 from x/y", "\nFix a\n\nMore", "Fix a", 12],
  ["Merge pull request #12 from x/y", "", "Merge pull request #12 from x/y", 12],
  ["Merge branch 'y' into 'main'", "Fix a\n\nSee merge request g/p!12", "Fix a", 12],
  ["Merged in y (pull request #12)", "Fix a", "Fix a", 12],
  ["Merged PR 12: Fix a", "", "Fix a", 12],
  ["net: fix a", "PR-URL: https://example.com/x/y/pull/12", "net: fix a", 12],
  ["Fix #12", "", "Fix #12", undefined],
  ["Fix a (fixes #12)", "", "Fix a (fixes #12)", undefined],
  ["Merge branch 'y'", "Conflicts:", "Merge branch 'y'", undefined],
])("the title and pull request of %j", (subject, body, title, pr) => {
  const read = readTitle(subject, body);
  expect([read.title, read.pr]).toEqual([title, pr]);
});

test("fixes are told by their type or by a word", () => {
  const fixes = [
    "fix: a",
    "fix(css)!: a",
    "Fixed the parser",
    "net: prevent a crash",
    "Plug a leak",
    "Hotfix for CVE-2020-1",
  ];
  const others = [
    "feat: fix-ups",
    "docs: fix a link",
    "Fix typo",
    "Add a prefix",
    "Debug mode",
    'Revert "fix: a"',
    "fix: revert #3",
  ];
  expect([...fixes, ...others].filter((title) => isTitledAsFix({ title }))).toEqual(fixes);
});

test("a merged branch's name can say that it is a fix", () => {
  const fixes = ["fix_iteration", "bugfix/proxy", "issue/2636"];
  const merge = (branch) => readTitle(`Merge pull request #1 from fix/${branch}`, "Copy the keys");
  const branches = [...fixes, "main", "prefix", "fix-typo"];
  expect(branches.filter((branch) => isTitledAsFix(merge(branch)))).toEqual(fixes);
});

test("a revert is declared in a title or by git's own line", () => {
  const reverts = [
    'Revert "a"',
    "revert: a",
    "fix(css): revert a",
    "Roll back a",
    "Undo a\n\nThis reverts commit 1234567.",
  ];
  const others = ["Add a revert button", "Tidy\n\nrevert later if slow"];
  expect([...reverts, ...others].filter(declaresRevert)).toEqual(reverts);
});
