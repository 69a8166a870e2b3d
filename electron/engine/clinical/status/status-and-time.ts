// What became of each drug, treatment and test, and whether an entity lies before this episode of care.
import type { Status } from '../../../contract/records.ts';
import type { Rules } from '../../../contract/rules.ts';
import type { Span } from '../../text/document.ts';
import type { KindOf } from '../entry-fields.ts';
import type { SentenceSpans } from '../sentence-spans.ts';
import { isLikelyHistorical, likeliestStatus } from './classifier.ts';
import type { Decided } from './cue-reader.ts';
import { EvidenceReader, type Asserted, type Evidence } from './evidence.ts';

export interface Explained {
  /** None for a problem. */
  status?: Decided<Status>;
  historical: Decided<boolean>;
}

/** The words between a drug and its second name, which may be on the next line. */
const KNOWN_AS = /^[^.;]{0,80}\b(?:known as|a\.?k\.?a\.?|generic(?: drug| name| for)?|brand name)[\s:]*$/i;
const LONGEST_GAP = 120;

/** The classifier decides only what no cue has. It may mark an entity as historical only if the text hints at the past. */
function completed({ mention, status, historical, mayBePast, features }: Evidence): Explained {
  let own: number[] | undefined;
  return {
    status:
      mention.kind === 'problem' ? undefined : (status ?? { value: likeliestStatus((own ??= features())) }),
    historical: historical ?? { value: mayBePast && isLikelyHistorical(own ?? features()) },
  };
}

export class StatusAndTime {
  readonly #reader: EvidenceReader;

  constructor(rules: Rules, kindOf: KindOf) {
    this.#reader = new EvidenceReader(rules, kindOf);
  }

  /** With the cues that decided. A drug's fields have neither status nor time. */
  explained(
    text: string,
    sentences: SentenceSpans[],
    assertedOf: (span: Span) => Asserted,
  ): Map<Span, Explained> {
    const all = new Map<Span, Explained>();
    let last: Span | undefined;
    for (const evidence of this.#reader.in(text, sentences, assertedOf)) {
      const { span, kind, secondNames } = evidence.mention;
      const isSecondName =
        last &&
        kind === 'treatment' &&
        span.start - last.end < LONGEST_GAP &&
        KNOWN_AS.test(text.slice(last.end, span.start));
      const explained = isSecondName ? all.get(last!)! : completed(evidence);
      for (const name of [span, ...secondNames]) all.set(name, explained);
      last = kind === 'treatment' ? span : undefined;
    }
    return all;
  }
}
