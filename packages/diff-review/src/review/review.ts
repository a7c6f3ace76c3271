import type { Host } from "@pugi/host/contract/host";
import type { FileDiff } from "../changes/file.ts";
import { type PendingDiff, openScope } from "../changes/open.ts";
import type { Scope } from "../changes/scope.ts";
import type { Source } from "../changes/source.ts";
import { recoverUndelivered, sendDrafts, type SendResult } from "../comments/delivery.ts";
import { CommentStore } from "../comments/store.ts";
import type { Project } from "../project.ts";
import { CommentState } from "./comment-state.ts";
import { ViewedState } from "./progress.ts";

/** What a viewer shows and changes, apart from how it is drawn. */
export class Review {
  readonly project: Project;
  readonly host: Host;
  readonly comments: CommentStore;
  readonly commentState: CommentState;
  readonly progress = new ViewedState();
  readonly warnings: string[] = [];
  /** Settles when the first scope and its comments are all there. */
  readonly loaded: Promise<void>;
  scope: Scope;
  source: Source;
  isLoading = true;
  isKeeping = false;
  /** All that has been sent from this viewer. */
  sent?: SendResult;
  onChange = (): void => {};

  readonly #openedFolders = new Set<string>();

  constructor(project: Project, host: Host, opening: PendingDiff) {
    this.project = project;
    this.comments = new CommentStore(project, { note: (text) => this.warnings.push(text) });
    this.commentState = new CommentState(project, this.comments, () => this.onChange());
    this.scope = opening.scope;
    this.source = opening.source;
    this.host = host;
    this.progress.expect(opening.source, opening.all);
    this.loaded = this.#load(opening);
    // Whoever shows the review reports this, but may not be listening yet.
    this.loaded.catch(() => {});
  }

  /** A scope that cannot be read leaves the one on screen as it is. */
  async show(scope: Scope): Promise<void> {
    const source = await openScope(this.project, scope);
    const files = await source.read({ opened: this.#openedFolders });
    await this.commentState.read(files);
    this.progress.expect(source, Promise.resolve(files));
    this.scope = scope;
    this.source = source;
    void this.#keep(files);
  }

  openFolder(path: string): Promise<void> {
    this.#openedFolders.add(path);
    return this.show(this.scope);
  }

  async send(): Promise<SendResult> {
    await this.commentState.flush();
    const sending = await sendDrafts(this.project, this.comments, this.host);
    if (sending.count > 0) {
      this.sent = { ...sending, count: sending.count + (this.sent?.count ?? 0) };
    }
    return sending;
  }

  async #keep(files: FileDiff[]): Promise<void> {
    this.isKeeping = true;
    // A failure matters only if the files are to be marked, and is reported then.
    await this.source.keep?.(files).catch(() => {});
    this.isKeeping = false;
    this.onChange();
  }

  async #load({ first, all }: PendingDiff): Promise<void> {
    for (const files of [first, all]) {
      this.commentState.files = await files;
      this.onChange();
    }
    void this.#keep(this.commentState.files);
    await recoverUndelivered(this.project, this.comments, this.host);
    await this.commentState.read(await all);
    this.isLoading = false;
    this.onChange();
  }
}
