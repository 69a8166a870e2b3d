import { untrack } from 'svelte';
import type { NoteAnnotations } from '../../electron/contract/annotation.ts';
import type { DocumentView, Label } from '../../electron/contract/records.ts';
import { messageOf } from '../common/words.ts';
import { getApp } from '../state/app.svelte.ts';
import { applyEdit, effectOf, inverseOf, type Edit } from './edits.ts';

/** One note's annotations as the person sees them: those saved, then the edits on their way. Made in a component. */
export class Note {
  readonly #app = getApp();
  readonly view: DocumentView;
  readonly #workspace = this.#app.status?.open?.path ?? '';
  #saved = $state.raw<NoteAnnotations>();
  #done = $state.raw<Edit[]>([]);
  #undone = $state.raw<Edit[]>([]);
  readonly #applied = new WeakMap<NoteAnnotations, { edit: Edit; after: NoteAnnotations }>();
  #isFinishing = $state(false);
  error = $state<string | null>(null);

  readonly #waiting = $derived.by(() =>
    this.#app.outbox.sendable.filter(({ documentId }) => documentId === this.view.id),
  );
  readonly annotations: NoteAnnotations = $derived(
    this.#waiting.reduce(
      (note, { edit }) => this.#apply(note, edit),
      this.#saved ?? { spans: [], rejected: [], finished: false },
    ),
  );
  readonly labels: Label[] = $derived.by(() => this.#app.corpusNamed(this.view.corpus)?.labels ?? []);

  constructor(view: DocumentView, onfinished: () => Promise<void> | undefined) {
    this.view = view;
    const app = this.#app;
    const documentId = view.id;

    // The engine answers in order, so neither a reading nor a saved edit can undo the other.
    $effect(() => {
      void app.revision;
      app.call('annotations.get', { documentId }).then(
        (saved) => ([this.#saved, this.error] = [saved, null]),
        (error) => (this.error = messageOf(error)),
      );
    });

    $effect(() =>
      app.outbox.onSaved(({ documentId: id, edit }) => {
        if (id !== documentId || !this.#saved) return;
        const wasUntouched = this.#saved.spans.length === 0;
        this.#saved = this.#apply(this.#saved, edit);
        // Lists show whether a note is begun or finished.
        if (edit.finished) void this.#moveOn(onfinished);
        else if (edit.finished === false || (wasUntouched && edit.add?.length)) void app.refresh();
      }),
    );

    // Edits name labels, so they cannot be undone once one has been renamed, merged or deleted.
    let earlier: Label[] = [];
    $effect(() => {
      const { labels } = this;
      const isKept = earlier.every(({ name }) => labels.some((label) => label.name === name));
      if (!isKept) untrack(() => ([this.#done, this.#undone] = [[], []]));
      earlier = labels;
    });
  }

  get loaded(): boolean {
    return this.#saved !== undefined;
  }

  get saving(): 'Saved' | 'Saving…' | 'Not saved' {
    if (this.#waiting.length === 0) return 'Saved';
    return this.#app.outbox.failure === null ? 'Saving…' : 'Not saved';
  }

  /** From being marked finished until the next note has opened. A second press then must not reopen it. */
  get isMovingOn(): boolean {
    return this.#isFinishing && this.annotations.finished && this.#app.outbox.failure === null;
  }

  get canUndo(): boolean {
    return this.#done.length > 0;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  change(edit: Edit): void {
    const effect = effectOf(this.annotations, edit);
    if (!effect) return;
    [this.#done, this.#undone] = [[...this.#done, effect], []];
    this.#save(effect);
  }

  /** Returns the edit that it made. */
  undo(): Edit | undefined {
    const edit = this.#done.at(-1);
    if (!edit) return undefined;
    [this.#done, this.#undone] = [this.#done.slice(0, -1), [...this.#undone, edit]];
    return this.#save(inverseOf(edit));
  }

  redo(): Edit | undefined {
    const edit = this.#undone.at(-1);
    if (!edit) return undefined;
    [this.#done, this.#undone] = [[...this.#done, edit], this.#undone.slice(0, -1)];
    return this.#save(edit);
  }

  setFinished(finished: boolean): void {
    this.#isFinishing = finished;
    this.#save({ finished });
  }

  async #moveOn(onfinished: () => Promise<void> | undefined): Promise<void> {
    try {
      await this.#app.refresh();
      if (this.annotations.finished) await onfinished();
    } finally {
      this.#isFinishing = false;
    }
  }

  /** Gives the very same object again, so that nothing is redrawn when an edit on screen becomes a saved one. */
  #apply(before: NoteAnnotations, edit: Edit): NoteAnnotations {
    const known = this.#applied.get(before);
    const after = known?.edit === edit ? known.after : applyEdit(before, edit);
    this.#applied.set(before, { edit, after });
    return after;
  }

  #save(edit: Edit): Edit {
    this.#app.outbox.add({ workspace: this.#workspace, documentId: this.view.id, edit });
    return edit;
  }
}
