import { expect, test } from "vitest";
import { droppedTests } from "../../../src/context/history/test-names.ts";
import { hunksOf } from "./past.ts";

const dropped = (before, after) =>
  droppedTests([{ path: "t", hunks: hunksOf(before, after) }]).map(({ name }) => name);

const TESTS = [
  [
    "it's empty",
    `it("it's empty", () => {\n  go();\n});\n`,
    (text) => text.replace("it(", "it.skip("),
  ],
  [
    "empty",
    "test('empty', async (t) => {\n  go();\n});\n",
    (text) => text.replace("async", "{ skip: true }, async"),
  ],
  ["empty", 'it "empty" do\n  go\nend\n', (text) => `x${text}`],
  [
    "test_empty",
    "def test_empty():\n    go()\n",
    (text) => `@pytest.mark.skip(reason="x")\n${text}`,
  ],
  [
    "TestEmpty",
    "func TestEmpty(t *testing.T) {\n\tgo()\n}\n",
    (text) => text.replace("\tgo", '\tt.Skip("x")\n\tgo'),
  ],
  ["empty", "#[test]\nfn empty() {\n    go();\n}\n", (text) => text.replace("fn", "#[ignore]\nfn")],
  ["empty", "@Test\nvoid empty() {\n  go();\n}\n", (text) => `@Disabled\n${text}`],
];

test.each(TESTS)(
  "%s in %j is dropped when deleted, commented out or skipped",
  (name, text, skip) => {
    expect(dropped(text, "")).toEqual([name]);
    expect(dropped(text, text.replace(/^(?=.)/gm, "// "))).toEqual([name]);
    expect(dropped(text, skip(text))).toEqual([name]);
    expect(dropped(skip(text), text)).toEqual([]);
    expect(dropped(text, text.replace(/^(?=.)/gm, "  "))).toEqual([]);
  },
);

test("a test that moves to another file is kept", () => {
  const [, text] = TESTS[0];
  const files = [
    { path: "old", hunks: hunksOf(text, "") },
    { path: "new", hunks: hunksOf("", text) },
  ];
  expect(droppedTests(files)).toEqual([]);
});
