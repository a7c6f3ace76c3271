import { systemProgram } from "@pugi/testkit/system-programs";
import { type Browser, chromium } from "playwright-core";

export function launchChromium(): Promise<Browser> {
  const onlyLoopback = "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1";
  const args = ["--disable-gpu", "--disable-quic", `--host-resolver-rules=${onlyLoopback}`];
  return chromium.launch({ executablePath: systemProgram("chromium"), args });
}
