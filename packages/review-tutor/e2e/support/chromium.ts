import { systemProgram } from "@pugi/testkit/system-programs";
import { type Browser, chromium } from "playwright-core";

export function launchChromium(): Promise<Browser> {
  const args = ["--disable-gpu", "--disable-quic"];
  return chromium.launch({ executablePath: systemProgram("chromium"), args });
}
