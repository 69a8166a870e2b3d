// A page of the patients who have an entity that passes a filter.
import type { PatientRow } from '../../../contract/entities.ts';
import type { Page } from '../../../contract/records.ts';
import { BLOCK_SIZE } from '../blocks.ts';
import type { BlockMatches } from './block-matches.ts';
import { countUpTo, stringAt } from './columns.ts';
import { dateOf } from './note-digest.ts';

/** Beyond so many notes, only the patients up to the page's end are kept and counted. */
const MOST_NOTES_COUNTED = 20_000;

type Sum = Record<'notes' | 'entities' | 'first' | 'last', number>;

/** Gives the number of notes added. */
function addBlock(sums: Map<string, Sum>, block: BlockMatches, lastKept: string | undefined): number {
  const counts = block.bySlot();
  if (!counts?.some(Boolean)) return 0;
  const { names, codes } = block.notes.part('patients');
  const [from, to] = [countUpTo(names, ''), lastKept === undefined ? Infinity : countUpTo(names, lastKept)];
  let added = 0;
  for (let slot = 0; slot < BLOCK_SIZE; slot++) {
    if (counts[slot] === 0 || codes[slot] < from || codes[slot] >= to) continue;
    const sum = sums.getOrInsert(stringAt(names, codes[slot]), { notes: 0, entities: 0, first: 0, last: 0 });
    const day = block.notes.part('days')[slot];
    sum.notes++;
    sum.entities += counts[slot];
    if (day) [sum.first, sum.last] = [Math.min(sum.first || day, day), Math.max(sum.last, day)];
    added++;
  }
  return added;
}

export function pageOfPatients(
  blocks: Iterable<BlockMatches>,
  { offset, limit }: { offset: number; limit: number },
): Page<PatientRow> {
  const [sums, end] = [new Map<string, Sum>(), offset + limit];
  let notes = 0;
  let lastKept: string | undefined;
  for (const block of blocks) {
    notes += addBlock(sums, block, lastKept);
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
