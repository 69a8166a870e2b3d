// The values that a file has given an entity.
import type { MeasuredValue } from '../../contract/concepts/values.ts';
import type { KindOf } from '../clinical/entry-fields.ts';
import type { Span } from '../text/document.ts';
import { slotsOf } from './reading/fitting.ts';
import { subjectOf } from './reading/names.ts';
import { PAIRS } from './tests.ts';

/** By the JSON of each entity's pieces. */
export type GivenValues = ReadonlyMap<string, MeasuredValue[]>;

/** A file gives only numbers and units, so what each one measures is worked out from the entity. */
export function withTests(
  text: string,
  span: Span,
  values: MeasuredValue[],
  kindOf: KindOf,
): MeasuredValue[] {
  const subject = subjectOf(text, span, kindOf(span.label));
  const slots = slotsOf(subject?.tests ?? [undefined]);
  const isOfSeveral = slots.length > 1;
  const pair = isOfSeveral ? undefined : PAIRS.get(slots[0] ?? '');
  return values.map((value, at) => {
    const test = pair
      ? pair[at % 2]
      : !isOfSeveral
        ? slots[0]
        : slots.length === values.length
          ? slots[at]
          : undefined;
    const isPart = isOfSeveral || subject?.isIndirect || (pair && at % 2 === 1);
    return { ...value, ...(test && { test }), ...(isPart && { isPart: true }) };
  });
}
