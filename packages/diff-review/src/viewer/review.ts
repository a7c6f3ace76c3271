import type { Host } from "@pugi/host/contract/host";
import type { FileDiff } from "../changes/file.ts";
import { type Opening, openScope } from "../changes/open.ts";
import type { Scope } from "../changes/scope.ts";
import type { Source } from "../changes/source.ts";
import { recoverUndelivered, sendDrafts, type Sending } from "../comments/delivery.ts";
import { Notebook } from "../comments/notebook.ts";
import type { Workspace } from "../workspace.ts";
import { Board } from "./board.ts";
import { Progress } from "./progress.ts";

/** What a viewer shows and changes, apart from how it is drawn. */
export class Review {
  readonly workspace: Workspace;
  readonly host: Host;
  readonly notebook: Notebook;
  readonly board: Board;
  readonly progress = new Progress();
  readonly warnings: string[] = [];
  /** Settles when the first scope and its comments are all there. */
  readonly loaded: Promise<void>;
  scope: Scope;
  source: Source;
  isLoading = true;
  isKeeping = false;
  /** All that has been sent from this viewer. */
  sent?: Sending;
  onChange = (): void => {};

  readonly #openedFolders = new Set<string>();

  constructor(workspace: Workspace, host: Host, opening: Opening) {
    this.workspace = workspace;
    this.notebook = new Notebook(workspace, { note: (text) => this.warnings.push(text) });
    this.board = new Board(workspace, this.notebook, () => this.onChange());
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
    const source = await openScope(this.workspace, scope);
    const files = await source.read({ opened: this.#openedFolders });
    await this.board.read(files);
    this.progress.expect(source, Promise.resolve(files));
    this.scope = scope;
    this.source = source;
    void this.#keep(files);
  }

  openFolder(path: string): Promise<void> {
    this.#openedFolders.add(path);
    return this.show(this.scope);
  }

  async send(): Promise<Sending> {
    await this.board.flush();
    const sending = await sendDrafts(this.workspace, this.notebook, this.host);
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

  async #load({ first, all }: Opening): Promise<void> {
    for (const files of [first, all]) {
      this.board.files = await files;
      this.onChange();
    }
    void this.#keep(this.board.files);
    await recoverUndelivered(this.workspace, this.notebook, this.host);
    await this.board.read(await all);
    this.isLoading = false;
    this.onChange();
  }
}
