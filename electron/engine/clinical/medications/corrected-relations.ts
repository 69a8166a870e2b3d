// Lays people's corrections over the entries that the rules or a file made.
import type { FieldKind, Rules } from '../../../contract/rules.ts';
import { overlap, type MedicationEntry, type Place, type Span } from '../../text/document.ts';
import { fieldKindOf, namesOf, type KindOf } from '../entry-fields.ts';
import { withSteps } from './steps.ts';

export interface CorrectedRelation {
  drug: Place;
  field: Place;
  kind: FieldKind;
  isRelated: boolean;
}

export const relationsOf = (entry: MedicationEntry, relations: CorrectedRelation[]): CorrectedRelation[] =>
  relations.filter(({ drug }) => namesOf(entry).some((name) => overlap(name, drug)));

/** `spans` are the note's entities and fields. A correction holds although none of them has the field's words. */
export function corrected(
  text: string,
  entry: MedicationEntry,
  relations: CorrectedRelation[],
  spans: Span[],
  { kindOf, rules }: { kindOf: KindOf; rules: Rules },
): MedicationEntry {
  const own = relationsOf(entry, relations);
  if (own.length === 0) return entry;
  let { fields, previous = [] } = entry;
  for (const { field, kind, isRelated } of own) {
    fields = fields.filter((span) => !overlap(span, field));
    previous = previous.filter((span) => !overlap(span, field));
    if (!isRelated) continue;
    const found = spans.filter((span) => overlap(span, field) && fieldKindOf(span, kindOf) === kind);
    fields.push(...(found.length > 0 ? found : [{ ...field, label: rules.labels[kind][0] ?? kind }]));
  }
  fields.sort((a, b) => a.start - b.start);
  return withSteps(
    text,
    { ...entry, fields, previous: previous.length > 0 ? previous : undefined, tiedBy: 'person' },
    kindOf,
  );
}
