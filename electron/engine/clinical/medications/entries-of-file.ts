// Keeps the ties that an annotation file made, through later edits of the note's spans.
import { overlap, piecesOf, spanKey, type MedicationEntry, type Span } from '../../text/document.ts';

const placeOf = (span: Span): string => String(piecesOf(span));

/** For each of the file's spans, what it is now: itself, relabelled or with an end moved. None if it was removed. */
function successorsOf(given: Span[], spans: Span[]): (span: Span) => Span | undefined {
  const byKey = new Map(spans.map((span) => [spanKey(span), span]));
  const keys = new Set(given.map(spanKey));
  const added = spans.filter((span) => !keys.has(spanKey(span)));
  const byPlace = new Map(added.map((span) => [placeOf(span), span]));
  const byLabel = Map.groupBy(added, ({ label }) => label);
  return (span) =>
    byKey.get(spanKey(span)) ??
    byPlace.get(placeOf(span)) ??
    byLabel.get(span.label)?.find((other) => overlap(other, span));
}

/**
 * `byRules` are the entries that the rules make of `spans`. They decide only for the drugs and fields that the file did not have.
 */
export function withEntriesOfFile(
  given: MedicationEntry[],
  spans: Span[],
  byRules: MedicationEntry[],
  isDrug: (span: Span) => boolean,
): MedicationEntry[] {
  const named = given.flatMap(({ drug, fields }) => [drug, ...fields]);
  const successorOf = successorsOf(named, spans);
  const known = new Set(named.map(successorOf));
  const tiedByRules = new Map(byRules.map(({ drug, fields }) => [drug, fields]));
  const kept = given.flatMap((entry): MedicationEntry[] => {
    const drug = successorOf(entry.drug);
    if (!drug || (drug.label !== entry.drug.label && !isDrug(drug))) return [];
    const own = entry.fields.flatMap((field) => successorOf(field) ?? []).filter((field) => !isDrug(field));
    const added = tiedByRules.get(drug)?.filter((field) => !known.has(field)) ?? [];
    return [{ drug, fields: [...new Set([...own, ...added])] }];
  });
  const drugs = new Set(kept.map(({ drug }) => drug));
  return [...kept, ...byRules.filter(({ drug }) => !drugs.has(drug))].sort(
    (a, b) => a.drug.start - b.drug.start,
  );
}
