// Makes report.png: the real gate on the demo's repository, with a scripted lens that confirms.

import { join } from "node:path";
import { cleanEnvironment } from "@pugi/testkit/environment";
import { startModelServer } from "@pugi/testkit/model/server";
import { screenshot } from "@pugi/testkit/screenshot";
import { openTerminal } from "@pugi/testkit/terminal";
import { createShop } from "../demo/shop.ts";

const FINDING = {
  severity: "REGRESSED",
  file: "src/refund.js",
  line: 2,
  title: "An order can be refunded twice",
  detail: "A second call credits the customer again, because the check on refundedAt is gone.",
  cites: "PR#412",
};

const model = await startModelServer(({ system }) => {
  return JSON.stringify({ findings: system.includes("Historical Lens") ? [FINDING] : [] });
});
const env = cleanEnvironment({ PUGI_API_KEY: "dummy", PUGI_BASE_URL: model.url });
const seats = ["ensemble", "gemini", "claude"].map(
  (seat, index) => `--model=${seat}=gateway:scripted-${index + 1}`,
);
const bin = join(import.meta.dirname, "..", "src", "bin.ts");
const command = [process.execPath, "--no-warnings", bin, "--commit", "HEAD", ...seats];

const shop = createShop();
shop.git("remote", "remove", "origin");
const terminal = await openTerminal(command, {
  cwd: shop.root,
  env,
  width: 100,
  height: 34,
});
try {
  await terminal.waitFor("tokens in");
  await screenshot(await terminal.styled(), join(import.meta.dirname, "report.png"));
} finally {
  await terminal.close();
}
