// What Chartmark's own JSON Lines says of a note's entities, beyond their places and labels.
import { assertions, statuses } from '../../../contract/records.ts';
import { fieldKinds } from '../../../contract/rules.ts';
import { countLeading } from '../../common/binary-search.ts';
import { spanKey, type CorrectedEntry, type Span } from '../../text/document.ts';
import { alignClaims, type Claim } from '../align.ts';
import type { Remark } from '../documents/embedded.ts';
import { listAt, objectsAt, textAt, valueAt, type JsonObject } from '../json.ts';
import { readConcepts } from './read-concepts.ts';
import { readValues } from './read-values.ts';

/** A span, and the item of the file that it was read from. */
export interface ReadEntity {
  span: Span;
  entity: unknown;
}

/** What the rules decided is theirs to decide again. Otherwise they would be scored against their own answers. */
const isGiven = (entity: unknown, by: string): boolean => textAt(entity, by) !== 'rules';

const kindOfPrevious = (field: unknown): string =>
  fieldKinds.find((kind) => kind === textAt(field, 'kind')) ?? 'dosage';

export const claimOf = (field: unknown, kind: string): Claim => ({
  item: kind,
  label: kind,
  ranges: [[Number(textAt(field, 'start')), Number(textAt(field, 'end'))]],
  quote: textAt(field, 'text') ?? '',
});

export function readFacts(read: ReadEntity[], remark: Remark): void {
  // In a file that marks time and does not say by whom, an entity without the mark is not historical.
  const marksTime = read.some(
    ({ entity }) => valueAt(entity, 'historical') === true && !textAt(entity, 'historicalBy'),
  );
  for (const { span, entity } of read) {
    const assertion = assertions.find((own) => own === textAt(entity, 'assertion'));
    if (assertion && isGiven(entity, 'assertedBy')) Object.assign(span, { assertion, assertedBy: 'file' });

    const stated = textAt(entity, 'status');
    const status = statuses.find((own) => own === stated);
    if (status && isGiven(entity, 'statusBy')) Object.assign(span, { status, statusBy: 'file' });
    if (stated && !status) remark(`The rules decide a status that is none of: ${statuses.join(', ')}.`);

    const historical = valueAt(entity, 'historical');
    const statesTime = typeof historical === 'boolean' || textAt(entity, 'historicalBy') || marksTime;
    if (statesTime && isGiven(entity, 'historicalBy')) {
      span.historicalBy = 'file';
      if (historical === true) span.historical = true;
    }
    if (valueAt(entity, 'isDrug') === true) span.isDrug = true;
    readConcepts(span, entity, remark);
    readValues(span, entity, remark);
  }
}

/** The doses, routes, frequencies and durations that are no entities. The rules tie them to their drugs again. */
export function readMedications(
  record: JsonObject,
  text: string,
  read: ReadEntity[],
  remark: Remark,
): Span[] {
  const medications = objectsAt(record, 'medications');
  const lists = [...fieldKinds.filter((kind) => kind !== 'reason'), 'previous'];
  const claims = medications.flatMap((medication) =>
    lists.flatMap((list) =>
      listAt(medication, list).map((field) =>
        claimOf(field, list === 'previous' ? kindOfPrevious(field) : list),
      ),
    ),
  );
  if (claims.length === 0) return [];
  const [results] = alignClaims([{ text, claims }], false);
  const fields = results.flatMap((result) => ('span' in result ? result.span : []));
  if (fields.length < claims.length)
    remark("Left out: a medication's field whose text is not at its offsets.");
  // A route may lie within its drug's name. Any other field that meets an entity is that entity.
  const others = read.map(({ span }) => span).filter((span) => !span.isDrug);
  others.sort((a, b) => a.start - b.start);
  let furthest = 0;
  const reaches = others.map(({ end }) => (furthest = Math.max(furthest, end)));
  const apart = fields.filter(
    ({ start, end }) => (reaches[countLeading(others, (span) => span.start < end) - 1] ?? 0) <= start,
  );
  return [...new Map(apart.map((field) => [spanKey(field), field])).values()].sort(
    (a, b) => a.start - b.start,
  );
}

export function readCorrectedEntries(record: JsonObject, text: string, read: ReadEntity[]): CorrectedEntry[] {
  const corrected = objectsAt(record, 'medications').filter(({ tiedBy }) => tiedBy === 'person');
  if (corrected.length === 0) return [];
  const spanOf = new Map(read.map(({ entity, span }) => [entity, span]));
  const entries = new Map<JsonObject, CorrectedEntry>();
  for (const medication of corrected) {
    const drug = spanOf.get(valueAt(record, 'entities', Number(medication.drug)));
    if (drug) entries.set(medication, { drug, fields: [] });
  }
  const stated = [...entries].flatMap(([medication, entry]) =>
    fieldKinds.flatMap((kind) =>
      listAt(medication, kind).map((field) => ({ entry, kind, claim: claimOf(field, kind) })),
    ),
  );
  const [results] = alignClaims([{ text, claims: stated.map(({ claim }) => claim) }], false);
  for (const [at, result] of results.entries()) {
    const { entry, kind } = stated[at];
    if ('span' in result) entry.fields.push({ start: result.span.start, end: result.span.end, kind });
  }
  return [...entries.values()];
}
