// The ids, patients, dates and types of one block of a corpus. Each array has a slot for each document id of the block.
import { splits, type Split } from '../../../contract/records.ts';
import { BLOCK_SIZE, idsOf } from '../blocks.ts';
import { dictionaryOf, narrowest, packStrings, type Codes, type Strings } from './columns.ts';
import type { IndexKind } from './block-index.ts';
import { dayNumber, lowerAscii } from '../queries/filter.ts';

export interface NoteParts {
  head: { types: string[]; hasDates: boolean; hasPatients: boolean; idCharacters: string };
  /** By `splitCode`. Zero where the corpus has no such document. */
  splits: Codes;
  /** Places in the head's types, where '' is none. */
  types: Codes;
  /** By `dayNumber`. Zero is none. */
  days: Codes;
  patients: { names: Strings; codes: Codes };
  /** Record ids, in lower case. */
  ids: Strings;
}

export const splitCode = (split: Split | null): number => (split ? splits.indexOf(split) + 2 : 1);

export const dateOf = (day: number): string =>
  String(day)
    .padStart(8, '0')
    .replace(/(\d\d)(\d\d)$/, '-$1-$2');

type Row = Record<'recordId' | 'patient' | 'date' | 'type', string | null> & {
  id: number;
  split: Split | null;
};

export const noteIndex: IndexKind<NoteParts> = {
  table: 'note_index',
  build(workspace, corpusId, block) {
    const slots = Array<Row | undefined>(BLOCK_SIZE).fill(undefined);
    const rows = workspace.sql<Row>(
      `SELECT id, record_id AS recordId, split, patient, date, type FROM documents
       WHERE corpus_id = ? AND id BETWEEN ? AND ?`,
    );
    for (const row of rows.all(corpusId, idsOf(block))) slots[row.id % BLOCK_SIZE] = row;
    const types = dictionaryOf(slots.map((row) => row?.type ?? ''));
    const patients = dictionaryOf(slots.map((row) => row?.patient ?? ''));
    const ids = slots.map((row) => lowerAscii(row?.recordId ?? ''));
    return {
      head: {
        types: types.values,
        hasDates: slots.some((row) => row?.date),
        hasPatients: slots.some((row) => row?.patient),
        idCharacters: [...new Set(ids.join(''))].join(''),
      },
      splits: narrowest(slots.map((row) => (row ? splitCode(row.split) : 0))),
      types: types.codes,
      days: narrowest(slots.map((row) => dayNumber(row?.date ?? ''))),
      patients: { names: packStrings(patients.values), codes: patients.codes },
      ids: packStrings(ids),
    };
  },
};
