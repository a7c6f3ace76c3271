import { generateKeyPairSync, hash } from "node:crypto";
import { expect, test } from "vitest";
import { Redactor } from "../../src/change/secrets/redactor.ts";

const BASE62 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const HEX = "0123456789abcdef";

/** The same on every run, and assembled here so that no scanner takes this file for a leak. */
function random(length, alphabet = BASE62, seed = 0) {
  const pick = (_, index) => hash("sha1", `${seed} ${length} ${index}`, "buffer").readUInt32BE();
  return Array.from({ length }, pick)
    .map((number) => alphabet[number % alphabet.length])
    .join("");
}

const base64 = (text) => Buffer.from(text).toString("base64");
const jwt = (claims) =>
  [{ alg: "HS256" }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
const PASSWORD = random(20);
const { privateKey, publicKey } = generateKeyPairSync("ec", { namedCurve: "P-384" });
const PEM = privateKey.export({ type: "pkcs8", format: "pem" });
const KEY_LINE = PEM.split("\n")[2];

async function read(text) {
  const redactor = new Redactor();
  const secrets = await redactor.learn(text);
  const isKnown = secrets.some((secret) => secret.isKnown);
  return { shown: redactor.hide(text), isKnown };
}

test.each(
  [
    `sk-ant-oat01-${random(95)}`,
    `xai-${random(80)}`,
    `GOCSPX-${random(28)}`,
    `pypi-AgEIcHlwaS5vcmc${random(70)}`,
    `${jwt({ sub: "42", role: "admin" })}.${random(43)}`,
    `glpat-${random(20)}`,
    `xoxb-${random(12, "0123456789")}-${random(24)}`,
    `sk_live_${random(24)}`,
    `npm_${random(36)}`,
    `dop_v1_${random(64, HEX)}`,
    base64(PEM),
    base64(`ghp_${random(36)}`),
    privateKey.export({ type: "pkcs8", format: "der" }).toString("base64"),
  ].map((token) => [token.slice(0, 6), token]),
)("a token that starts with %s is known, and hidden whole", async (_, token) => {
  expect(await read(`use("${token}");`)).toEqual({ shown: 'use("[REDACTED]");', isKnown: true });
});

test.each([
  "postgresql+asyncpg://app:@@@@host",
  "mongodb+srv://app:@@@@cluster0.mongodb.net/db?retryWrites=true",
  "https://ci:@@@@git.corp.io/a.git",
  "jdbc:postgresql://db/app?user=app&password=@@@&ssl=true",
  "jdbc:oracle:thin:app/@@@@db:1521:orcl",
  "Server=db;User Id=sa;Password=@@@;Encrypt=true",
  "app:@@@@tcp(db:3306)/app",
])("the password of %s is known, and nothing else is hidden", async (form) => {
  const shown = form.replace("@@@", "[REDACTED]");
  expect(await read(form.replace("@@@", PASSWORD))).toEqual({ shown, isKnown: true });
});

test.each([
  "POSTGRES_PASSWORD: @@@",
  "export DB_PASSWORD=@@@",
  "_auth=@@@",
  '{"auths":{"ghcr.io":{"auth":"@@@"}}}',
  'const apiKey: string = "@@@";',
  'clientSecret := "@@@"',
  "config['secret_key'] = '@@@'",
  "'password' => '@@@',",
  "<password>@@@</password>",
  '<add key="ApiKey" value="@@@" />',
  "- name: DB_PASSWORD\n  value: @@@",
  "spring.datasource.password=@@@",
  "ENV STRIPE_KEY @@@",
  'process.env.JWT_SECRET ?? "@@@"',
  'variable "db_password" {\n  default = "@@@"\n}',
  "mysql -uroot -p@@@ app",
  "curl -s -u admin:@@@ https://api.corp.io",
  "https://@@@@git.corp.io/a.git",
  'headers.set("Authorization", "Bearer @@@")',
  'curl -H "X-Api-Key: @@@" https://api.corp.io',
  "https://api.corp.io/v1?access_token=@@@&page=2",
  'connect(user=getUser(),password="@@@")',
  '"{\\"token\\":\\"@@@\\"}"',
  'const secret =\n  "@@@";',
  'apiKey := []byte("@@@")',
  'var secret = Encoding.UTF8.GetBytes("@@@");',
  'const std::string kToken{"@@@"};',
  'jwt.sign(payload, "@@@")',
  "The password is @@@",
  "docker login -u ci -p @@@",
  "client-key-data: |\n  @@@",
])("the value in %j is hidden, but only looks like a secret", async (form) => {
  const shown = form.replace("@@@", "[REDACTED]");
  expect(await read(form.replace("@@@", PASSWORD))).toEqual({ shown, isKnown: false });
});

test.each(
  [
    "postgres://<user>:<password>@<host>/<db>",
    "postgres://app:${DB_PASSWORD}@db.corp.io/app",
    "postgres://postgres:postgres@localhost:5432/test",
    "https://user:password@proxy.corp.io:8080",
    "https://registry.corp.io:4873/@scope/name",
    "https://[2001:db8::1]:8080/users/@bob.smith",
    "smtp://app:__SMTP_PW1__@mail.corp.io",
    "a=1;password=config.getPwd2(x);",
    "redis://:%s@%s:6379",
    `token = "ghp_${"x".repeat(36)}"`,
    `id = "AKIA${"IOSFODNN7EXAMPLE"}"`,
    `${jwt({ sub: "1234567890", name: "John Doe" })}.${random(43)}`,
    "_authToken=${NPM_TOKEN}",
    "password: ${{ secrets.DB_PASSWORD }}",
    'API_KEY="your-api-key-here"',
    "const password = req.body.pwd;",
    "password = hashlib.sha256(raw).hexdigest()",
    "token = base64UrlEncodedJwtPayload",
    'const tokenHeader = "X-CSRF-TOKEN";',
    'password: "Must be 8 characters or more"',
    'login({ password: "password123" })',
    `password_hash = "${random(64, HEX)}"`,
    `"integrity": "sha512-${random(86)}=="`,
    `"js-tokens": "^4.0.0-beta.12"`,
    "const TOKEN = /[a-z0-9_$]+|[^,;]/gu;",
    'keys: ["AZURE_OPENAI_API_KEY", "AZURE_API_KEY"]',
    'token_model: "gpt-4o-mini-2024-07-18"',
    `cacheKey = "${random(32, HEX)}"`,
    publicKey.export({ type: "spki", format: "pem" }),
    `const head = "-----BEGIN ${"PRIVATE"} KEY-----";\nconst sum = "${random(64, HEX)}";`,
  ].map((text) => [text.slice(0, 26), text]),
)("%j passes untouched", async (_, text) => {
  expect(await read(text)).toEqual({ shown: text, isKnown: false });
});

test("a key in base64 needs no more of a name than that", async () => {
  expect((await read(`tls.key: ${random(43)}=`)).shown).toBe("tls.key: [REDACTED]");
});

test("an AWS secret is known by the key id beside it", async () => {
  const id = `AKIA${random(16, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567")}`;
  const commit = random(40, HEX);
  expect(await read(`Client("${id}", "${random(19)}/${random(20)}", "${commit}")`)).toEqual({
    shown: `Client("[REDACTED]", "[REDACTED]", "${commit}")`,
    isKnown: true,
  });
});

test.each([
  ["whole", PEM],
  ["in JSON", JSON.stringify({ key: PEM })],
  ["as joined strings", PEM.replace(/^.+$/gm, '  "$&\\n" +')],
  ["without its start", PEM.slice(PEM.indexOf(KEY_LINE))],
  ["without its end", PEM.slice(0, PEM.indexOf("-----END"))],
  ["in wrapped base64", base64(PEM).replace(/.{76}/g, "$&\n  ")],
])("a private key is hidden %s", async (_, text) => {
  const { shown, isKnown } = await read(text);
  expect(isKnown).toBe(true);
  expect(shown).not.toMatch(/[A-Za-z\d+/]{12}/);
});

test("lines from the middle of a key are hidden, though they could be a certificate's", async () => {
  const lines = [1, 2, 3, 4].map((seed) => random(64, BASE62, seed));
  expect(await read(lines.join("\n"))).toEqual({
    shown: lines.map(() => "[REDACTED]").join("\n"),
    isKnown: false,
  });
});

test("a password that is also a word is hidden only where it is one", async () => {
  const { shown } = await read(
    'DB_PASSWORD=hunter2\nconst hunter2 = "mysql://a:autumn@db.corp.io"; // autumn',
  );
  expect(shown).toBe(
    'DB_PASSWORD=[REDACTED]\nconst hunter2 = "mysql://a:[REDACTED]@db.corp.io"; // autumn',
  );
});

test.each([
  [12, BASE62],
  [20, BASE62],
  [32, HEX],
  [20, BASE62.slice(26)],
  [20, BASE62.slice(0, 52)],
  [20, `${BASE62}!#%^&*()-_+=`],
  [44, `${BASE62}+/`],
])(
  "of 500 passwords of %i characters from %s, at most 1 in 50 is missed",
  async (length, alphabet) => {
    const lines = Array.from(
      { length: 500 },
      (_, seed) => `DB_PASSWORD: ${random(length, alphabet, seed)}`,
    );
    const { shown } = await read(lines.join("\n"));
    const missed = shown.split("\n").filter((line) => !line.includes("[REDACTED]"));
    expect(missed.length, missed.join("\n")).toBeLessThanOrEqual(10);
  },
);
