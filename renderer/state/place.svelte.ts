import { tick } from 'svelte';
import type { SpanSource } from '../../electron/contract/learning/comparison.ts';
import type { Span } from '../../electron/contract/records.ts';
import type { Rules } from '../../electron/contract/rules.ts';
import { rememberFocus } from '../common/focus.ts';
import type { Topic } from '../help/markdown.ts';

export type Screen =
  | 'records'
  | 'entities'
  | 'cohorts'
  | 'vocabularies'
  | 'rules'
  | 'teach'
  | 'embeddings'
  | 'models'
  | 'experiments'
  | 'errors'
  | 'workspace'
  | 'settings';
export type TeachingStep = 'labels' | 'annotate' | 'train' | 'extract';

/** Where the user is. A choice that is null, or no longer exists, falls back to a screen's default. */
export class Place {
  #screen = $state<Screen>('records');
  help = $state.raw<{ start: Topic; overDialog: boolean } | null>(null);
  #restoreFocus: (() => void) | undefined;
  corpus = $state<string | null>(null);
  /** Stays on screen while an import has yet to make the chosen corpus. */
  previousCorpus = $state<string | null>(null);
  layerId = $state<number | null>(null);
  /** `target` is an entity to show in it. */
  record = $state.raw<{ corpus: string; id: number; target?: Span } | null>(null);
  /** Whether Records shows the editor, not the reader. */
  annotating = $state(false);
  snapToWords = $state(true);
  teaching = $state.raw<{ corpus: string; step: TeachingStep } | null>(null);
  model = $state<string | null>(null);
  embedding = $state<string | null>(null);
  vocabulary = $state<string | null>(null);
  experiment = $state<string | null>(null);
  /** What the Errors screen holds against the annotations. */
  candidate = $state.raw<SpanSource | null>(null);
  workspaceTab = $state<'Safekeeping' | 'Watched folders' | 'Audit log'>('Safekeeping');
  /** The rules as they are being edited, so that changes outlast a look at another screen. */
  rules = $state<Rules | null>(null);
  hasUnsavedRules = false;
  /** What components hold for themselves, by name. Nothing follows changes to it. */
  // eslint-disable-next-line svelte/prefer-svelte-reactivity
  readonly choices = new Map<string, unknown>();

  get screen(): Screen {
    return this.#screen;
  }

  set screen(screen: Screen) {
    this.#screen = screen;
    this.help = null;
  }

  /** A component's choices, such as a search, which outlast a lock or a visit to another screen. */
  remember<Choices extends object>(name: string, defaults: Choices): Choices {
    const fresh = $state(defaults);
    if (!this.choices.has(name)) this.choices.set(name, fresh);
    return this.choices.get(name) as Choices;
  }

  openHelp(start: Topic, overDialog: boolean): void {
    if (this.help?.overDialog === overDialog) return;
    this.#restoreFocus = rememberFocus();
    this.help = { start, overDialog };
  }

  async closeHelp(): Promise<void> {
    this.help = null;
    await tick();
    this.#restoreFocus?.();
  }

  showEntity(corpus: string, layerId: number, documentId: number, target: Span): void {
    this.record = { corpus, id: documentId, target };
    this.layerId = layerId;
    this.annotating = false;
    this.screen = 'records';
  }

  chooseCorpus(name: string, layerId: number | null = null): void {
    if (name !== this.corpus) this.previousCorpus = this.corpus;
    this.corpus = name;
    this.layerId = layerId;
  }
}
