// JSON Lines: each note with its entities, whose offsets count code points.
import { fieldsByKind } from '../../clinical/entry-fields.ts';
import { spanKey, type Document } from '../../text/document.ts';
import type { Writing } from '../losses.ts';
import { listedEntities } from './entities.ts';

export function jsonLine(document: Document, { account, kindOf }: Writing): string {
  const { id, patient, date, type, title, text, spans, entries } = document;
  const listed = listedEntities(document);
  const entities = listed.map(({ entity }) => entity);
  const placeOf = new Map(listed.map(({ span }, at) => [spanKey(span), at]));
  const medications = entries?.map(({ drug, fields }) => ({
    drug: placeOf.get(spanKey(drug)),
    ...Object.fromEntries(
      Object.entries(fieldsByKind(fields, kindOf)).map(([kind, own]) => [
        kind,
        listedEntities({ text, spans: own }).map(({ entity: { start, end, text: words } }) => ({
          start,
          end,
          text: words,
        })),
      ]),
    ),
  }));
  account.spans += entities.length;
  // An empty list alone could not tell a note in which nothing was found from one that nobody read.
  const annotated = entities.length === 0 ? spans !== null : undefined;
  const line = JSON.stringify({
    id,
    patient,
    date,
    type,
    title,
    text,
    entities,
    annotated,
    medications: medications?.length ? medications : undefined,
  });
  // Some readers, Python's splitlines among them, end a line at these too.
  return `${line.replace(/[\u0085\u2028\u2029]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`)}\n`;
}
