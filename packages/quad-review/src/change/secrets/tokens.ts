import { lintSource } from "@secretlint/core";
import { secretLintProfiler } from "@secretlint/profiler";
import { rules as recommended } from "@secretlint/secretlint-rule-preset-recommend";
import pMap from "p-map";
import { isPlaceholder, looksRandom } from "./randomness.ts";
import type { Secret } from "./secret.ts";

type Token = Pick<Secret, "value" | "kind">;

const RULE_PREFIX = "@secretlint/secretlint-rule-";
const UNUSED_RULES = [
  // It obeys `secretlint-disable` comments, which would let a secret through to the models.
  "filter-comments",
  // They find only whole keys, and a hunk can hold a part of one.
  "privatekey",
  "gcp",
  // They know few schemes, and take `<password>` for one.
  "basicauth",
  "database-connection-string",
];
const RULES = recommended
  .filter((rule) => !UNUSED_RULES.includes(rule.meta.id.replace(RULE_PREFIX, "")))
  .map((rule) => ({ id: rule.meta.id, rule, options: {} }));

/** secretlint's time grows with the square of what it finds in one call. */
const STRETCH = /(?:[^\n]*\n?){1,1000}/g;
const MIN_LENGTH = 16;

/** What secretlint lacks, or knows at one length only. */
const MORE_SHAPES: Record<string, RegExp> = {
  age: /AGE-SECRET-KEY-1[A-Z\d]{58}/,
  airtable: /pat[A-Za-z\d]{14}\.[a-f\d]{64}/,
  anthropic: /sk-ant-[a-z]{3,5}\d\d-[\w-]{32,}/,
  artifactory: /AKCp[A-Za-z\d]{69}/,
  atlassian: /AT[AC]TT3[\w=-]{100,}/,
  aws: /(?:AKIA|ASIA)[A-Z\d]{16}\b|ABSK[A-Za-z\d+/]{100,}=*/,
  azure: /[\w~.-]{3}\dQ~[\w~.-]{31,34}|(?<=(?:Account|SharedAccess)Key=)[A-Za-z\d+/]{40,}=*/,
  brevo: /xkeysib-[a-f\d]{64}-[A-Za-z\d]{16}/,
  buildkite: /bkua_[a-f\d]{40}/,
  cerebras: /csk-[A-Za-z\d]{48}/,
  circleci: /CCIP(?:AT|RJ)_[A-Za-z\d]{20,}_[a-f\d]{40}/,
  digitalocean: /do[opr]_v1_[a-f\d]{64}/,
  discord: /(?<=discord(?:app)?\.com\/api\/webhooks\/\d{17,20}\/)[\w-]{60,}/,
  doppler: /dp\.(?:pt|st|ct|sa)\.[\w.-]{40,}/,
  dropbox: /sl\.(?:u\.)?[\w-]{130,}/,
  fly: /fo1_[\w-]{43}|fm2_[\w+/]{100,}=*/,
  gitlab: /gl(?:dt|rt|ptt|cbt|oas|soat|agent)-[\w-]{20,}/,
  google: /AIza[\w-]{35}(?![\w-])|GOCSPX-[\w-]{24,}|ya29\.[\w.-]{50,}|1\/\/0[\w-]{40,}/,
  heroku: /HRKU-[\w-]{36,}/,
  huggingface: /hf_[A-Za-z\d]{34,}/,
  jwt: /eyJ[\w-]{10,}\.eyJ[\w-]{4,}\.[\w-]{20,}/,
  langsmith: /lsv2_(?:pt|sk)_[a-f\d]{32}_[a-f\d]{10}/,
  mailchimp: /[a-f\d]{32}-us\d{1,2}\b/,
  netlify: /nfp_[A-Za-z\d]{36,}/,
  "new relic": /NRAK-[A-Z\d]{27}/,
  nvidia: /nvapi-[\w-]{60,}/,
  openai: /sk-(?:proj|svcacct|admin)-[\w-]{40,}/,
  openrouter: /sk-or-v1-[a-f\d]{64}/,
  perplexity: /pplx-[A-Za-z\d]{40,}/,
  pinecone: /pcsk_[A-Za-z\d]{5,7}_[A-Za-z\d]{60,}/,
  planetscale: /pscale_(?:tkn|pw|oauth)_[\w=.-]{32,}/,
  postman: /PMAK-[a-f\d]{24}-[a-f\d]{34}/,
  pulumi: /pul-[a-f\d]{40}/,
  pypi: /pypi-[\w-]{50,}/,
  replicate: /r8_[A-Za-z\d]{37,}/,
  resend: /re_[A-Za-z\d]{8}_[A-Za-z\d]{24}\b/,
  rubygems: /rubygems_[a-f\d]{48}/,
  sendgrid: /SG\.[\w-]{22}\.[\w-]{43}/,
  sentry: /sntry[su]_[\w+/=]{60,}/,
  sonar: /sq[apu]_[a-f\d]{40}/,
  square: /sq0(?:atp|csp)-[\w-]{22,}/,
  stripe: /whsec_[A-Za-z\d+/]{32,}=*/,
  supabase: /sbp_[a-f\d]{40}|sb_secret_[\w-]{30,}/,
  tavily: /tvly-(?:dev-|prod-)?[A-Za-z\d]{32,}/,
  telegram: /(?:bot)?\d{8,10}:AA[\w-]{33}/,
  terraform: /[A-Za-z\d]{14}\.atlasv1\.[\w=-]{60,}/,
  twilio: /SK[a-f\d]{32}\b/,
  xai: /xai-[A-Za-z\d]{40,}/,
  "api key": /sk-[A-Za-z\d]{32,}/,
};
/** A token may follow an escaped line break, but is never the end of a longer word. */
const TOKEN_START = String.raw`(?:(?<![A-Za-z\d])|(?<=\\[nrt]))`;
const SHAPE_GROUPS = Object.values(MORE_SHAPES).map(({ source }) => `(${source})`);
const ANY_SHAPE = new RegExp(`${TOKEN_START}(?:${SHAPE_GROUPS.join("|")})`, "g");

/** Only the key id beside it tells this from any other base64. Commit ids have the same length. */
const AWS_SECRET = /(?<![\w+/])(?![a-f\d]{40})[A-Za-z\d+/]{40}(?![\w+/=])/g;
/** The subject "1234567890", of the sample that manuals copy from jwt.io. */
const SAMPLE_JWT = ".eyJzdWIiOiIxMjM0NTY3ODkw";

/** The keys and tokens that services issue, which are told by their shapes. */
export async function findTokens(content: string): Promise<Secret[]> {
  const stretches = content.match(STRETCH)?.filter(Boolean) ?? [];
  const linted = await pMap(stretches, lint, { concurrency: 1 });
  const tokens = [...linted.flat(), ...matchShapes(content)].filter(isReal);
  const besideIds = tokens.some(({ kind }) => kind === "aws") ? content.match(AWS_SECRET) : [];
  const awsSecrets = (besideIds ?? []).filter(looksRandom).map((value) => ({ kind: "aws", value }));
  return [...tokens, ...awsSecrets.filter(isReal)].map((token) => ({
    ...token,
    isKnown: looksRandom(token.value),
  }));
}

function isReal({ value }: Token): boolean {
  return value.length >= MIN_LENGTH && !isPlaceholder(value) && !value.includes(SAMPLE_JWT);
}

function matchShapes(content: string): Token[] {
  const kinds = Object.keys(MORE_SHAPES);
  return [...content.matchAll(ANY_SHAPE)].map(([value, ...groups]) => ({
    value,
    kind: kinds[groups.indexOf(value)] ?? "",
  }));
}

async function lint(content: string): Promise<Token[]> {
  secretLintProfiler.setEnabled(false);
  const { messages } = await lintSource({
    source: { filePath: "text", ext: "", content, contentType: "text" },
    options: { config: { rules: RULES }, noPhysicFilePath: true },
  });
  // A rule's range may start at the key's name, but the data of its message is the key alone.
  return messages.flatMap(({ ruleId, range, data }) => {
    const named = Object.values(data ?? {}).filter((value) => typeof value === "string");
    const values = named.filter((value) => !value.includes(" "));
    const kind = ruleId.replace(RULE_PREFIX, "");
    return (values.length > 0 ? values : [content.slice(...range)]).map((value) => ({
      kind,
      value,
    }));
  });
}
