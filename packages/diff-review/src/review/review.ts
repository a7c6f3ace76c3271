import { setTimeout as sleep } from "node:timers/promises";
import type { Host } from "@pugi/host/contract/host";
import type { FileDiff, ViewedChange } from "../changes/file.ts";
import { recoverUndelivered, sendDrafts, type SendResult } from "../comments/delivery.ts";
import { CommentStore } from "../comments/store.ts";
import { loadMarkdown } from "../document/cards.ts";
import type { Finding } from "../findings/finding.ts";
import type { FindingsReader } from "../findings/reader.ts";
import type { Project } from "../project.ts";
import { checkPaths, openScope, type PendingDiff } from "../scopes/open.ts";
import type { Scope } from "../scopes/scope.ts";
import type { Source } from "../scopes/source.ts";
import { CommentState } from "./comment-state.ts";
import { ViewedState } from "./progress.ts";

/** One reading of a scope. */
interface Diff {
  scope: Scope;
  source: Source;
  files: FileDiff[];
}

/** What a viewer shows and changes, apart from how it is drawn. */
export class Review {
  readonly project: Project;
  readonly host: Host;
  readonly comments: CommentStore;
  readonly commentState: CommentState;
  readonly progress = new ViewedState();
  readonly warnings = new Set<string>();
  /** Settles when the first scope and its comments are all there. */
  readonly loaded: Promise<void>;
  /** Changed files that the plan being implemented does not mention. */
  unplanned: ReadonlySet<string> = new Set();
  isLoading = true;
  isKeeping = false;
  /** All that has been sent from this viewer. */
  sent?: SendResult;
  onChange = (): void => {};

  #diff: Diff;
  #latest?: { shown: Diff; diff: Diff };
  /** The last reading of each scope that can mark what was viewed. */
  readonly #markable = new Map<string, Diff>();
  readonly #opened = new Set<string>();
  readonly #reports: string[];
  #findings?: FindingsReader;
  readonly #listed: Promise<void>;
  readonly #warn = (text: string): void => void this.warnings.add(text);

  constructor(project: Project, host: Host, pending: PendingDiff, reports: string[]) {
    this.project = project;
    this.host = host;
    this.comments = new CommentStore(project, { note: this.#warn });
    this.commentState = new CommentState(this.comments, () => this.onChange());
    this.#reports = reports;
    this.#diff = { scope: pending.scope, source: pending.source, files: [] };
    this.#listed = this.#list(pending);
    this.loaded = this.#listed.then(() => this.#load());
    // Whoever shows the review reports this, but may not be listening yet.
    this.loaded.catch(() => {});
  }

  get scope(): Scope {
    return this.#diff.scope;
  }

  get source(): Source {
    return this.#diff.source;
  }

  /** A scope that cannot be read leaves the one on screen as it is. */
  async show(scope: Scope): Promise<void> {
    const diff = await this.#read(scope);
    if (scope !== this.scope) checkPaths(this.project, scope, diff.files);
    await this.#showDiff(diff);
  }

  /** Reads the files that an entry stands for. */
  open(path: string): Promise<void> {
    this.#opened.add(path);
    return this.show(this.scope);
  }

  /** Looks for new edits and findings, and returns the step that shows them if there are any. */
  async findUpdate(): Promise<(() => Promise<void>) | undefined> {
    const shown = this.#diff;
    // The latest reading may still be waiting for the user to finish a comment.
    let latest = this.#latest?.shown === shown ? this.#latest.diff : shown;
    if (await shown.source.hasChanged?.()) latest = await this.#read(shown.scope);
    this.#latest = { shown, diff: latest };
    const isSame =
      latest.files.length === shown.files.length &&
      latest.files.every((file, index) => file === shown.files[index]) &&
      (await this.readFindings()) === this.commentState.findings;
    if (isSame) return undefined;
    return async () => (this.#diff === shown ? this.#showDiff(latest) : undefined);
  }

  async readFindings(): Promise<Finding[]> {
    const { FindingsReader } = await import("../findings/reader.ts");
    this.#findings ??= new FindingsReader(this.project, this.#reports, this.#warn);
    return this.#findings.read();
  }

  async send(): Promise<SendResult> {
    await this.commentState.flush();
    const sending = await sendDrafts(this.comments, this.host);
    if (sending.count > 0) {
      this.sent = { ...sending, count: sending.count + (this.sent?.count ?? 0) };
    }
    return sending;
  }

  /** Records what was viewed as reviewed, and returns that. */
  async markReviewed(): Promise<ViewedChange[]> {
    await this.#listed;
    const marked = new Map<string, ViewedChange>();
    for (const { source, files } of this.#markable.values()) {
      const viewed = this.progress.viewedChanges(files);
      if (viewed.length > 0) await source.markReviewed?.(viewed);
      for (const change of viewed) marked.set(change.file.path, change);
    }
    return [...marked.values()];
  }

  /** A file that has not changed stays the same object, and so keeps its place and its open lines. */
  async #read(scope: Scope): Promise<Diff> {
    const keyOf = ({ path, fingerprint }: FileDiff): string => `${fingerprint} ${path}`;
    const known = new Map(this.#diff.files.map((file) => [keyOf(file), file]));
    const source = await openScope(this.project, scope);
    const files = await source.read({ opened: this.#opened });
    return { scope, source, files: files.map((file) => known.get(keyOf(file)) ?? file) };
  }

  async #showDiff(diff: Diff): Promise<void> {
    await this.#annotate(diff);
    this.#adopt(diff);
  }

  /** The first frame has neither threads nor labels, and does not wait for their code to load. */
  async #annotate(diff: Diff): Promise<void> {
    const [findings, plan] = await Promise.all([
      this.readFindings(),
      import("./plan.ts").then(({ compareWithPlan }) =>
        compareWithPlan(this.project, diff, this.#warn),
      ),
      loadMarkdown(),
    ]);
    const { files: changed, scope } = diff;
    await this.commentState.read({ changed, findings, paths: scope.paths, extra: plan.untouched });
    this.unplanned = plan.unplanned;
  }

  #adopt(diff: Diff): void {
    const key = JSON.stringify(diff.scope);
    this.#diff = diff;
    // A later reading of a file has to be marked after an earlier one.
    this.#markable.delete(key);
    if (diff.source.markReviewed) this.#markable.set(key, diff);
    void this.#keep(diff);
  }

  async #keep({ source, files }: Diff): Promise<void> {
    this.isKeeping = true;
    // A failure matters only if the files are to be marked, and is reported then.
    await source.keep?.(files).catch(() => {});
    this.isKeeping = false;
    this.onChange();
  }

  async #list({ scope, source, first, all }: PendingDiff): Promise<void> {
    for (const files of [first, all]) {
      this.commentState.files = await files;
      this.onChange();
    }
    this.#adopt({ scope, source, files: await all });
  }

  async #load(): Promise<void> {
    // Timers run in order, so the frame that was just asked for is drawn before this starts git.
    await sleep(0);
    await recoverUndelivered(this.comments, this.host);
    await this.#annotate(this.#diff);
    this.isLoading = false;
    this.onChange();
  }
}
