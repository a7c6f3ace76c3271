import { isPlaceholder, isStockPassword, looksChosen, looksRandom } from "./randomness.ts";
import type { Secret } from "./secret.ts";

/** `scheme://user:password@host`, Oracle's `thin:user/password@host`, Go's `user:password@tcp(`. */
const ADDRESSES = [
  /(?<prefix>:\/\/[^\s:/"'`[]{0,100}:)(?!(?:\d+|port)[/?#])(?<value>[^\s"'`]{1,200}?)@(?<host>[\w.${}<>[\]%-]*)(?![^\s"'`/,;]*@)/g,
  /(?<prefix>:thin:\w+\/)(?<value>[^\s"'`@]{1,200})@(?<host>[\w./-]*)/g,
  /(?<prefix>:)(?<value>[^\s"'`:]{1,200})@(?:tcp|unix)\((?<host>[\w./-]*)/g,
  // As a parameter, of a JDBC address or of an ODBC string.
  /(?<prefix>[?&;](?:password|pwd|passwd)=)(?!\+?[a-z_][\w.]{0,80}\(|[a-z_]+\.[a-z_])(?<value>[^\s"'`&;]{1,200})/gi,
];
const UNREAL_HOST = /^[^.]*$|^127\.|^0\.|(?:^|\.)(?:example|localhost|test|invalid)(?:\.|$)/;
/** From here on, what looks random is not so by chance. */
const MIN_CERTAIN_LENGTH = 12;

/** Passwords in addresses and connection strings. */
export function findAddressPasswords(content: string): Secret[] {
  const matches = ADDRESSES.flatMap((pattern) => [...content.matchAll(pattern)]);
  return matches.flatMap(({ groups: { prefix = "", value = "", host } = {} }): Secret[] => {
    const kind = "password in an address";
    if (isPlaceholder(value)) return [];
    const isOnRealHost = host !== undefined && !UNREAL_HOST.test(host);
    const plain = value.replace(/%[\dA-F]{2}/gi, "_");
    if (looksRandom(plain)) {
      return [{ kind, value, isKnown: isOnRealHost || plain.length >= MIN_CERTAIN_LENGTH }];
    }
    if (looksChosen(plain)) return [{ kind, value, prefix, isKnown: isOnRealHost }];
    return isOnRealHost && !isStockPassword(plain) ? [{ kind, value, prefix, isKnown: false }] : [];
  });
}
