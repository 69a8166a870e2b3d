// JSON Lines: each note with its entities, whose offsets count code points.
import { stepKinds } from '../../../contract/medications.ts';
import { fieldKinds, type FieldKind } from '../../../contract/rules.ts';
import { fieldKindOf, fieldsByKind, type KindOf } from '../../clinical/entry-fields.ts';
import { spanKey, spanText, type Document, type Span } from '../../text/document.ts';
import type { Writing } from '../writer.ts';
import { codePointOffsets } from '../offsets.ts';
import { listedEntities, withDrugsOfEntries, type Exported } from '../output/entities.ts';

const unlessEmpty = <Item>(list: Item[]): Item[] | undefined => (list.length > 0 ? list : undefined);

/** `listed` are the note's entities, in the order in which they are written. */
function medicationsOf({ text, entries = [] }: Document, listed: Span[], kindOf: KindOf): object[] {
  if (entries.length === 0) return [];
  const inPoints = codePointOffsets(text);
  const placeOf = new Map(listed.map((span, at) => [spanKey(span), at]));
  const quoted = (spans: Span[]): object[] =>
    spans
      .toSorted((a, b) => a.start - b.start || a.end - b.end)
      .map((span) => ({
        start: inPoints(span.start),
        end: inPoints(span.end),
        text: spanText(text, span),
        doubtful: span.doubtful,
      }));
  function listsOf(fields: Span[], kinds: readonly FieldKind[]): object {
    const byKind = fieldsByKind(fields, kindOf);
    return Object.fromEntries(kinds.map((kind) => [kind, quoted(byKind[kind])]));
  }

  return entries.map(({ drug, fields, steps = [], otherNames = [], previous = [], tiedBy }) => ({
    drug: placeOf.get(spanKey(drug)),
    ...listsOf(fields, fieldKinds),
    steps: unlessEmpty(steps.map((step) => listsOf(step, stepKinds))),
    otherNames: unlessEmpty(otherNames.flatMap((name) => placeOf.get(spanKey(name)) ?? [])),
    previous: unlessEmpty(
      previous.map((span) => ({ ...quoted([span])[0], kind: fieldKindOf(span, kindOf) })),
    ),
    tiedBy,
  }));
}

function doubtfulWordsOf({ text, doubtfulWords }: Document): object[] | undefined {
  if (!doubtfulWords?.length) return undefined;
  const inPoints = codePointOffsets(text);
  return doubtfulWords.map(([start, end]) => ({
    start: inPoints(start),
    end: inPoints(end),
    text: text.slice(start, end),
  }));
}

export function jsonLine(document: Exported, { report, kindOf }: Writing): string {
  const { id, retired, patient, date, time, type, title, text, spans } = document;
  const listed = listedEntities({ text, spans: withDrugsOfEntries(document) });
  const entities = listed.map(({ entity }) => entity);
  const inOrder = listed.map(({ span }) => span);
  const medications = unlessEmpty(medicationsOf(document, inOrder, kindOf));
  report.spans += entities.length;
  // An empty list alone could not tell a note in which nothing was found from one that nobody read.
  const annotated = entities.length === 0 ? spans !== null : undefined;
  const line = JSON.stringify({
    id,
    retired,
    patient,
    date,
    time,
    type,
    title,
    text,
    entities,
    annotated,
    medications,
    doubtfulWords: doubtfulWordsOf(document),
  });
  // Some readers, Python's splitlines among them, end a line at these too.
  return `${line.replace(/[\u0085\u2028\u2029]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`)}\n`;
}
