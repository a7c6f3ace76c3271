import { spawn } from "node:child_process";
import { once } from "node:events";
import { UserError } from "@pugi/toolkit/errors";

const TAKES_GOTO = /(?:^|\/)(?:code|codium|cursor|windsurf)(?:-insiders)?(?: |$)/;
const TAKES_SUFFIX = /(?:^|\/)(?:subl|zed|hx)(?: |$)/;

/** `path` is absolute, so it cannot be taken for a flag. Resolves when the editor has ended. */
export async function runEditor(path: string, line: number, cwd: string): Promise<void> {
  const editor = process.env.VISUAL || process.env.EDITOR || "vi";
  // As in git, the setting is a shell command, and the file reaches it only as an argument.
  const args = ["-c", `${editor} "$@"`, "editor", ...placeArguments(editor, path, line)];
  const [code] = (await once(spawn("sh", args, { cwd, stdio: "inherit" }), "exit")) as [number];
  if (code !== 0) {
    throw new UserError(`${editor} ended with code ${code}.`, "Check $VISUAL and $EDITOR.");
  }
}

function placeArguments(editor: string, path: string, line: number): string[] {
  if (TAKES_GOTO.test(editor)) return ["--goto", `${path}:${line}`];
  return TAKES_SUFFIX.test(editor) ? [`${path}:${line}`] : [`+${line}`, path];
}
