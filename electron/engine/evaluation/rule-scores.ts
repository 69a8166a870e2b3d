// The rules' assertions and medication entries, against those that a file or a person gave.
import { assertions, type Assertion } from '../../contract/records.ts';
import type { RuleScores } from '../../contract/rules.ts';
import type { Rulebook } from '../clinical/rulebook.ts';
import { spanKey, type MedicationEntry, type Span } from '../text/document.ts';
import { EntryScorer } from './i2b2-entries.ts';
import { percent, score } from './score.ts';

export interface Reference {
  text: string;
  /** Only those with an assertion are scored for it. */
  spans: Span[];
  entries?: MedicationEntry[];
}

export class RuleScorer {
  readonly #rulebook: Rulebook;
  readonly #entries: EntryScorer;
  readonly #pairs: [given: Assertion, decided: Assertion][] = [];

  constructor(rulebook: Rulebook) {
    this.#rulebook = rulebook;
    this.#entries = new EntryScorer(rulebook.kindOf);
  }

  /** `found` are a model's spans, or the reference's own. An assertion counts where the two have the same span. */
  add({ text, spans, entries }: Reference, found: Span[]): void {
    if (!entries && !spans.some(({ assertion }) => assertion)) return;
    const judged = this.#rulebook.judged(text, found);
    const decided = new Map(judged.map((span) => [spanKey(span), span.assertion]));
    for (const span of spans) {
      const own = decided.get(spanKey(span));
      if (span.assertion && own) this.#pairs.push([span.assertion, own]);
    }
    if (entries) this.#entries.add(text, entries, this.#rulebook.entries(text, judged));
  }

  result(): RuleScores {
    const pairs = this.#pairs;
    const right = pairs.filter(([given, decided]) => given === decided);
    const countIn = (some: typeof pairs, side: 0 | 1, assertion: Assertion): number =>
      some.filter((pair) => pair[side] === assertion).length;
    const classes = assertions
      .map(
        (assertion) =>
          [
            assertion,
            score(countIn(right, 0, assertion), countIn(pairs, 0, assertion), countIn(pairs, 1, assertion)),
          ] as const,
      )
      .filter(([, { gold, predicted }]) => gold + predicted > 0);
    return {
      assertions:
        pairs.length > 0
          ? {
              spans: pairs.length,
              accuracy: percent(right.length, pairs.length),
              classes: Object.fromEntries(classes),
            }
          : null,
      medications: this.#entries.result(),
    };
  }
}
