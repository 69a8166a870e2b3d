// Where a reviewer is in a cohort's patients, and what moves them on.
import type { CallInput } from '../../electron/contract/calls.ts';
import {
  MISSES_AT_FIRST,
  patientKey,
  type Miss,
  type PatientKey,
  type Review,
  type ReviewRow,
  type Verdict,
} from '../../electron/contract/cohorts/review.ts';
import { messageOf } from '../common/words.ts';
import type { App } from '../state/app.svelte.ts';
import type { Place } from '../state/place.svelte.ts';
import { Query } from '../state/query.svelte.ts';

export const listNames = { queue: 'To review', missed: 'Possible misses', decided: 'Decided' };
export type ListName = keyof typeof listNames;
export type ListedRow = ReviewRow & Partial<Miss>;

/** The saved cohort whose review the Cohorts screen shows. */
export const reviewedIn = (place: Place): { name?: string } => place.remember('cohort in review', {});

const lacksVerdict = ({ decision }: ReviewRow): boolean => !decision?.verdict;

/** Made in a component. */
export class ReviewSession {
  readonly name: string;
  readonly review: Query<'review.get'>;
  readonly misses: Query<'review.missed'>;
  /** What was last done, since the screen has by then moved on to another patient. */
  said = $state('');
  error = $state<string | null>(null);
  readonly #app: App;
  readonly #place: { list: ListName; key?: PatientKey; reach: number };
  #limit = $state(0);
  #writing = Promise.resolve();

  constructor(app: App, name: string) {
    this.#app = app;
    this.name = name;
    this.#place = app.place.remember(`review of ${name}`, { list: 'queue' as ListName, reach: 0 });
    if (this.list === 'missed') this.#limit = MISSES_AT_FIRST;
    const opened = Date.now();
    const run = (): string => `${opened} ${app.revision}`;
    this.review = new Query('review.get', () => ({ name, run: run(), reach: this.#place.reach }), { app });
    this.misses = new Query(
      'review.missed',
      () => (this.#limit > 0 ? { name, run: run(), limit: this.#limit } : null),
      { app },
    );
    this.#announceDepartures();
  }

  /** A correction in the note can take the patient on screen out of the cohort, and put another in their place. */
  #announceDepartures(): void {
    let shown: { row?: ListedRow; among: string } | undefined;
    $effect(() => {
      const among = JSON.stringify([this.list, this.review.latest?.summary.sample]);
      const before = shown?.among === among && this.list !== 'decided' ? shown.row : undefined;
      if (before && !this.rows.some((row) => patientKey(row) === patientKey(before)))
        this.said = `${before.id} is no longer in this list.`;
      shown = { row: this.current, among };
    });
  }

  readonly #lists: Record<ListName, ListedRow[]> = $derived.by(() => {
    const { queue = [], decided = [] }: Partial<Review> = this.review.latest ?? {};
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it never changes
    const decisions = new Map(decided.map((row) => [patientKey(row), row.decision]));
    const { outside = [], inside = [] } = this.misses.latest ?? {};
    const missed = [...inside, ...outside]
      .map((row) => ({ ...row, decision: decisions.get(patientKey(row)) }))
      .sort((a, b) => Number(b.isDecisive) - Number(a.isDecisive));
    return { queue, missed, decided };
  });

  readonly rows: ListedRow[] = $derived.by(() => this.#lists[this.list]);

  readonly current: ListedRow | undefined = $derived.by(() => {
    const chosen = this.rows.find((row) => patientKey(row) === this.#place.key);
    return chosen ?? this.rows.find(lacksVerdict) ?? this.rows[0];
  });

  get list(): ListName {
    return this.#place.list;
  }

  set list(list: ListName) {
    this.#place.list = list;
    this.#place.key = undefined;
    if (list === 'missed') this.#limit ||= MISSES_AT_FIRST;
  }

  nextList(): void {
    const names = Object.keys(listNames) as ListName[];
    this.list = names[(names.indexOf(this.list) + 1) % names.length];
  }

  choose(row: ListedRow): void {
    this.#place.key = patientKey(row);
    if (row === this.rows.at(-1)) this.listMore();
  }

  listMore(): void {
    const { length } = this.rows;
    if (this.list === 'queue' && length < (this.review.latest?.summary.sampled.patients ?? 0))
      this.#place.reach = length;
  }

  /** Those with a decision are not offered again. */
  seekMore(): void {
    this.#limit += MISSES_AT_FIRST;
  }

  step(by: 1 | -1): void {
    const next = this.current && this.rows[this.rows.indexOf(this.current) + by];
    if (next) this.choose(next);
  }

  /** In the order asked for, so that a comment is saved before the decision that follows it. */
  #write(work: () => Promise<void>): Promise<void> {
    this.#writing = this.#writing.then(async () => {
      this.error = null;
      await work().catch(async (error) => {
        this.error = messageOf(error);
        await this.#app.refresh();
      });
    });
    return this.#writing;
  }

  #save(
    row: ListedRow,
    change: Omit<CallInput<'review.decide'>, 'name'>,
    said: string,
    then?: () => void,
  ): Promise<void> {
    return this.#write(async () => {
      await this.#app.call('review.decide', { name: this.name, ...change });
      this.review.askAgain();
      this.said = `${row.id}: ${said}.`;
      then?.();
    });
  }

  /** `notes` are the patient's that are on screen. It goes on to the next patient with no decision. */
  decide(row: ListedRow, notes: number[], verdict: Verdict | null): Promise<void> {
    const key = (this.#place.key = patientKey(row));
    const at = this.rows.indexOf(row);
    const next = [...this.rows.slice(at + 1), ...this.rows.slice(0, at)].find(lacksVerdict);
    const said = verdict === 'included' && !row.isFound ? 'added' : (verdict ?? 'decision cleared');
    return this.#save(row, { notes, verdict }, said, () => {
      if (verdict && next && this.#place.key === key) this.choose(next);
    });
  }

  comment(row: ListedRow, notes: number[], comment: string): Promise<void> {
    return this.#save(row, { notes, comment }, comment.trim() ? 'comment saved' : 'comment removed');
  }

  undo(): Promise<void> {
    return this.#write(async () => {
      const undone = await this.#app.call('review.undo', { name: this.name });
      this.said = undone ? `${undone.id}: last change undone.` : 'There is nothing to undo.';
      if (!undone) return;
      this.review.askAgain();
      const key = patientKey(undone);
      const lists = [this.list, ...(Object.keys(listNames) as ListName[])];
      this.list = lists.find((list) => this.#lists[list].some((row) => patientKey(row) === key)) ?? this.list;
      this.#place.key = key;
    });
  }

  async chooseSample(size: number | null, seed: number): Promise<void> {
    await this.#app.call('review.sample', { name: this.name, size, seed });
    this.list = 'queue';
    this.review.askAgain();
  }
}
