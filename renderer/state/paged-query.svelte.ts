import { untrack } from 'svelte';
import type { CallInput, CallOutput } from '../../electron/contract/calls.ts';
import type { Page } from '../../electron/contract/records.ts';
import { messageOf } from '../common/words.ts';
import { getApp, type App } from './app.svelte.ts';
import { Query } from './query.svelte.ts';

type PagedCall =
  | 'documents.list'
  | `entities.${'list' | 'medications' | 'measurements' | 'patients' | 'timeline'}`
  | 'cohorts.run'
  | 'imports.report'
  | 'versions.retired'
  | 'comparison.errors';
type RowOf<Name extends PagedCall> = CallOutput<Name> extends Page<infer Row> ? Row : never;

const PAGE_SIZE = 100;
const TYPING_PAUSE_MS = 120;

/** A list that holds its first page, and grows by a page when asked. */
export class PagedQuery<Name extends PagedCall> {
  readonly #app: App;
  readonly #name: Name;
  readonly #first: Query<Name>;
  /** Later pages, which count only beside a first page for the same input. */
  #rest = $state.raw<{ key: string; rows: RowOf<Name>[]; last: Page<unknown>; error?: string } | null>(null);
  #loadingMore = false;

  readonly #page = $derived.by(() => this.#first.latest as Page<RowOf<Name>> | undefined);
  readonly #more = $derived.by(() => (this.#rest?.key === this.#first.latestKey ? this.#rest : null));
  readonly rows: RowOf<Name>[] = $derived([...(this.#page?.rows ?? []), ...(this.#more?.rows ?? [])]);

  constructor(name: Name, input: () => CallInput<Name> | null, app = getApp()) {
    this.#app = app;
    this.#name = name;
    const firstInput = (): CallInput<Name> | null => {
      const given = input();
      return given && { ...given, limit: PAGE_SIZE };
    };
    this.#first = new Query(name, firstInput, { app, delayMs: TYPING_PAUSE_MS });
    // When the first page has been read again, so are the later ones, and the list keeps its length and its place.
    $effect(() => {
      void this.#page;
      untrack(() => {
        if (this.#more) void this.#load([], this.#more.rows.length);
        else this.#rest = null;
      });
    });
  }

  /** With whatever else the call gives beside its rows. */
  get firstPage(): CallOutput<Name> | undefined {
    return this.#first.latest;
  }

  /** Undefined until the first answer. */
  get total(): number | undefined {
    return (this.#more?.last ?? this.#page)?.total;
  }

  /** Whether there may be more than `total`. */
  get atLeast(): boolean {
    return (this.#more?.last ?? this.#page)?.atLeast ?? false;
  }

  get loading(): boolean {
    return this.#first.loading;
  }

  get error(): string | undefined {
    return this.#first.error ?? this.#more?.error;
  }

  async loadMore(): Promise<void> {
    if (this.loading || this.#loadingMore || this.rows.length >= (this.total ?? 0)) return;
    const rows = this.#more?.rows ?? [];
    await this.#load(rows, rows.length + 1);
  }

  /** Adds pages to `rows`, which follow the first page, until there are as many as wanted. */
  async #load(rows: RowOf<Name>[], wanted: number): Promise<void> {
    const first = this.#page;
    const key = this.#first.latestKey;
    if (!first || !key) return;
    let error: string | undefined;
    let last: Page<unknown> = (rows.length > 0 ? this.#more?.last : undefined) ?? first;
    this.#loadingMore = true;
    try {
      for (let have = rows.length; have < wanted && PAGE_SIZE + have < last.total; have += PAGE_SIZE) {
        const page = await this.#app.call(this.#name, { ...JSON.parse(key), offset: PAGE_SIZE + have });
        last = page as Page<unknown>;
        rows = [...rows, ...(last.rows as RowOf<Name>[])];
      }
    } catch (failure) {
      error = messageOf(failure);
    }
    if (first === this.#page) this.#rest = { key, rows, last, error };
    this.#loadingMore = false;
  }
}
