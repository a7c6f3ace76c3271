import { execa } from "execa";
import { UserError } from "../errors.ts";
import { chosenProgram } from "../find-program.ts";

const TAKES_GOTO = /(?:^|[/\\])(?:code|codium|cursor|windsurf)(?:-insiders)?(?:[ ."']|$)/;
const TAKES_SUFFIX = /(?:^|[/\\])(?:subl|zed|hx)(?:[ ."']|$)/;
const SHELL_SYNTAX = /[|&;<>$`]|(?:^|\s)~|\\ |^\w+=/;
const WORD = /(?:"[^"]*"|'[^']*'|\S)+/g;
const QUOTED = /"([^"]*)"|'([^']*)'/g;
const ADVICE = "Check $VISUAL and $EDITOR.";

/**
 * Opens a file in the user's editor, and resolves when that has ended. `path` is absolute, so it
 * cannot be taken for a flag. A screen calls this inside `Frame.suspend`.
 */
export async function runEditor(
  path: string,
  { line, cwd }: { line?: number; cwd?: string } = {},
): Promise<void> {
  const fallback = process.platform === "win32" ? "notepad" : "vi";
  const editor = process.env.VISUAL || process.env.EDITOR || fallback;
  const [program = "", ...args] = [...commandOf(editor), ...fileArguments(editor, path, line)];
  const found = chosenProgram(program);
  if (!found) throw new UserError(`${editor} could not be run: ${program} is not on PATH.`, ADVICE);
  const result = await execa(found, args, { cwd, stdio: "inherit", reject: false });
  if (!result.failed) return;
  const reason =
    result.exitCode === undefined
      ? `could not be run (${result.code ?? result.signal})`
      : `ended with code ${result.exitCode}`;
  throw new UserError(`${editor} ${reason}.`, ADVICE);
}

/** As in git, only a setting that needs a shell gets one, and the file is just an argument. */
function commandOf(editor: string): string[] {
  if (SHELL_SYNTAX.test(editor)) return ["sh", "-c", `${editor} "$@"`, "editor"];
  return (editor.match(WORD) ?? []).map((word) => word.replace(QUOTED, "$1$2"));
}

function fileArguments(editor: string, path: string, line?: number): string[] {
  if (line === undefined || /notepad/i.test(editor)) return [path];
  if (TAKES_GOTO.test(editor)) return ["--goto", `${path}:${line}`];
  return TAKES_SUFFIX.test(editor) ? [`${path}:${line}`] : [`+${line}`, path];
}
