import { shortHash, type Origin } from '../../text/origin.ts';
import { keyOf } from './columns.ts';

/** Several notes have one of these by right. */
const OF_AN_ENCOUNTER = /encounter|visit|admission|hadm|episode|stay|^(?:patenc)?csn|^patenc/;

/** A row is known by its cells, so that it is the same record whichever columns are chosen. */
export function rowOrigin(cells: string[], idColumn: string | undefined): Origin {
  // A JSON table gains empty cells when a later record has a new field.
  const rows = [shortHash(cells.filter((cell) => cell).join('\0'))];
  return OF_AN_ENCOUNTER.test(keyOf(idColumn ?? '')) ? { rows, idFrom: 'encounter' } : { rows };
}

export const joinedOrigin = (parts: { origin: Origin }[]): Origin => ({
  ...parts[0].origin,
  rows: parts.flatMap(({ origin }) => origin.rows ?? []),
});
