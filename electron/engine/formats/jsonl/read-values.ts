// The values of entities in Chartmark's own JSON Lines.
import { comparators, type MeasuredValue } from '../../../contract/concepts/values.ts';
import { isUcum } from '../../measurements/ucum.ts';
import { asAnnotation, ucumOf } from '../../measurements/written-units.ts';
import type { Span } from '../../text/document.ts';
import type { Remark } from '../documents/embedded.ts';
import { listAt, textAt, valueAt } from '../json.ts';

const SIGNS = new Map([
  ['≤', '<='],
  ['≥', '>='],
  ['=', ''],
]);

function unitOf(written: string, remark: Remark): string {
  const unit = ucumOf(written) ?? (isUcum(written) ? written : undefined);
  if (unit === undefined)
    remark('A value has a unit that is not known, so it cannot be compared with others.');
  return unit ?? asAnnotation(written);
}

function valueOf(stated: unknown, remark: Remark): MeasuredValue | undefined {
  const [number, high] = ['number', 'high'].map((key) => textAt(stated, key)?.trim() || undefined);
  const sign = textAt(stated, 'comparator')?.trim() ?? '';
  const comparator = comparators.find((own) => own === (SIGNS.get(sign) ?? sign));
  if (!Number.isFinite(Number(number)) || (!comparator && (SIGNS.get(sign) ?? sign) !== '')) return undefined;
  if (high !== undefined && !(Number(high) >= Number(number) && Number.isFinite(Number(high))))
    return undefined;
  const [unit, specimen] = ['unit', 'specimen'].map((key) =>
    textAt(stated, key)?.replace(/\s+/g, ' ').trim(),
  );
  return {
    number: Number(number),
    ...(unit && { unit: unitOf(unit, remark) }),
    ...(comparator && { comparator }),
    ...(high !== undefined && { high: Number(high) }),
    ...(specimen && { specimen }),
  };
}

/** Values that the rules read are read again. Any others are kept, and an empty list says that there are none. */
export function readValues(span: Span, entity: unknown, remark: Remark): void {
  const by = textAt(entity, 'valuesBy');
  if (by === 'rules' || (by === undefined && !Array.isArray(valueAt(entity, 'values')))) return;
  const values = listAt(entity, 'values').map((stated) => valueOf(stated, remark));
  // Without one of them, the others could be taken for the wrong side of a pair.
  if (!values.every((value) => value !== undefined))
    return remark(
      "Left out: an entity's values, one of which is no number, range or bound. They are read from the note instead.",
    );
  span.values = values.length > 0 ? values : undefined;
  span.valuesBy = 'file';
}
