import { rm } from "node:fs/promises";
import { join } from "node:path";
import { writePrivate } from "@pugi/host/storage/files";

/**
 * Writes a page that only this user can read and that leads to the URL, and returns its path. Every
 * user can read a browser's command line, so the token must not be on it. Nor can a single-use code:
 * whoever watches for one can spend it before the browser has started.
 */
export async function writeLaunchPage(home: string, url: string): Promise<string> {
  const path = pathOf(home, url);
  const target = url.replaceAll("&", "&amp;");
  const lines = [
    "<!doctype html>",
    "<title>Review tutor</title>",
    `<meta http-equiv="refresh" content="0; url=${target}">`,
    `<a href="${target}">Open the review tutor</a>`,
  ];
  await writePrivate(path, lines.join("\n"));
  return path;
}

/** A page that stays behind is harmless, as its token ended with the server. */
export async function removeLaunchPage(home: string, url: string): Promise<void> {
  await rm(pathOf(home, url), { force: true }).catch(() => {});
}

function pathOf(home: string, url: string): string {
  return join(home, "launch", `${new URL(url).port}.html`);
}
