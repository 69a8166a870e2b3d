// The rules' assertions, statuses, times and medication entries, against those that a file or a person gave.
import { assertions, statuses, type Assertion, type Status } from '../../contract/records.ts';
import type { ClassScores, RuleScores, Time } from '../../contract/rules.ts';
import type { Rulebook } from '../clinical/rulebook.ts';
import { spanKey, type MedicationEntry, type Span } from '../text/document.ts';
import { EntryScorer } from './i2b2-entries.ts';
import { percent, score } from './score.ts';

export interface Reference {
  text: string;
  /** Each is scored for the assertion and the status that it has, and for time if it has `historicalBy`. */
  spans: Span[];
  entries?: MedicationEntry[];
}

type Pair<Class> = [given: Class, decided: Class];

const timeOf = ({ historical }: Span): Time => (historical ? 'historical' : 'current');

function classScores<Class extends string>(
  names: readonly Class[],
  pairs: Pair<Class>[],
): ClassScores<Class> | null {
  if (pairs.length === 0) return null;
  const right = pairs.filter(([given, decided]) => given === decided);
  const classes: ClassScores<Class>['classes'] = {};
  for (const name of names) {
    const countIn = (some: Pair<Class>[], side: 0 | 1): number =>
      some.filter((pair) => pair[side] === name).length;
    const own = score(countIn(right, 0), countIn(pairs, 0), countIn(pairs, 1));
    if (own.gold + own.predicted > 0) classes[name] = own;
  }
  return { spans: pairs.length, accuracy: percent(right.length, pairs.length), classes };
}

export class RuleScorer {
  readonly #rulebook: Rulebook;
  readonly #entries: EntryScorer;
  readonly #assertions: Pair<Assertion>[] = [];
  readonly #statuses: Pair<Status>[] = [];
  readonly #times: Pair<Time>[] = [];

  constructor(rulebook: Rulebook) {
    this.#rulebook = rulebook;
    this.#entries = new EntryScorer(rulebook.kindOf);
  }

  /**
   * `found` are a model's spans, or the reference's own, and count where the two have the same span.
   * `fields` are the doses and schedules that a model gave beside its spans.
   * `naming` gives the reference's name for a label of `found`.
   */
  add(
    { text, spans, entries }: Reference,
    found: Span[],
    fields: Span[] = [],
    naming = (label: string): string => label,
  ): void {
    if (!entries && !spans.some((span) => span.assertion ?? span.status ?? span.historicalBy)) return;
    const withFacts = this.#rulebook.applyRules(text, found);
    const decided = new Map(withFacts.map((span) => [spanKey({ ...span, label: naming(span.label) }), span]));
    for (const span of spans) {
      const own = decided.get(spanKey(span));
      // A note in another language has no answers to score.
      if (!own?.assertion) continue;
      if (span.assertion) this.#assertions.push([span.assertion, own.assertion]);
      if (span.status && own.status) this.#statuses.push([span.status, own.status]);
      if (span.historicalBy) this.#times.push([timeOf(span), timeOf(own)]);
    }
    if (entries) this.#entries.add(text, entries, this.#rulebook.entries(text, [...withFacts, ...fields]));
  }

  result(): RuleScores {
    return {
      assertions: classScores(assertions, this.#assertions),
      statuses: classScores(statuses, this.#statuses),
      times: classScores(['historical', 'current'], this.#times),
      medications: this.#entries.result(),
    };
  }
}
