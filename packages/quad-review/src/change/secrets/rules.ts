import { extname } from "node:path";
import { lintSource } from "@secretlint/core";
import { secretLintProfiler } from "@secretlint/profiler";
import { rules as recommended } from "@secretlint/secretlint-rule-preset-recommend";
import pMap from "p-map";

export interface Secret {
  /** Never more than one line: a longer secret is reported once for each of its lines. */
  value: string;
  kind: string;
}

const RULE_PREFIX = "@secretlint/secretlint-rule-";
const MIN_LENGTH = 8;
/** secretlint's time grows with the square of what it finds in one call. */
const STRETCH = /(?:[^\n]*\n?){1,1000}/g;
/** Ends where the string that holds it ends. */
const ADDRESS_WITH_PASSWORD = /[a-z][\w+]{0,20}:\/\/[^\s@]{1,400}@[^\s"'`\\]*/gi;

const RULES = recommended
  // That rule obeys `secretlint-disable` comments, which would let a secret through to the models.
  .filter((rule) => rule.meta.id !== `${RULE_PREFIX}filter-comments`)
  .map((rule) => ({ id: rule.meta.id, rule, options: {} }));

/** Keys that secretlint does not know, or finds only together with their neighbours. */
const MORE_KEYS: [kind: string, pattern: RegExp][] = [
  ["aws", /\b(?:AKIA|ASIA)(?![A-Z0-9]{9}EXAMPLE)[A-Z0-9]{16}\b/g],
  ["google", /\bAIza[\w-]{35}(?![\w-])/g],
  ["openrouter", /\bsk-or-v1-[0-9a-f]{64}\b/g],
  ["api key", /\bsk-[0-9a-f]{32}\b/g],
  ["password in an address", /\b(?:redis|amqp)s?:\/\/[\w.-]*:(?=[a-z]*\d)[\w%+=.~!-]{12,}@/gi],
];

/** A hunk can hold just one end of a private key, and secretlint finds only whole ones. */
const PRIVATE_KEY_EDGE = /PRIVATE KEY(?: BLOCK)?-----/;
const PRIVATE_KEY_LINE =
  /(?:(?<=\\[nr])|(?<![A-Za-z0-9+/=\\]))(?:[A-Za-z0-9+/=]{60,}|[A-Za-z0-9+/=]{12,}(?=\W{0,40}-----END [A-Z ]*PRIVATE))/g;

export async function findSecrets(path: string, content: string): Promise<Secret[]> {
  const patterns = [...MORE_KEYS];
  if (PRIVATE_KEY_EDGE.test(content)) patterns.push(["privatekey", PRIVATE_KEY_LINE]);
  const matched = patterns.flatMap(([kind, pattern]) => {
    return (content.match(pattern) ?? []).map((value) => ({ kind, value }));
  });
  const stretches = content.match(STRETCH)?.filter(Boolean) ?? [];
  const linted = await pMap(stretches, (stretch) => lint(path, stretch), { concurrency: 1 });
  return [...linted.flat(), ...matched];
}

async function lint(path: string, content: string): Promise<Secret[]> {
  secretLintProfiler.setEnabled(false);
  const { messages } = await lintSource({
    source: { filePath: path, ext: extname(path), content, contentType: "text" },
    options: { config: { rules: RULES }, noPhysicFilePath: false },
  });
  return messages.flatMap(({ ruleId, range, data }) => {
    // Some rules report a range that starts at the key's name and so ends inside the key.
    const rest = /^[\w+/=-]*/.exec(content.slice(range[1], range[1] + 200))?.[0] ?? "";
    const named = Object.values(data ?? {})
      .map(String)
      .filter((value) => !value.includes(" "));
    return (
      [content.slice(...range) + rest, ...named]
        .flatMap((value) => value.split("\n"))
        // The rules for addresses run on to the next space, which would hide the code after one.
        .flatMap((value) => value.match(ADDRESS_WITH_PASSWORD) ?? value.trim())
        .filter((value) => value.length >= MIN_LENGTH && !value.startsWith("-----"))
        .map((value) => ({ value, kind: ruleId.replace(RULE_PREFIX, "") }))
    );
  });
}
