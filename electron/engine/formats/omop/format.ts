import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { opening } from '../output/file-opening.ts';
import type { Writer } from '../writer.ts';
import { omopFiles } from './write.ts';

/** A site's own tables have the same columns, but no ID_MAP.csv beside them, and people with a year of birth. */
function isOwnTable(path: string): boolean {
  const folder = dirname(path).replace(/[\\/]unmatched$/, '');
  const idMap = join(folder, 'ID_MAP.csv');
  return (
    existsSync(idMap) &&
    opening(idMap).startsWith('field,number,source_value\r\n') &&
    /^(?:field,|note_id,.*\r\n(?:$|.*,32817,0,)|note_nlp_id,.*\r\n(?:$|[^]*,Chartmark )|person_id,.*\r\n(?:$|\d+,0,0,))/.test(
      opening(path),
    )
  );
}

export const omopWriter: Writer = {
  name: 'omop',
  label: 'OMOP 5.4',
  use: 'The tables PERSON, NOTE and NOTE_NLP, for a database to load.',
  holdsNotes: true,
  files: omopFiles,
  crosswalk: {
    columns: ['person_id'],
    idOf: (cell) => /^0*([1-9]\d*)(?:[.,]0+)?$/.exec(cell.replace(/^\d+[.,]000$/, ''))?.[1],
    rule: 'a whole number from 1 up, in plain digits',
  },
  givesNumbers: true,
  wrote: isOwnTable,
};
