import type { NoteAnnotations } from '../../electron/contract/annotation.ts';
import type { DocumentView, Label } from '../../electron/contract/records.ts';
import { messageOf } from '../common/words.ts';
import type { App } from '../state/app.svelte.ts';
import { applyEdit, effectOf, inverseOf, type Edit } from './edits.ts';

/** One note's annotations as the person sees them: those saved, with the unsaved edits applied. Made in a component. */
export class Note {
  readonly #app: App;
  readonly view: DocumentView;
  readonly #workspace: string;
  #saved = $state.raw<NoteAnnotations>();
  #history = $state.raw<Edit[]>([]);
  /** How many edits of the history are in effect. The rest have been undone. */
  #position = $state(0);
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
  readonly loaded = $derived(this.#saved !== undefined);
  readonly canUndo = $derived(this.#position > 0);
  readonly canRedo = $derived(this.#position < this.#history.length);

  constructor(app: App, view: DocumentView, onfinished: () => Promise<void> | undefined) {
    this.view = view;
    this.#app = app;
    this.#workspace = app.status?.open?.path ?? '';
    const documentId = view.id;

    // The engine answers in order, so this answer never lacks an edit that was saved before it came.
    $effect(() => {
      void app.revision;
      app.call('annotations.get', { documentId }).then(
        (saved) => {
          this.#saved = saved;
          this.error = null;
        },
        (error) => (this.error = messageOf(error)),
      );
    });

    $effect(() =>
      app.outbox.onSaved(({ documentId: id, edit }) => {
        if (id !== documentId || !this.#saved) return;
        this.#saved = this.#apply(this.#saved, edit);
        if (edit.finished && this.#isFinishing) void this.#moveOn(onfinished);
      }),
    );

    // Edits name labels, so they cannot be undone once one has been renamed, merged or deleted.
    let earlier: Label[] = [];
    $effect(() => {
      const { labels } = this;
      const isKept = earlier.every(({ name }) => labels.some((label) => label.name === name));
      if (!isKept) {
        this.#history = [];
        this.#position = 0;
      }
      earlier = labels;
    });
  }

  get saving(): 'Saved' | 'Saving…' | 'Not saved' {
    if (this.#waiting.length === 0) return 'Saved';
    return this.#app.outbox.failure === null ? 'Saving…' : 'Not saved';
  }

  /** From being marked finished until the next note has opened. A second press then must not reopen it. */
  get isMovingOn(): boolean {
    return this.#isFinishing && this.annotations.finished && this.#app.outbox.failure === null;
  }

  change(edit: Edit): void {
    const effect = effectOf(this.annotations, edit);
    if (!effect) return;
    this.#history = [...this.#history.slice(0, this.#position), effect];
    this.redo();
  }

  /** Returns the edit that it made. */
  undo(): Edit | undefined {
    return this.canUndo ? this.#save(inverseOf(this.#history[--this.#position])) : undefined;
  }

  redo(): Edit | undefined {
    return this.canRedo ? this.#save(this.#history[this.#position++]) : undefined;
  }

  setFinished(finished: boolean): void {
    this.#isFinishing = finished;
    this.#save({ finished });
  }

  async #moveOn(onfinished: () => Promise<void> | undefined): Promise<void> {
    try {
      await onfinished();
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
    const begins = this.annotations.spans.length === 0 && Boolean(edit.add?.length);
    const changesLists = begins || edit.finished !== undefined;
    this.#app.outbox.add({ workspace: this.#workspace, documentId: this.view.id, edit, changesLists });
    return edit;
  }
}
