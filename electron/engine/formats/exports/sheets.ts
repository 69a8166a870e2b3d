// The rows of a CSV file or a workbook: one for each entity, each drug or each patient.
import type { ExportRows } from '../../../contract/records.ts';
import { fieldKinds } from '../../../contract/rules.ts';
import { fieldTexts } from '../../clinical/entry-fields.ts';
import type { Document } from '../../text/document.ts';
import type { Writing } from '../losses.ts';
import { evidenceOf, listedEntities } from './entities.ts';

export type Cell = string | number | undefined;

export interface Sheet {
  name: string;
  columns: string[];
  add(document: Document): Cell[][];
  /** The rows that can be written only once every note has been seen. */
  end?(): Cell[][];
}

const MOST_EVIDENCE = 20;
const NOTE_COLUMNS = ['id', 'patient', 'date', 'type'];
const noteCells = ({ id, patient, date, type }: Document): Cell[] => [id, patient, date, type];

function entitySheet(name: string, { account }: Writing): Sheet {
  return {
    name,
    columns: [
      ...NOTE_COLUMNS,
      'start',
      'end',
      'text',
      'label',
      'confidence',
      'fragments',
      'assertion',
      'asserted_by',
      'cue',
      'section',
      'context',
    ],
    add(document) {
      const rows = listedEntities(document).map(
        ({
          span,
          entity: { start, end, text, label, confidence, fragments, assertion, assertedBy, cue, section },
        }) => [
          ...[
            ...noteCells(document),
            start,
            end,
            text,
            label,
            confidence,
            fragments?.map((piece) => piece.join(' ')).join(';'),
          ],
          ...[assertion, assertedBy, cue?.text, section, evidenceOf(document.text, span)],
        ],
      );
      account.spans += rows.length;
      if (rows.length === 0) account.lose('noRows');
      return rows;
    },
  };
}

function medicationSheet({ account, kindOf }: Writing): Sheet {
  return {
    name: 'Medications',
    columns: [
      ...NOTE_COLUMNS,
      'start',
      'end',
      'drug',
      ...fieldKinds,
      'confidence',
      'assertion',
      'section',
      'context',
    ],
    add(document) {
      const fieldsOf = Map.groupBy(document.entries ?? [], ({ drug }) => drug);
      const rows = listedEntities({ text: document.text, spans: [...fieldsOf.keys()] }).flatMap(
        ({ span, entity }) =>
          fieldsOf
            .get(span)!
            .map(({ fields }) => [
              ...[
                ...noteCells(document),
                entity.start,
                entity.end,
                entity.text,
                ...Object.values(fieldTexts(document.text, fields, kindOf)),
              ],
              ...[entity.confidence, entity.assertion, entity.section, evidenceOf(document.text, span)],
            ]),
      );
      account.spans += rows.length;
      if (rows.length === 0) account.lose('noDrugs');
      return rows;
    },
  };
}

/** `isAlone` where no sheet of evidence goes with it. */
function patientSheet({ account }: Writing, isAlone: boolean): Sheet {
  const patients = new Map<
    string,
    { notes: number; entities: number; dates: string[]; evidence: string[] }
  >();
  return {
    name: 'Patients',
    columns: ['patient', 'notes', 'entities', 'first_date', 'last_date', 'evidence'],
    add({ id, patient, date, text, spans }) {
      if (!spans?.length) return [];
      if (!patient) account.lose('noPatient');
      else {
        const own = patients.getOrInsert(patient, { notes: 0, entities: 0, dates: [], evidence: [] });
        const dates = [...own.dates, ...(date ? [date] : [])].sort();
        Object.assign(own, {
          notes: own.notes + 1,
          entities: own.entities + spans.length,
          dates: dates.toSpliced(1, dates.length - 2),
        });
        // A slice would keep its whole note in memory.
        for (const span of spans.slice(0, MOST_EVIDENCE - own.evidence.length))
          own.evidence.push(
            structuredClone(
              `${[id, date, span.assertion].filter((part) => part).join(', ')}: ${evidenceOf(text, span)}`,
            ),
          );
        if (isAlone) account.spans += spans.length;
      }
      return [];
    },
    end: () =>
      [...patients]
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([patient, { notes, entities, dates, evidence }]) => {
          if (isAlone && entities > evidence.length) account.lose('evidence');
          return [patient, notes, entities, dates.at(0), dates.at(-1), evidence.join('\n')];
        }),
  };
}

/** CSV has room for the first alone. */
export function sheetsFor(rows: ExportRows, writing: Writing, isWorkbook: boolean): Sheet[] {
  if (rows === 'entities') return [entitySheet('Entities', writing)];
  if (rows === 'medications') return [medicationSheet(writing)];
  return [patientSheet(writing, !isWorkbook), ...(isWorkbook ? [entitySheet('Evidence', writing)] : [])];
}
