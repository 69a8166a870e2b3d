// A page of the patients who have an entity that passes a filter.
import type { PatientRow } from '../../../contract/entities.ts';
import type { Page } from '../../../contract/records.ts';
import type { BlockIndex } from '../block-index/block-index.ts';
import { countUpTo, stringAt } from '../block-index/columns.ts';
import { dateOf, type NoteParts } from '../block-index/note-index.ts';
import { BLOCK_SIZE } from '../blocks.ts';
import type { LayerMatches } from './find-matches.ts';
import type { Matches } from './matches.ts';

/** Beyond so many notes, only the patients up to the page's end are kept and counted. */
const MOST_NOTES_COUNTED = 20_000;

type Sum = Record<'notes' | 'entities' | 'first' | 'last', number>;

/** Gives the number of notes added. */
function addMatches(
  sums: Map<string, Sum>,
  matches: Matches,
  notes: BlockIndex<NoteParts>,
  lastKept: string | undefined,
): number {
  const counts = matches.bySlot();
  if (!counts?.some(Boolean)) return 0;
  const { names, codes } = notes.part('patients');
  const from = countUpTo(names, '');
  const to = lastKept === undefined ? Infinity : countUpTo(names, lastKept);
  let added = 0;
  for (let slot = 0; slot < BLOCK_SIZE; slot++) {
    if (counts[slot] === 0 || codes[slot] < from || codes[slot] >= to) continue;
    const sum = sums.getOrInsert(stringAt(names, codes[slot]), { notes: 0, entities: 0, first: 0, last: 0 });
    const day = notes.part('days')[slot];
    sum.notes++;
    sum.entities += counts[slot];
    if (day) sum.first = Math.min(sum.first || day, day);
    sum.last = Math.max(sum.last, day);
    added++;
  }
  return added;
}

export function pageOfPatients(
  { blocks, inBlock, notesOf }: LayerMatches,
  { offset, limit }: { offset: number; limit: number },
): Page<PatientRow> {
  const sums = new Map<string, Sum>();
  const end = offset + limit;
  let notes = 0;
  let lastKept: string | undefined;
  for (const block of blocks) {
    for (const matches of inBlock(block)) notes += addMatches(sums, matches, notesOf(block), lastKept);
    if (notes <= MOST_NOTES_COUNTED || sums.size <= end + 1) continue;
    const patients = [...sums.keys()].sort();
    lastKept = patients[end];
    for (const patient of patients.slice(end + 1)) sums.delete(patient);
  }
  return {
    total: sums.size,
    ...(lastKept !== undefined && { atLeast: true }),
    rows: [...sums.keys()]
      .sort()
      .slice(offset, end)
      .map((patient) => {
        const { first, last, ...counts } = sums.get(patient)!;
        return { patient, ...counts, first: first ? dateOf(first) : null, last: last ? dateOf(last) : null };
      }),
  };
}
