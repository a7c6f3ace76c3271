import picomatch from "picomatch";

/** People keep copies of these beside them, such as `prod.env.bak` and `server.key~`. */
const OFTEN_COPIED = ["*.env", "*.key", "*.pem", "*.tfstate", "*.tfvars", "credentials.json"];
const COPY_ENDINGS = ["", "~", ".bak", ".backup", ".old", ".orig"];
const SSH_KEYS = ["id_dsa", "id_ecdsa", "id_ed25519", "id_rsa"];

/**
 * The files and folders that hold keys, at any depth and in any letter case. Git reads these globs
 * too, so they have no braces.
 */
export const SECRET_GLOBS = [
  ...OFTEN_COPIED.flatMap((glob) => COPY_ENDINGS.map((ending) => glob + ending)),
  ...SSH_KEYS.flatMap((name) => [name, `*[-_.]${name}`, `${name}[-_.~]*`]),
  ".env[-_.]*",
  "*.env.local",
  ".envrc",
  ".flaskenv",
  ".dev.vars",
  ".boto",
  ".dockercfg",
  ".git-credentials",
  ".htpasswd",
  ".my.cnf",
  ".netrc",
  "_netrc",
  ".npmrc",
  ".pgpass",
  ".pypirc",
  ".s3cfg",
  ".terraformrc",
  ".vault-token",
  ".yarnrc.yml",
  "kubeconfig",
  "*.jks",
  "*.kdbx",
  "*.keystore",
  "*.keytab",
  "*.kubeconfig",
  "*.p8",
  "*.p12",
  "*.pfx",
  "*.ppk",
  "*.tfvars.json",
  ".credentials.json",
  "application_default_credentials.json",
  "client_secret*.json",
  "secrets.json",
  "secrets.toml",
  "secrets.yaml",
  "secrets.yml",
  ".aws",
  ".gnupg",
  ".kube",
  ".secrets",
  ".ssh",
  "**/.azure/*token*",
  "**/.cargo/credentials*",
  "**/.codex/auth.json",
  "**/.docker/config.json",
  "**/.gem/credentials",
  "**/gh/hosts.yml",
];

/** These match `SECRET_GLOBS`, but hold only placeholders or a public key. */
export const TEMPLATE_GLOBS = [".env*.example", ".env*.sample", ".env*.template", "id_*.pub"];

const SECRET_NAME = anyOf(SECRET_GLOBS.filter((glob) => !glob.includes("/")));
const SECRET_IN_FOLDER = anyOf(SECRET_GLOBS.filter((glob) => glob.includes("/")));
const TEMPLATE_NAME = anyOf(TEMPLATE_GLOBS);

/** Takes a path relative to the repository. */
export function isSecretPath(path: string): boolean {
  const names = path.split(/[\\/]/);
  const isSecret = (name: string) => SECRET_NAME.test(name) && !TEMPLATE_NAME.test(name);
  return names.some(isSecret) || SECRET_IN_FOLDER.test(names.slice(-2).join("/"));
}

function anyOf(globs: string[]): RegExp {
  return picomatch.makeRe(`{${globs.join(",").replaceAll("**/", "")}}`, { dot: true, flags: "is" });
}
