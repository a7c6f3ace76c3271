import { Server } from "node:net";
import { onTestFinished, vi } from "vitest";

/** Until the test ends, this process meets what a command meets in Codex's sandbox. */
export function enterCodexSandbox(): void {
  vi.stubEnv("CODEX_THREAD_ID", "thread");
  const listen = vi.spyOn(Server.prototype, "listen").mockImplementation(function (this: Server) {
    const refusal = Object.assign(new Error("listen EPERM"), { code: "EPERM" });
    process.nextTick(() => this.emit("error", refusal));
    return this;
  });
  onTestFinished(() => {
    listen.mockRestore();
    vi.stubEnv("CODEX_THREAD_ID", undefined);
  });
}
