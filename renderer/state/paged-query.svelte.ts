import type { CallInput, CallOutput } from '../../electron/contract/calls.ts';
import type { Page } from '../../electron/contract/records.ts';
import { messageOf } from '../common/words.ts';
import { getApp } from './app.svelte.ts';
import { Query } from './query.svelte.ts';

type PagedCall = 'documents.list' | 'entities.list' | 'imports.report';
type RowOf<Name extends PagedCall> = CallOutput<Name> extends Page<infer Row> ? Row : never;

const PAGE_SIZE = 100;
const TYPING_PAUSE_MS = 120;

/** A list that holds its first page, and grows by a page when asked. */
export class PagedQuery<Name extends PagedCall> {
  readonly #app = getApp();
  readonly #name: Name;
  readonly #input: () => CallInput<Name> | null;
  readonly #first: Query<Name>;
  /** Later pages, which count only beside the first page that they follow. */
  #rest = $state.raw<{ after: unknown; rows: RowOf<Name>[]; error?: string } | null>(null);
  #loadingMore = false;

  readonly #page = $derived.by(() => this.#first.latest as Page<RowOf<Name>> | undefined);
  readonly #more = $derived(this.#rest?.after === this.#page ? this.#rest : null);
  readonly rows: RowOf<Name>[] = $derived([...(this.#page?.rows ?? []), ...(this.#more?.rows ?? [])]);

  constructor(name: Name, input: () => CallInput<Name> | null) {
    this.#name = name;
    this.#input = () => {
      const given = input();
      return given && { ...given, limit: PAGE_SIZE };
    };
    this.#first = new Query(name, this.#input, { delayMs: TYPING_PAUSE_MS });
  }

  /** Undefined until the first answer. */
  get total(): number | undefined {
    return this.#page?.total;
  }

  get loading(): boolean {
    return this.#first.loading;
  }

  get error(): string | undefined {
    return this.#first.error ?? this.#more?.error;
  }

  async loadMore(): Promise<void> {
    const [after, input, offset] = [this.#page, this.#input(), this.rows.length];
    if (!after || !input || this.loading || this.#loadingMore || offset >= after.total) return;
    const rows = this.#more?.rows ?? [];
    this.#loadingMore = true;
    this.#rest = await this.#app.call(this.#name, { ...input, offset }).then(
      (page) => ({ after, rows: [...rows, ...(page as Page<RowOf<Name>>).rows] }),
      (error) => ({ after, rows, error: messageOf(error) }),
    );
    this.#loadingMore = false;
  }
}
