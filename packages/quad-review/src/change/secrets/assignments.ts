// Secrets that have no shape of their own, and are told by the name that they are given.

import { isPlaceholder, looksChosen, looksRandom } from "./randomness.ts";
import type { Secret } from "./secret.ts";

interface Assignment {
  name: string;
  /** From the name's telling word up to the value. */
  prefix: string;
  value: string;
  isQuoted: boolean;
  /** Only a space or a bracket stands between the two, as it also does in prose. */
  isLoose: boolean;
}

const MAX_NAME_PART = 40;
const NAME_END = /(?:pass|pwd|secret|token|key|auth|credential)[\w.-]{0,40}/gi;
const PASSWORD_NAME = /pass(?:word|wd|phrase)|(?:^|_)(?:pass|pwd)(?:_|$)/;
const SECRET_NAME =
  /(?:secret|token|credential)s?(?:[_\d]|$)|(?:^|_)auth(?:orization)?$|(?:api|access|secret|private|signing|encryption|master|app|auth|license|account|client|session|service|admin|hmac|aes|jwt)_?key/;
/** A name for something about a secret. */
const HARMLESS_NAME =
  /public|(?:^|_)(?:id|hash|hashed|digest|checksum|sha\d*|md5|ur[il]|endpoint|path|file|dir|name|type|label|field|header|arn|regexp?|re|pattern|format|chars|alphabet|length|address|version|algorithm)$/;

const SIGNS = [
  // After a quoted name, or after a type: `"]=`, `: string =`, `:=`, `=>`.
  /\\?["'`]?\]?(?:: ?[\w&'[\]|]{1,20} | string )?[ \t]*(?::=|=>|[:=])(?:[ \t]*[|>]-?\r?\n)?/,
  // In XML, and in a list of names and values in YAML.
  />|" value=|["']?\r?\n\s{1,40}value:/,
];
const LOOSE_SIGN = /["'],|\(|[ \t]/;
const LITERAL =
  /[ \t]*(?:\r?\n[ \t]+(?=["']))?(?:[bru@]?(?<quote>(?:\\?["'`]){1,3}))?(?:(?:Bearer|Basic|[Tt]oken) )?(?<value>[^\s"'`]{6,4000})(?<after>.?)/;
const ASSIGNED = new RegExp(
  `(?:${SIGNS.map(({ source }) => source).join("|")}|(?<loose>${LOOSE_SIGN.source}))${LITERAL.source}`,
  "y",
);
/** A closing tag, the next parameter, or the punctuation after a value without quotes. */
const TRAILER = /(?:<\/|\\n|[&;,][A-Z]?[a-z_]{2,}=).*|[,;)}\]\\]{1,9}$/;

/** An address, a path, a version, a checksum, a hashed or encrypted password, or prose. */
const NO_SECRET =
  /^(?:\w+:\/\/|urn:|\\[nt]|[.~]*\/[\w.-]+\/[a-z]|[\^~>=v]*\d+\.\d+|sha\d+[-:]|\$\w{1,8}\$|ENC[[(])|[^ -~]/;
/** A member, an element or a call. */
const EXPRESSION = /^[!&*@$([{]*[A-Za-z_][\w$]*(?:\??\.[A-Za-z_]|->|::|[([<])/;
/** Digits scattered among letters, or a sign that code seldom has between two words. */
const UNLIKE_CODE = /[a-z]\d+[a-z]+\d+[a-z]|.[!#%^@~].|\w[*&]./i;
const PLAIN_TOKEN = /^[\w+/.~-]+=*$/;
const MIN_TOKEN_LENGTH = 12;
const MAX_PASSWORD_LENGTH = 64;

/** Literals that are assigned to a name such as `password`, in code or in settings. */
export function findAssignedSecrets(content: string): Secret[] {
  return [...assignments(content)].flatMap((assignment) => toSecret(assignment) ?? []);
}

function* assignments(content: string): Generator<Assignment> {
  let next = 0;
  for (const { 0: nameEnd, index } of content.matchAll(NAME_END)) {
    if (index < next) continue;
    ASSIGNED.lastIndex = index + nameEnd.length;
    const match = ASSIGNED.exec(content);
    if (!match?.groups) continue;
    const { loose, quote, value: written = "", after = "" } = match.groups;
    // A string with a space in it is a message.
    if (quote && after === " ") continue;

    const value = quote ? written.replace(/\\$/, "") : written.replace(TRAILER, "");
    const prefix = nameEnd + match[0].slice(0, -(written + after).length);
    // A long value is not searched again for each name in it, though it may end in one.
    next = index + prefix.length + value.length - MAX_PASSWORD_LENGTH;
    const nameStart = content
      .slice(Math.max(0, index - MAX_NAME_PART), index)
      .split(/[^\w-]/)
      .at(-1);
    const name = `${nameStart}${nameEnd}`;
    yield { name, prefix, value, isQuoted: quote !== undefined, isLoose: loose !== undefined };
  }
}

function toSecret(assignment: Assignment): Secret | undefined {
  const { name, prefix, value, isQuoted, isLoose } = assignment;
  const words = name.replace(/([a-z])([A-Z])|[.-]/g, "$1_$2").toLowerCase();
  const isPassword = PASSWORD_NAME.test(words);
  const isVariable = /^[A-Z\d_]+$/.test(name);
  const isTelling = isPassword || SECRET_NAME.test(words) || (isVariable && name.endsWith("_KEY"));
  if (!isTelling || HARMLESS_NAME.test(words) || !isLiteral(assignment)) return undefined;
  if (isPlaceholder(value) || NO_SECRET.test(value)) return undefined;

  const secret = { kind: "password or key", value, isKnown: false };
  const mayBeShort = isPassword && !isLoose;
  if (looksRandom(value) && (mayBeShort || value.length >= MIN_TOKEN_LENGTH)) return secret;
  const isChosen = mayBeShort && (isQuoted || isVariable) && looksChosen(value);
  return isChosen ? { ...secret, prefix } : undefined;
}

/** Without quotes, a value may be code or, in a file of settings, the secret itself. */
function isLiteral({ value, isQuoted, isLoose }: Assignment): boolean {
  if (isQuoted) return true;
  if (EXPRESSION.test(value) && !UNLIKE_CODE.test(value)) return false;
  return PLAIN_TOKEN.test(value) || (!isLoose && value.length <= MAX_PASSWORD_LENGTH);
}
