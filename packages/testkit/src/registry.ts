import { homedir } from "node:os";
import { join } from "node:path";

const NETWORK =
  /^((https?|no)_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_\w+|npm_config_(registry|cafile|userconfig))$/i;

/**
 * The developer's way to the npm registry, for package managers only. Tests run in a cleared
 * environment, so the setup file hands it on in one variable.
 */
export const REGISTRY_ACCESS = process.env.PUGI_TEST_REGISTRY_ACCESS
  ? (JSON.parse(process.env.PUGI_TEST_REGISTRY_ACCESS) as NodeJS.ProcessEnv)
  : {
      npm_config_userconfig: join(homedir(), ".npmrc"),
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => NETWORK.test(name))),
    };
