import { join } from "node:path";
import { packPlugin } from "@pugi/testkit/pack";
import { createRepository } from "@pugi/testkit/repository";
import { execa } from "execa";
import { expect } from "vitest";

export const bin = join((await packPlugin("diff-review")).folder, "dist", "bin.js");

const FIRST_VERSION = `export function total(prices) {
  let sum = 0;
  for (const price of prices) sum += price;
  return sum;
}
`;

export function createProject() {
  return createRepository({ "README.md": "# Shop\n" });
}

/** An agent that writes two files, then meets a review by editing one and answering each comment. */
export function agentScript(repository, driver, replyCall) {
  return (request) => {
    const ids = [...request.raw.matchAll(/### (c[0-9a-f]{5}) /g)].map(([, id]) => id);
    if (request.tools.length === 0) return "A title";
    if (request.step > 0) return ids.length > 0 ? "Review answered." : "Cart written.";
    if (ids.length === 0) {
      const files = { "cart.js": FIRST_VERSION, "notes.txt": "seen only once\n" };
      const write = ([name, text]) => driver.writeCall(repository.path(name), text);
      return { toolCalls: Object.entries(files).map(write) };
    }
    const edit = driver.shellCall("sed -i 's/return sum;/return sum; \\/\\/ in cents/' cart.js");
    const answers = ["A loop is the clearest.", "Applied as you wrote it."];
    return {
      toolCalls: [edit, ...ids.map((id, index) => replyCall({ id, text: answers[index] }))],
    };
  };
}

/** In the open viewer: one comment and one suggestion. With `w` the viewer stays, and shows the edit. */
export async function commentAndSend(terminal, command = "wq") {
  await terminal.waitFor("2/2 files viewed");
  await terminal.type("3GcWhy not reduce?");
  await terminal.press("Enter");
  await terminal.waitFor("1 draft");
  await terminal.type("4Gs // in cents");
  await terminal.press("Enter");
  await terminal.waitFor(/You suggest.*\n.*return sum; \/\/ in cents[^]*:w send/);
  await terminal.type(`:${command}`);
  await terminal.press("Enter");
  if (command === "wq") return;
  await terminal.waitFor(/2 replies[^]*4 \+ +return sum; \/\/ in cents/);
  await terminal.press("q");
}

export function expectFeedback(model) {
  const text = JSON.stringify(model.requests.at(-1).body);
  expect(text.match(/`cart\.js`, line \d \(new side\)/g)).toHaveLength(2);
  expect(text).toContain("Why not reduce?");
  expect(text).toContain("```suggestion\\n  return sum; // in cents");
}

export async function expectWakeUp(host, model, submit) {
  const { root } = createProject();
  const cli = (...words) =>
    execa(process.execPath, [bin, ...words], { cwd: root, env: host.env, extendEnv: false });
  model.play(({ user }) => (user.includes("Which shop?") ? "Woken up." : "Now idle."));
  await using terminal = await host.openTui(root);
  await submit(terminal, "Hello");
  await terminal.waitFor("Now idle.");

  await cli("comment", "README.md:1", "Which shop?");
  expect((await cli("send")).stdout).toBe("1 comment sent to the agent.");
  await terminal.waitFor("Woken up.");
  expect(JSON.parse((await cli("--format", "json")).stdout).comments[0].state).toBe("sent");
}

/**
 * In the viewer, opened again: only the second edit, with both answers under their comments. A viewer
 * that stayed open has marked that edit, so then it is in the turn's scope alone.
 */
export async function expectSecondReview(terminal, since = "your last review") {
  const screen = await terminal.waitFor(/2 replies · 1\/1 file viewed/);
  expect(screen).toContain(`Changes since ${since}  +1 -1`);
  expect(screen).toMatch(
    /sum \+= price;.*\n.*You +sent.*\n.*Why not reduce\?.*\n.*Agent.*\n.*A loop is the clearest\./,
  );
  expect(screen).toMatch(
    /Outdated[^]*You suggest +sent[^]*Applied as you wrote it\.[^]*\+ +return sum; \/\/ in cents/,
  );
  expect(screen).not.toContain("notes.txt");
  await terminal.press("q");
}
