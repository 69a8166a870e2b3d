// What became of each drug, treatment and test, and whether an entity lies before this episode of care.
import type { Status } from '../../../contract/records.ts';
import type { Rules } from '../../../contract/rules.ts';
import type { Span } from '../../text/document.ts';
import type { KindOf } from '../entry-fields.ts';
import type { Marked } from '../placed.ts';
import { classify } from './classifier.ts';
import { EvidenceReader, type Asserted, type Decided } from './evidence.ts';

export type { Asserted };

export interface Explained {
  /** None for a problem. */
  status?: Decided<Status>;
  historical: Decided<boolean>;
}

/** What parts a drug from its second name, which may be on the next line. */
const KNOWN_AS = /^[^.;]{0,80}\b(?:known as|a\.?k\.?a\.?|generic(?: drug| name| for)?|brand name)[\s:]*$/i;
const LONGEST_GAP = 120;

export class StatusAndTime {
  readonly #reader: EvidenceReader;

  constructor(rules: Rules, kindOf: KindOf) {
    this.#reader = new EvidenceReader(rules, kindOf);
  }

  /** With the cues that decided. A drug's fields have neither status nor time. */
  explained(text: string, sentences: Marked[], assertedOf: (span: Span) => Asserted): Map<Span, Explained> {
    const all = new Map<Span, Explained>();
    let last: { span: Span; explained: Explained } | undefined;
    for (const { mention, status, historical, features } of this.#reader.in(text, sentences, assertedOf)) {
      const { span, kind, secondNames } = mention;
      let explained: Explained;
      const gap =
        last && span.start - last.span.end < LONGEST_GAP ? text.slice(last.span.end, span.start) : '';
      if (last && kind === 'treatment' && KNOWN_AS.test(gap)) explained = last.explained;
      else {
        const guess = historical && (status ?? kind === 'problem') ? undefined : classify(features());
        explained = {
          status: kind === 'problem' ? undefined : (status ?? { value: guess!.status }),
          historical: historical ?? { value: guess!.historical },
        };
      }
      for (const name of [span, ...secondNames]) all.set(name, explained);
      last = kind === 'treatment' ? { span, explained } : undefined;
    }
    return all;
  }

  of(
    text: string,
    sentences: Marked[],
    assertedOf: (span: Span) => Asserted,
  ): Map<Span, Pick<Span, 'status' | 'historical'>> {
    const explained = this.explained(text, sentences, assertedOf).entries();
    return new Map(
      explained.map(([span, { status, historical }]) => [
        span,
        { status: status?.value, historical: historical.value || undefined },
      ]),
    );
  }
}
