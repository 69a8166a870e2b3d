import type { AnnotationEdit } from '../../electron/contract/annotation.ts';
import { messageOf } from '../common/words.ts';

const RETRY_MS = 3000;

export interface Change {
  workspace: string;
  documentId: number;
  edit: Partial<AnnotationEdit>;
  /** Lists show whether a note is begun or finished. */
  changesLists: boolean;
}

/**
 * A person's unsaved edits, in order. One that fails stays here, through a change of screen and a
 * restart of the engine, until it is saved or the person gives it up. Edits hold offsets and labels, and no note text.
 */
export class Outbox {
  readonly #send: (change: Change) => Promise<unknown>;
  readonly #openWorkspace: () => string | undefined;
  #listeners: ((change: Change) => void)[] = [];
  #sending: Promise<void> | null = null;
  #retry: ReturnType<typeof setTimeout> | undefined;
  waiting = $state.raw<Change[]>([]);
  /** Why the first of them could not be saved. */
  failure = $state<string | null>(null);

  constructor(send: (change: Change) => Promise<unknown>, openWorkspace: () => string | undefined) {
    this.#send = send;
    this.#openWorkspace = openWorkspace;
  }

  /** Those for the workspace that is open. */
  get sendable(): Change[] {
    return this.waiting.filter(({ workspace }) => workspace === this.#openWorkspace());
  }

  onSaved(listener: (change: Change) => void): () => void {
    this.#listeners.push(listener);
    return () => (this.#listeners = this.#listeners.filter((other) => other !== listener));
  }

  add(change: Change): void {
    this.waiting = [...this.waiting, change];
    void this.flush();
  }

  /** Resolves when all are saved, or one has failed. */
  flush(): Promise<void> {
    clearTimeout(this.#retry);
    return (this.#sending ??= this.#sendAll());
  }

  discard(changes: Change[]): void {
    this.waiting = this.waiting.filter((change) => !changes.includes(change));
    this.failure = null;
    void this.flush();
  }

  async #sendAll(): Promise<void> {
    // So that `#sending` is set before it is cleared.
    await undefined;
    try {
      // The last failure may have been in another workspace.
      if (this.sendable.length === 0) this.failure = null;
      while (this.sendable.length > 0) {
        const [change] = this.sendable;
        await this.#send(change);
        this.waiting = this.waiting.filter((other) => other !== change);
        for (const listener of this.#listeners) listener(change);
        this.failure = null;
      }
    } catch (error) {
      this.failure = messageOf(error);
      this.#retry = setTimeout(() => void this.flush(), RETRY_MS);
    } finally {
      this.#sending = null;
    }
  }
}
