import { untrack } from 'svelte';
import type { CallInput } from '../../electron/contract/calls.ts';
import { trainsDraft, type Teaching } from '../../electron/contract/learning/teaching.ts';
import type { Label } from '../../electron/contract/records.ts';
import { messageOf } from '../common/words.ts';
import { changeLabels } from '../editor/change-labels.ts';
import { getApp } from '../state/app.svelte.ts';
import { keepChoices } from '../state/keep-choices.svelte.ts';
import type { TeachingStep } from '../state/place.svelte.ts';
import { Query } from '../state/query.svelte.ts';

export interface StepProps {
  session: TeachingSession;
  teaching: Teaching;
}

/** The teaching of one corpus, as its steps share it. Made in a component. */
export class TeachingSession {
  readonly #app = getApp();
  readonly corpus: string;
  readonly #teaching: Query<'teaching.get'>;
  #failure = $state<string | null>(null);
  /** The note in the editor. Undefined until the queue has been asked, and null when it is empty. */
  documentId = $state<number | null>();
  suggestionError = $state<string | null>(null);
  #suggesting = Promise.resolve();

  readonly labels: Label[] = $derived.by(() => this.#app.corpusNamed(this.corpus)?.labels ?? []);
  /** Newest first. */
  readonly jobs = $derived.by(() =>
    this.#app.jobs.filter(trainsDraft).filter(({ request }) => request.corpus === this.corpus),
  );
  /** Those under way or stopped short, in the order in which they run. */
  readonly openJobs = $derived(this.jobs.filter((job) => job.status !== 'done' && !job.dismissed).reverse());

  constructor(corpus: string) {
    this.corpus = corpus;
    keepChoices(
      `teaching of ${corpus}`,
      () => this.documentId,
      (id) => void this.#returnTo(id),
    );
    this.#teaching = new Query('teaching.get', () => ({ corpus }));
    $effect(() => {
      void [this.#app.revision, this.documentId];
      untrack(() => this.suggest());
    });
  }

  get teaching(): Teaching | undefined {
    return this.#teaching.value;
  }

  get error(): string | undefined {
    return this.#failure ?? this.#teaching.error;
  }

  get step(): TeachingStep {
    const { teaching } = this.#app.place;
    return teaching?.corpus === this.corpus ? teaching.step : 'labels';
  }

  set step(step: TeachingStep) {
    this.#app.place.teaching = { corpus: this.corpus, step };
  }

  suggest(): void {
    this.#suggesting = this.#suggesting.then(async () => {
      try {
        const input = { corpus: this.corpus, opened: this.documentId ?? undefined };
        const { documents } = await this.#app.call('teaching.suggest', input);
        this.suggestionError = null;
        if (documents > 0) await this.#app.refresh();
      } catch (error) {
        this.suggestionError = messageOf(error);
      }
    });
  }

  addLabel(name: string): Promise<void> {
    const add = (): Promise<null> => this.#app.call('labels.add', { corpus: this.corpus, name });
    return this.#change(() => changeLabels(this.#app, add));
  }

  offerNext(choice: Omit<CallInput<'teaching.next'>, 'corpus'> = {}): Promise<void> {
    return this.#change(async () => {
      // The first note is worth a wait, so that it is chosen by the model's doubts and opens with suggestions.
      if (this.documentId === undefined) await this.#suggesting;
      await this.#app.outbox.flush();
      ({ documentId: this.documentId } = await this.#app.call('teaching.next', {
        corpus: this.corpus,
        ...choice,
      }));
    });
  }

  set(settings: Omit<CallInput<'teaching.change'>, 'corpus'>): Promise<void> {
    return this.#change(() => this.#app.call('teaching.change', { corpus: this.corpus, ...settings }));
  }

  train(): Promise<void> {
    this.step = 'train';
    return this.#change(async () => {
      await this.#app.outbox.flush();
      await this.#app.call('teaching.train', { corpus: this.corpus });
    });
  }

  /** The note may have been deleted meanwhile. */
  async #returnTo(id: number | null | undefined): Promise<void> {
    if (!id) return;
    this.documentId = id;
    await this.#app.call('documents.words', { id }).catch(() => this.offerNext());
  }

  async #change(work: () => Promise<unknown>): Promise<void> {
    this.#failure = null;
    try {
      await work();
    } catch (error) {
      this.#failure = messageOf(error);
    }
    await this.#app.refresh();
  }
}
