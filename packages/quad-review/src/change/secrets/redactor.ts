import { findSecrets } from "./find.ts";
import { isPlaceholder, looksRandom } from "./randomness.ts";
import { fingerprintOf, REDACTED, type Secret } from "./secret.ts";
import { findTokens } from "./tokens.ts";

const SECRET_VARIABLE = /(?:_API_KEY|_TOKEN|_SECRET|_SECRET(?:_ACCESS)?_KEY|PASSWORD)$/;
/** Anything shorter is a placeholder such as "dummy", which may well be a word of the code. */
const MIN_VARIABLE_LENGTH = 16;

/** Hides each secret that it has come across, wherever that appears again. */
export class Redactor {
  readonly #own = ownSecrets();
  /** From the text that holds a secret to what is shown instead. */
  readonly #replacements = new Map<string, string>();
  #pattern?: RegExp;

  async learn(text: string): Promise<Secret[]> {
    // UTF-16 without a byte order mark arrives with a NUL byte after each letter.
    const content = text.replaceAll("\0", "");
    const secrets = [...(await findSecrets(content)), ...this.#ownIn(content)];
    for (const { value, prefix = "" } of secrets) {
      this.#replace(prefix + value, prefix + REDACTED);
      if (content !== text) this.#replace(value.split("").join("\0"), REDACTED);
    }
    return secrets;
  }

  /** For the names of files. Many are random by design, so only a known shape counts. */
  async learnNames(text: string): Promise<Secret[]> {
    const found = [...(await findTokens(text)), ...this.#ownIn(text)];
    const secrets = found.filter(({ isKnown }) => isKnown);
    // Two files must not end up with one name.
    for (const { value } of secrets) {
      this.#replace(value, REDACTED + fingerprintOf(value).slice(0, 6));
    }
    return secrets;
  }

  /** Looks for secrets in every string of this JSON-like data, then hides them. */
  async clean<Data>(data: Data): Promise<Data> {
    const strings: string[] = [];
    mapStrings(data, (text) => {
      strings.push(text);
      return text;
    });
    await this.learn(strings.join("\n"));
    return this.hide(data);
  }

  hide<Data>(data: Data): Data {
    if (this.#replacements.size === 0) return data;
    const pattern = (this.#pattern ??= anyOf([...this.#replacements.keys()]));
    const replacement = (found: string) => this.#replacements.get(found) ?? REDACTED;
    return mapStrings(data, (text) => text.replace(pattern, replacement));
  }

  #ownIn(text: string): Secret[] {
    return this.#own.filter(({ value }) => text.includes(value));
  }

  #replace(text: string, replacement: string): void {
    if (this.#replacements.has(text)) return;
    this.#replacements.set(text, replacement);
    this.#pattern = undefined;
  }
}

/** The user's own keys, whatever their shape. */
function ownSecrets(): Secret[] {
  return Object.entries(process.env).flatMap(([name, value = ""]) => {
    const isKey = SECRET_VARIABLE.test(name) && value.length >= MIN_VARIABLE_LENGTH;
    if (!isKey || isPlaceholder(value)) return [];
    return [{ kind: `the value of ${name}`, value, isKnown: looksRandom(value) }];
  });
}

/** Matches each of these strings literally, the longest first. */
export function anyOf(values: string[]): RegExp {
  const longestFirst = values.toSorted((a, b) => b.length - a.length);
  return new RegExp(longestFirst.map((value) => value.replace(/\W/g, "\\$&")).join("|"), "g");
}

function mapStrings<Data>(data: Data, change: (text: string) => string): Data {
  const json = JSON.stringify(data, (_, value: unknown) =>
    typeof value === "string" ? change(value) : value,
  );
  return JSON.parse(json) as Data;
}
