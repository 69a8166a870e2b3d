// What rests on a word that was read from a scan with doubt.
import { entryParts, type EntryPart } from '../../contract/scans.ts';
import { countLeading } from '../common/binary-search.ts';
import { piecesOf, type Document, type MedicationEntry, type Range, type Span } from '../text/document.ts';
import { fieldsByKind, type KindOf } from './entry-fields.ts';

/** In the note's text, in order and apart. */
export function doubtfulPlacesOf({
  doubtfulWords,
  pages = [],
}: Pick<Document, 'doubtfulWords' | 'pages'>): Range[] {
  return (
    doubtfulWords ??
    pages.flatMap(({ page, start }) =>
      page.words
        .filter(({ isDoubtful }) => isDoubtful)
        .map((word): Range => [start + word.start, start + word.end]),
    )
  );
}

/** Flags those of the spans whose words, cue or values touch one of the places. `store/scans` says the same in SQL. */
export function flagDoubtful<Own extends Span>(spans: Own[], places: Range[]): Own[] {
  if (places.length === 0) return spans;
  const touches = ([start, end]: Range): boolean =>
    (places[countLeading(places, (place) => place[0] < end) - 1]?.[1] ?? 0) > start;
  for (const span of spans)
    if ([...piecesOf(span), span.cue, span.valuesAt].some((place) => place && touches(place)))
      span.doubtful = true;
  return spans;
}

export const spansOfEntry = ({
  drug,
  fields,
  steps = [],
  otherNames = [],
  previous = [],
}: MedicationEntry): Span[] => [drug, ...fields, ...steps.flat(), ...otherNames, ...previous];

/** For an entry whose spans have been flagged. */
export function doubtfulPartsOf(
  { drug, fields, otherNames = [], previous = [] }: MedicationEntry,
  kindOf: KindOf,
): EntryPart[] {
  const spans = { drug: [drug], ...fieldsByKind(fields, kindOf), otherNames, previous };
  return entryParts.filter((part) => spans[part].some(({ doubtful }) => doubtful));
}
