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

const KIND = "password or key";
const MAX_NAME_PART = 40;
const NAME_END = /(?:pass|pwd|pw\b|secret|token|key|auth|bearer|credential|_pat\b)[\w.-]{0,40}/gi;
const PASSWORD_NAME = /pass(?:word|wd|phrase)|(?:^|_|require|db)(?:pass|pwd?)(?:_|$)/;
const SECRET_NAME =
  /(?:secret|token|credential)s?(?:[_\d]|$)|(?:^|_)(?:auth|authorization|bearer|pat)$|(?:api|access|secret|private|signing|encryption|master|app|auth|license|account|client|session|service|admin|hmac|aes|jwt)_?key/;
/** A name for something about a secret. */
const HARMLESS_NAME =
  /public|pub_?key|(?:^|_)(?:id|hash|hashed|digest|checksum|sha\d*|md5|ur[il]|endpoint|path|file|dir|name|type|label|field|header|arn|regexp?|re|pattern|format|chars|alphabet|length|address|version|algorithm)$/;

const SIGNS = [
  // After a quoted name, or after a type: `"]=`, `: string =`, `:=`, `=>`.
  /\\?["'`]?\[?\]?(?:: ?[\w&'[\]|?]{1,20} | string )?[ \t]*(?::=|=>|={1,3}|:)(?:[ \t]*[|>]-?\r?\n)?/,
  // As a default, in code or in Terraform.
  /["']?[\])]? (?:\|\||\?\?|or)|" \{\s{1,40}default {1,20}=/,
  // In XML, and in a list of names and values in YAML.
  />(?:<!\[CDATA\[)?|" value=|["']?\r?\n\s{1,40}value:/,
];
/** A conversion or a list that the literal opens, as in `[]byte("` and `["`. */
const WRAPPER = /(?: ?(?:new )?[\w.:[\]]{0,40}[([{](?=["']))?/;
const LOOSE_SIGN = /["'],|[({]| is | \||:\r?\n|[ \t]/;
const LITERAL =
  /[ \t]*(?:\r?\n[ \t]+(?=["']))?(?:[bru@]?(?<quote>(?:\\?["'`]){1,3}))?(?:(?:Bearer|Basic|[Tt]oken) )?(?<value>[^\s"'`]{6,4000})(?<after>.?)/;
const ASSIGNED = new RegExp(
  `(?:(?:${SIGNS.map(({ source }) => source).join("|")})${WRAPPER.source}|(?<loose>${LOOSE_SIGN.source}))${LITERAL.source}`,
  "y",
);
/** A closing tag, the next parameter, or the punctuation after a value without quotes. */
const TRAILER = /(?:<\/|\]\]>|\\n|[&;,][A-Z]?[a-z_]{2,}=).*|[,;)}\]\\]{1,9}$/;

const NO_SECRETS = [
  // An address, a path, a glob, a version or the name of a variable.
  /^(?:\w+:\/\/|urn:|0x[\dA-Fa-f]{40}$|[.~*]*\/[\w.-]+\/[a-z]|[\^~>=v]*\d+\.\d+\b|[A-Z]+(?:_[A-Z\d]+)+$)/,
  // A checksum, or a hashed or encrypted password.
  /^(?:sha\d+[-:]|\$\w{1,8}\$|ENC[[(])/,
  // A regular expression, or prose.
  /\\[dnpstw]|\(\?|\[\^|a-z|0-9|\.[*+]\)|[^ -~]/,
];
/** A member, an element or a call. */
const EXPRESSION = /^[!&*@$([{]*[A-Za-z_][\w$]*(?:\??\.[A-Za-z_]|->|::|[([<])/;
/** Digits scattered among letters, or a sign that code seldom has between two words. */
const UNLIKE_CODE = /[a-z]\d+[a-z]+\d+[a-z]|.[!#%^@~].|\w[*&]./i;
const PLAIN_TOKEN = /^[\w+/.~-]+=*$/;
/** A name such as `gpt-4o-mini`. */
const SHORT_PARTS = /^(?:[a-z\d]{1,7}(?:[-_./:]|$))+$/;
const BASE64_KEY = /^(?![a-f\d]+$)(?:[A-Za-z\d+/]{22,}==?|[A-Za-z\d+/]{32,})$/i;
const MIN_TOKEN_LENGTH = 12;
const MAX_PASSWORD_LENGTH = 64;

/** What comes before a secret that is given no name. */
const POSITIONS = [
  /\b(?:mysql\w*|sshpass|login) (?:\S{1,80} ){0,8}?-p ?["']?/,
  /\bredis-cli (?:\S{1,80} ){0,8}?-a ["']?/,
  /\bjwt\.(?:sign|verify|encode|decode)\([^"'\n]{1,80}, ["']/,
  /\bcurl (?:\S{1,200} ){0,8}?(?:-u|--user) ["']?[\w.@-]{0,80}:/,
  /\bIDENTIFIED BY ["']/,
  /[Aa]uth ?=? ?\(["'][\w.@-]{1,80}["'], ["']/,
  // A token in the place of a user's name, the signature of an address, and the parts of a JWK.
  /:\/\/(?=[\w-]{20,200}@)/,
  /[?&](?:sig|X-Amz-Signature)=|[?&]key=(?=[\w-]{24})/,
  /"(?:d|p|q|dp|dq|qi|k)": ?"(?=[\w-]{43,2000}")/,
];
const UNNAMED = new RegExp(
  String.raw`(?:${POSITIONS.map(({ source }) => source).join("|")})(?<value>[^\s"'\x60&@]{8,2000})`,
  "g",
);

/** Literals that are assigned to a name such as `password`, in code or in settings. */
export function findAssignedSecrets(content: string): Secret[] {
  const named = [...assignments(content)].flatMap((assignment) => toSecret(assignment) ?? []);
  const unnamed = [...content.matchAll(UNNAMED)]
    .map(({ groups }) => groups?.value ?? "")
    .filter((value) => looksRandom(value) && !isPlaceholder(value));
  return [...named, ...unnamed.map((value) => ({ kind: KIND, value, isKnown: false }))];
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
  const isKey = words.endsWith("key") && (isVariable || BASE64_KEY.test(value));
  const isTelling = isPassword || isKey || SECRET_NAME.test(words);
  if (!isTelling || HARMLESS_NAME.test(words) || !isLiteral(assignment)) return undefined;
  if (isPlaceholder(value) || NO_SECRETS.some((form) => form.test(value))) return undefined;

  const secret = { kind: KIND, value, isKnown: false };
  const mayBeShort = isPassword && !isLoose;
  const isLong = value.length >= MIN_TOKEN_LENGTH && !SHORT_PARTS.test(value);
  if ((mayBeShort || isLong) && looksRandom(value)) return secret;
  const isChosen = mayBeShort && (isQuoted || isVariable) && looksChosen(value);
  return isChosen ? { ...secret, prefix } : undefined;
}

/** Without quotes, a value may be code or, in a file of settings, the secret itself. */
function isLiteral({ value, isQuoted, isLoose }: Assignment): boolean {
  if (isQuoted) return true;
  if (EXPRESSION.test(value) && !UNLIKE_CODE.test(value)) return false;
  return PLAIN_TOKEN.test(value) || (!isLoose && value.length <= MAX_PASSWORD_LENGTH);
}
