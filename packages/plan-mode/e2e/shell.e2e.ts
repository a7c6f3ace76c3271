import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { systemProgram } from "@pugi/testkit/system-programs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { GIT_COMMANDS } from "../src/shell/git/commands.ts";
import { parseGrant } from "../src/shell/policy/grants.ts";
import { findSandbox } from "../src/shell/policy/sandbox.ts";
import { FILTER_SPECS } from "../src/shell/programs/filters.ts";
import { SEARCH_SPECS } from "../src/shell/programs/search.ts";
import { checkSedScript } from "../src/shell/programs/sed.ts";
import { SIMPLE_PROGRAMS } from "../src/shell/programs/simple.ts";
import { createProject, fingerprint, openShell, readCases, SECRET } from "../test/shell/fixture.ts";

const commands = readCases("allowed").map(({ command }) => command);

test("every allowed case runs with no sandbox, changes nothing and prints no secret", async () => {
  systemProgram("rg");
  const { root } = createProject();
  const before = fingerprint(root);
  const shell = openShell(root);
  for (const command of commands) {
    expect(await shell(command), command).not.toMatch(new RegExp(`${SECRET}|Refused`));
  }
  expect(fingerprint(root)).toEqual(before);
});

test("where nothing is off limits, the shell prints what Bash prints", async () => {
  const repository = createProject();
  repository.commit("Open up", { ".env": null, certs: null, outside: null, "innocent.txt": null });
  repository.write({ dist: null });
  const shell = openShell(repository.root);
  // These differ on purpose, hold a time, or name the secret that is still in the history.
  const differs =
    /^(type|time|df|npm|ls -la$|git (config --list|shortlog|show (--stat|HEAD$)))|-uu|--json|grep -rn "add" \./;
  const sorted = (text: string) => text.split("\n").filter(Boolean).toSorted();

  for (const command of commands.filter((each) => !differs.test(each))) {
    const quiet = `{ ${command}\n} 2>/dev/null`;
    const bash = spawnSync("bash", ["-c", quiet], {
      cwd: repository.root,
      encoding: "utf8",
      stdio: ["ignore", "pipe", "ignore"],
    });
    const ours = (await shell(quiet)).replace(/\[(No output|Exit status \d+)\]$/, "");
    expect.soft(sorted(ours), command).toEqual(sorted(bash.stdout));
  }
});

test("no sed script that we accept makes GNU sed write, read or run", async () => {
  const pieces = [
    "s/",
    "/",
    "/",
    "[",
    "]",
    "[^",
    "\\",
    "w f",
    "e",
    "r f",
    ";",
    "\n",
    "p",
    "b",
    "{",
    "}",
    "y/",
    "[:a:]",
  ];
  const scripts = await fc.sample(
    fc.array(fc.constantFrom(...pieces), { minLength: 3, maxLength: 9 }),
    { seed: 8, numRuns: 60_000 },
  );
  const accepted = [...new Set(scripts.map((parts) => parts.join("")))].filter((script) => {
    try {
      checkSedScript(script);
      return /[wer]/.test(script);
    } catch {
      return false;
    }
  });
  // With --sandbox, sed rejects those commands as it reads the script, and here it has no input.
  const unsafe = accepted.filter((script) => {
    const { stderr } = spawnSync("sed", ["--sandbox", "-n", script], { encoding: "utf8" });
    return stderr.includes("sandbox mode");
  });
  expect(accepted.length).toBeGreaterThan(50);
  expect(unsafe).toEqual([]);
});

describe("bubblewrap", () => {
  test("stops a granted command from writing, and lets git read", async () => {
    systemProgram("bwrap");
    const repository = createProject();
    const sandbox = await findSandbox(repository.root, []);
    const shell = openShell(repository.root, { sandbox, grants: [parseGrant("touch ...")] });

    expect(sandbox?.name).toBe("bubblewrap");
    expect(await shell("touch made")).toContain("Read-only file system");
    expect(existsSync(repository.path("made"))).toBe(false);
    expect(await shell("cd src && git log --format=%s | diff - <(echo Start) && ls")).toBe(
      "app.ts\nmath.ts\n",
    );
  });
});

// If the table thought that a flag takes a value and the program did not, an unchecked word would
// reach the program as a flag or a path.
describe("each flag that the table gives a value needs one", () => {
  const { root } = createProject();
  const gitManuals = Object.entries(GIT_COMMANDS).map(
    ([name, each]) => [`git ${name}`, each] as const,
  );
  const notOnEverySystem = new Set(["tree", "xxd", "shasum", "column", "hexdump"]);
  const specs = [
    ...Object.entries({ ...SIMPLE_PROGRAMS, ...SEARCH_SPECS, sed: FILTER_SPECS.sed }),
    ...gitManuals.filter(([name]) => !/stash|reflog/.test(name)),
  ].filter(([name]) => !notOnEverySystem.has(name));

  test.each(specs)("%s", (name, { flags }) => {
    const [program = "", ...words] = name.split(" ");
    const takingValues = [...flags.matchAll(/(\S+?)=<?(?=\s|$)/g)].flatMap(([, names = ""]) =>
      names.startsWith("--") ? [names] : Array.from(names.slice(1), (letter) => `-${letter}`),
    );
    const accepted = takingValues.filter((flag) => {
      const { stderr } = spawnSync(program, [...words, ...(program === "rg" ? ["x"] : []), flag], {
        cwd: root,
        encoding: "utf8",
      });
      return !/requires an? (argument|value)|value is required|missing value/.test(stderr);
    });
    expect(accepted).toEqual([]);
  });
});
