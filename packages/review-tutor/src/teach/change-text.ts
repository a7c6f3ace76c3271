import { truncate } from "@pugi/toolkit/text/format";
import { fenced } from "@pugi/toolkit/text/markdown";
import { revealInvisible } from "@pugi/toolkit/text/printable";
import { type Tool, tool } from "@pugi/toolkit/tool";
import * as z from "zod";
import { descriptionOf, fileAt } from "../change/files.ts";
import type { ChangedFile, Input } from "../change/input.ts";
import { hunksOf } from "../change/lines.ts";
import { holdsSecrets } from "../change/secrets.ts";
import type { Contents } from "../source/contents.ts";

/** In characters. The diff's share is about 30,000 tokens, which leaves any model room to read on. */
const BUDGET = { diff: 100_000, list: 20_000, description: 8000, line: 1000, page: 40_000 };
const FILE_LINES = 400;
const WITHHELD = "(withheld, as such a file usually holds secrets)";

/** The change as the tutor first sees it: as many whole files as fit, the one in focus first. */
export function describeChange(input: Input, focus?: string): string {
  const inFocus = input.files.filter((file) => file.path === focus);
  const shown: string[] = [];
  const listed: string[] = [];
  let room = BUDGET.diff;
  for (const file of new Set([...inFocus, ...input.files])) {
    const text = file.patch.length > room ? undefined : renderFile(file);
    if (text === undefined || text.length > room) {
      listed.push(heading(file));
    } else {
      shown.push(text);
      room -= text.length;
    }
  }
  const about = [input.title, descriptionOf(input), input.warning].filter(Boolean).join("\n\n");
  const sections = [
    `The change under review:\n${fenced(truncate(about, BUDGET.description))}`,
    `Its lines, each after its old number, new number and sign:\n${fenced(shown.join("\n\n"))}`,
    listed.length > 0 &&
      `These files changed too. Use read_change for them:\n${fenced(truncate(listed.join("\n"), BUDGET.list))}`,
  ];
  return revealInvisible(sections.filter(Boolean).join("\n\n"));
}

const readChangeSchema = z.object({ path: z.string().optional(), page: z.int().min(1).default(1) });

/** Lets the tutor read the parts of a large change that did not fit in its prompt. */
export function readChangeTool(input: Input): Tool<unknown> {
  const description =
    "Read one file's diff from the change under review. With no path, list its files.";
  return tool(description, readChangeSchema, ({ path, page }) => {
    const file = input.files.find((candidate) => candidate.path === path);
    if (path && !file) throw new Error(`${path} is not in the change. Omit path for a list.`);
    const text = file ? renderFile(file) : input.files.map(heading).join("\n");
    const part = text.slice((page - 1) * BUDGET.page, page * BUDGET.page);
    return `${revealInvisible(part)}\n(page ${page} of ${Math.ceil(text.length / BUDGET.page)})`;
  });
}

const readFileSchema = z.object({ path: z.string(), start: z.int().min(1).default(1) });

/** For when the checkout is another version, whose line numbers the page would not show. */
export function readReviewedFileTool(input: Input, contents: Contents): Tool<unknown> {
  const description = `Read up to ${FILE_LINES} lines of any file as the change left it, from line start.`;
  return tool(description, readFileSchema, async ({ path, start }) => {
    if (holdsSecrets(fileAt(input, path) ?? { path })) return WITHHELD;
    const wanted = { side: "new", start, end: start + FILE_LINES - 1 } as const;
    const { lines, side, lastLine } = await contents.excerpt(input, { path, lines: wanted }, 0);
    const text = lines.map((line) => `${line[side]} ${truncate(line.text, BUDGET.line)}`);
    return `${truncate(text.join("\n"), BUDGET.page)}\n(the file ends at line ${lastLine})`;
  });
}

function renderFile(file: ChangedFile): string {
  if (holdsSecrets(file)) return `${heading(file)}\n${WITHHELD}`;
  const hunks = hunksOf(file).map(({ lines }) =>
    lines
      .map(
        (line) =>
          `${line.old ?? "."} ${line.new ?? "."} ${line.sign}${truncate(line.text, BUDGET.line)}`,
      )
      .join("\n"),
  );
  return `${heading(file)}\n${hunks.join("\n...\n")}`;
}

function heading(file: ChangedFile): string {
  const { added, removed } = file.size;
  const status = file.oldPath === undefined ? file.status : `renamed from ${file.oldPath}`;
  const facts = [status, `+${added} -${removed}`, file.remark];
  return `File ${file.path} (${facts.filter(Boolean).join(", ")})`;
}
