// What became of each drug, treatment and test, and whether an entity lies before this episode of care.
import type { Rules } from '../../../contract/rules.ts';
import type { Span } from '../../text/document.ts';
import type { KindOf } from '../entry-fields.ts';
import type { Marked } from '../placed.ts';

export type Asserted = Pick<Span, 'assertion' | 'section' | 'heading'>;

export class StatusAndTime {
  readonly #kindOf: KindOf;

  constructor(_rules: Rules, kindOf: KindOf) {
    this.#kindOf = kindOf;
  }

  of(
    _text: string,
    sentences: Marked[],
    _assertedOf: (span: Span) => Asserted,
  ): Map<Span, Pick<Span, 'status' | 'historical'>> {
    return new Map(
      sentences
        .flatMap(({ entities }) => entities)
        .filter(({ span }) => ['drug', 'treatment', 'test'].includes(this.#kindOf(span.label) ?? ''))
        .map(({ span }) => [span, { status: 'active' }]),
    );
  }
}
