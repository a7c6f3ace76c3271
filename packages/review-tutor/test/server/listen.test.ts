import { createRepository } from "@pugi/testkit/repository";
import { afterEach, expect, test, vi } from "vitest";
import { startServer } from "../support.ts";

const { root } = createRepository({ a: "1\n" });
const MINUTE = 60_000;
afterEach(() => vi.useRealTimers());

test("an idle server stops, but only once no page has been open for the whole time", async () => {
  const { server, watch, call } = await startServer(root);
  const page = await watch();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  server.stopWhenIdle(30);
  vi.advanceTimersByTime(90 * MINUTE);
  expect(await call("project")).toMatchObject({ hasRepository: true });

  page.close();
  const clock = setInterval(() => vi.advanceTimersByTime(30 * MINUTE), 10);
  await server.stopped;
  clearInterval(clock);
  vi.useRealTimers();
  await expect(call("project")).rejects.toThrow("fetch failed");
});

test("a tab that would take the browser's last connection is refused", async () => {
  const { watch, call } = await startServer(root);
  await Promise.all(Array.from({ length: 5 }, watch));
  await expect(call("events")).rejects.toThrow("only 5 tabs");
});

test("the page can stop its server", async () => {
  const { server, call } = await startServer(root);
  expect(await call("quit")).toEqual({});
  await server.stopped;
});
