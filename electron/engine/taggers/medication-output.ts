// Joins what a model's two output layers found in one sentence: its entities, and its drugs with their fields.
import type { Span } from '../text/document.ts';

/** A dose, route, frequency or duration is marked, so that it is not taken for an entity. */
export type Found = Span & { isField?: true };

const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

export function withMedications(entities: Span[], medications: Span[]): Found[] {
  if (medications.length === 0) return entities;
  const drugs = medications.filter(({ label }) => label === 'drug');
  const marked = entities.map((entity): Span =>
    entity.label === 'treatment' && drugs.some((drug) => overlap(drug, entity))
      ? { ...entity, isDrug: true }
      : entity,
  );
  // "IV ceftriaxone" is one treatment, and its entry still has a route. In "oral thrush" there is none.
  const fields = medications.filter(
    (field) => field.label !== 'drug' && marked.every((entity) => entity.isDrug || !overlap(entity, field)),
  );
  return [...marked, ...fields.map((field): Found => ({ ...field, isField: true }))];
}

export function fieldsApart(found: Found[]): { spans: Span[]; fields: Span[] } {
  return {
    spans: found.filter(({ isField }) => !isField),
    fields: found
      .filter(({ isField }) => isField)
      .map(({ start, end, label, confidence }) => ({ start, end, label, confidence })),
  };
}
