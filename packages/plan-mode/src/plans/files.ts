// Reads which files a plan would touch. Models write that list in many ways, whatever they are told.

import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { type MarkdownNode, plainText } from "@pugi/toolkit/markdown/tree";
import { expand } from "brace-expansion";
import type { PlannedFile } from "../helpers/plans/active-plan.ts";
import { headingOf, type Section } from "./sections.ts";

type Change = PlannedFile["change"];

/** What the headings and the items around an entry have said about it. */
interface Group {
  root: string;
  folder: string;
  /** `null` under a title such as "Not changed". */
  change: Change | null;
}

/** An entry names its files at the start, and the patterns are slow on a long line of dots. */
const MAX_ENTRY_LENGTH = 1000;
const MAX_EXPANSIONS = 100;

const BARE_PATH = String.raw`[\w@.](?:[\w@./-]|\{[\w./,-]+\})*[./](?:[\w./-]|\{[\w./,-]+\})*[\w}]`;
const LABEL = String.raw`[\s*]*(?:[([](?<label>[^)\],;]*)[^)\]]*[)\]])?`;
const CONNECTOR = String.raw`(?<connector>(?:[\s*,;/+&→]|->|\band\b|\bto\b)*)`;
/** A path, the label after it, and what joins it to a further path. */
const LISTED_PATH = new RegExp(
  `(?:\`(?<code>[^\`]+)\`|(?<bare>${BARE_PATH}))${LABEL}${CONNECTOR}`,
  "gy",
);
const LABEL_AFTER = /^[|:–—-]\s*\**(no changes?(?: needed)?|\w+(?: file)?)\**\s*(?:[|:,.;]|$)/i;
const LEFT_ALONE =
  /\bno (code )?(change|edit)s?\b|(\bnot|n't|\bnever) (be |to )?(chang|touch|edit|modif)|\bun(changed|touched)/i;
/** A title or a label, as in "Files I read", but not "a read-only helper". */
const ONLY_READ = /^\W*read[- ]only|\b(read([- ]only)?|reviewed)\W*$/i;
const LINK = /\[([^\]]+)\]\([^)\s]+\)(?!\/)/g;
/** Any word is a path if the label that we ask for follows it, as in "Makefile (edit)". */
const LABELLED_WORD = /^[^\s`*]+(?= \((edit|new|delete)\b)/;

/** The entries of the Files section, each path once. */
export function plannedFiles(sections: Section[], root: string): PlannedFile[] {
  const nodes = sections.flatMap(({ name, nodes }) => (name === "Files" ? nodes : []));
  const files = new Map<string, PlannedFile>();
  for (const file of filesIn(nodes, { root, folder: "", change: "edit" })) {
    if (!files.has(file.path)) files.set(file.path, file);
  }
  return [...files.values()];
}

/** Every piece of inline code that could be a path, with whether its sentence says not to change it. */
export function mentionedPaths(
  nodes: MarkdownNode[],
  root: string,
): { path: string; isLeftAlone: boolean }[] {
  return nodes.flatMap((node) => {
    if (node.type !== "inline") return mentionedPaths(node.children, root);
    return node.token.content.split(/(?<=[.;])\s/).flatMap((sentence) => {
      const isLeftAlone = LEFT_ALONE.test(sentence);
      return (sentence.match(/`[^`]+`/g) ?? [])
        .flatMap((code) => code.slice(1, -1).slice(0, MAX_ENTRY_LENGTH).split(/\s+/))
        .filter((word) => /\.[a-z]\w*(:.*)?$/i.test(word))
        .flatMap((word) => pathsOf(word, root).map((path) => ({ path, isLeftAlone })));
    });
  });
}

function filesIn(nodes: MarkdownNode[], outer: Group): PlannedFile[] {
  let group = outer;
  return nodes.flatMap((node) => {
    if (node.type === "list_item") return filesOfItem(node, group);
    if (node.type === "tr") return filesOfRow(node, group);
    if (node.type === "fence") return filesOfLines(node.token.content, group);
    if (node.type !== "paragraph" && node.type !== "heading") return filesIn(node.children, group);

    const files = filesOfLines(sourceOf(node), group);
    const title = headingOf(node)?.title ?? plainText(node);
    if (files.length === 0 && (headingOf(node) || title.endsWith(":"))) {
      group = { ...outer, change: changeOf(title, outer.change) };
    }
    return files;
  });
}

/** Outside a list, only a line that starts with a path is an entry. */
function filesOfLines(text: string, group: Group): PlannedFile[] {
  const entries = text.split("\n").filter((line) => /^\**`/.test(line) || LABELLED_WORD.test(line));
  return entries.flatMap((line) => readEntry(line, group));
}

function filesOfItem({ children: [first, ...nested] }: MarkdownNode, group: Group): PlannedFile[] {
  const text = first?.type === "paragraph" ? sourceOf(first).replaceAll("\n", " ") : "";
  const files = readEntry(text, group);
  const [only] = files;
  if (!only) return filesIn(nested, { ...group, change: changeOf(text, group.change) });

  // What is nested under a file describes the change. Under a folder, it lists the files.
  const inside = only.path.endsWith("/") && { ...group, folder: only.path, change: only.change };
  const listed = inside ? filesIn(nested, inside) : [];
  return listed.length > 0 ? listed : files;
}

function filesOfRow({ children }: MarkdownNode, group: Group): PlannedFile[] {
  const cells = children.map(sourceOf);
  const readings = cells.map((_, index) => readEntry(cells.slice(index).join(" | "), group));
  return readings.find((files) => files.length > 0) ?? [];
}

/** The paths that an entry starts with, as in "Create `a.ts`, `b.ts`: why". */
function readEntry(whole: string, group: Group): PlannedFile[] {
  const entry = whole.slice(0, MAX_ENTRY_LENGTH).replace(LINK, "$1").replace(LABELLED_WORD, "`$&`");
  const start = startOfPaths(entry, group);
  if (start === undefined) return [];

  const listed: { text: string; label?: string; isMoved: boolean }[] = [];
  let end = start;
  for (const match of entry.slice(start).matchAll(LISTED_PATH)) {
    const { code, bare = "", label, connector = "" } = match.groups ?? {};
    if (listed.length > 0 && !isPath(code ?? bare, group)) break;
    listed.push({ text: code ?? bare, label, isMoved: /→|->|to/.test(connector) });
    end += match[0].length;
  }

  const words = `${entry.slice(0, start)} ${LABEL_AFTER.exec(entry.slice(end))?.[1] ?? ""}`;
  const shared = changeOf(`${words} ${listed.at(-1)?.label ?? ""}`, group.change);
  let { folder } = group;
  return listed.flatMap(({ text, label, isMoved }, index) => {
    const moved = isMoved && listed[index + 1] ? "delete" : listed[index - 1]?.isMoved && "new";
    const change = moved || (label === undefined ? shared : changeOf(label, shared));
    const paths = pathsOf(text, group.root).map((path) => inFolder(path, folder, group.root));
    // In "`src/a.py`, `b.py`" the second is usually beside the first.
    folder = group.folder || `${posix.dirname(paths[0] ?? "")}/`;
    const inGroup = (path: string) => (path.includes("/") ? path : group.folder + path);
    return change ? paths.map((path) => ({ path: inGroup(path), change })) : [];
  });
}

function startOfPaths(entry: string, group: Group): number | undefined {
  const bare = new RegExp(String.raw`^[\s*]*(?=${BARE_PATH}(?!\.))`).exec(entry);
  if (bare) return bare[0].length;
  const spans = entry.matchAll(/`([^`]+)`([\s*]*\((?:edit|new|delete)\b)?/g);
  return [...spans].find(([, code = "", label]) => label ?? isPath(code, group))?.index;
}

function isPath(text: string, { root }: Group): boolean {
  return /^[^()=]*[./][^()=]*$|\/.*\.\w+$/.test(text) || existsSync(join(root, text));
}

function pathsOf(written: string, root: string): string[] {
  const path = written
    .replaceAll("\\", "/")
    .replace(`${root.replaceAll("\\", "/")}/`, "")
    .replace(/(?<=\.\w+)(:|#L).*$/, "");
  return expand(path, { max: MAX_EXPANSIONS }).map((each) => posix.normalize(each));
}

function inFolder(path: string, folder: string, root: string): string {
  const isThere = !existsSync(join(root, path)) && existsSync(join(root, folder, path));
  return isThere ? posix.join(folder, path) : path;
}

/** From the words just before or after a path: "add a check" further on makes no file new. */
function changeOf(words: string, otherwise: Change | null): Change | null {
  if (LEFT_ALONE.test(words) || ONLY_READ.test(words)) return null;
  if (/\b(edit(ed)?|modif(y|ied)|update)\b/i.test(words)) return "edit";
  if (/\b(new|create[ds]?)\b|^\W*add(ed)?\W*$/i.test(words)) return "new";
  return /\b(delete|remove)[ds]?\b/i.test(words) ? "delete" : otherwise;
}

/** The text of a paragraph, a heading or a cell, as it was written. */
function sourceOf({ children }: MarkdownNode): string {
  return children[0]?.token.content ?? "";
}
