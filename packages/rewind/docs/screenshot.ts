// Makes picker.png: the real picker in tmux, after three turns in a small made-up project.

import { join } from "node:path";
import { testHost } from "@pugi/testkit/command";
import { cleanEnvironment } from "@pugi/testkit/environment";
import { createRepository, type Files } from "@pugi/testkit/repository";
import { screenshot } from "@pugi/testkit/screenshot";
import { openTerminal } from "@pugi/testkit/terminal";
import { recordPrompt, recordReply } from "../src/helpers/snapshot/turns.ts";

const BIN = join(import.meta.dirname, "..", "src", "bin.ts");
const ORDERS = `export function placeOrder(order: Order): Promise<Response> {
  const body = JSON.stringify(order);
  return fetch("/orders", { method: "POST", body });
}
`;
const RETRYING = ORDERS.replace(/fetch.*\)/, "withRetry(() => $&)");
const TURNS: Record<string, Files> = {
  "Describe the orders API in the README": {
    "README.md": "# Shop\n\nPOST /orders places an order.\n",
  },
  "Retry an order when the server is busy": {
    ".env": "PORT=3000\nRETRIES=3\n",
    "src/orders.ts": `import { withRetry } from "./retry.ts";\n\n${RETRYING}`,
    "src/retry.ts": "export const withRetry = (send: Send) => send().catch(send);\n",
  },
  "Clean up the repository": { "README.md": null, "notes.txt": null, ".env": null },
};

const env = cleanEnvironment();
Object.assign(process.env, env);
const repository = createRepository({
  "src/orders.ts": ORDERS,
  "notes.txt": "",
  ".gitignore": ".env\n",
});
repository.write({ ".env": "PORT=3000\n" });
const host = testHost({ cwd: repository.root, session: { id: "demo" } });
for (const [text, files] of Object.entries(TURNS)) {
  await recordPrompt({ id: text, text }, host);
  repository.write(files);
  await recordReply({ id: text }, host, "rewind");
}

const size = { width: 108, height: 22 };
const terminal = await openTerminal([process.execPath, BIN], {
  cwd: repository.root,
  env,
  ...size,
});
try {
  await terminal.waitFor("Rewind the files to");
  await terminal.press("Down");
  await terminal.waitFor("withRetry");
  await screenshot(await terminal.styled(), join(import.meta.dirname, "picker.png"));
} finally {
  await terminal.close();
}
