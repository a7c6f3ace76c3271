import picomatch from "picomatch";

/** Names of files and folders that hold keys, at any depth and in any letter case. */
export const SECRET_GLOBS = [
  ".env",
  ".env.*",
  ".env-*",
  ".env_*",
  ".env~",
  "*.env",
  ".envrc",
  ".dev.vars",
  ".aws",
  ".gnupg",
  ".kube",
  ".ssh",
  ".secrets",
  ".git-credentials",
  ".htpasswd",
  ".netrc",
  ".npmrc",
  ".pgpass",
  ".pypirc",
  "id_dsa",
  "id_ecdsa",
  "id_ed25519",
  "id_rsa",
  "*.jks",
  "*.kdbx",
  "*.key",
  "*.keystore",
  "*.p12",
  "*.pem",
  "*.pfx",
  "*.ppk",
  "*.tfstate",
  "*.tfstate.backup",
  "*.tfvars",
  ".credentials.json",
  "credentials.json",
  "secrets.json",
  "secrets.toml",
  "secrets.yaml",
  "secrets.yml",
];

/** These match `SECRET_GLOBS`, but by convention hold only placeholders. */
export const TEMPLATE_GLOBS = [".env*.example", ".env*.sample", ".env*.template"];

const isSecretName = picomatch(SECRET_GLOBS, { dot: true, flags: "is", ignore: TEMPLATE_GLOBS });

/** Takes a path relative to the repository. */
export function isSecretPath(path: string): boolean {
  return path.split(/[\\/]/).some((name) => isSecretName(name));
}
