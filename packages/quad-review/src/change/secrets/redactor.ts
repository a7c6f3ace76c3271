import { findSecrets, type Secret } from "./rules.ts";

const MARK = "[REDACTED]";
const SECRET_VARIABLE = /(?:_API_KEY|_TOKEN|_SECRET|_SECRET(?:_ACCESS)?_KEY|PASSWORD)$/;
/** Anything shorter is a placeholder such as "dummy", which may well be a word of the code. */
const MIN_VARIABLE_LENGTH = 16;

/** Hides each secret that it has come across, wherever that appears again. */
export class Redactor {
  readonly #values = new Set<string>();
  /** The user's own keys, whatever their shape. */
  readonly #own: Secret[] = Object.entries(process.env)
    .filter(
      ([name, value = ""]) => SECRET_VARIABLE.test(name) && value.length >= MIN_VARIABLE_LENGTH,
    )
    .map(([name, value = ""]) => ({ kind: `the value of ${name}`, value }));

  async learn(path: string, text: string): Promise<Secret[]> {
    // UTF-16 without a byte order mark arrives with a NUL byte after each letter.
    const content = text.replaceAll("\0", "");
    const own = this.#own.filter(({ value }) => content.includes(value));
    const secrets = [...(await findSecrets(path, content)), ...own];
    for (const { value } of secrets) {
      this.#values.add(value);
      if (content !== text) this.#values.add(value.split("").join("\0"));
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
    await this.learn("text", strings.join("\n"));
    return this.hide(data);
  }

  hide<Data>(data: Data): Data {
    if (this.#values.size === 0) return data;
    const pattern = anyOf([...this.#values]);
    return mapStrings(data, (text) => text.replace(pattern, MARK));
  }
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
