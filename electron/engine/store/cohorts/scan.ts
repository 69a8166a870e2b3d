// Reads a corpus once for all of a cohort's criteria: its patients, and what each filter finds in each note.
import type { Monitor } from '../../common/monitor.ts';
import { readIndexes } from '../block-index/block-index.ts';
import { stringAt } from '../block-index/columns.ts';
import type { NoteParts } from '../block-index/note-index.ts';
import { StringNumbers } from '../block-index/string-numbers.ts';
import { BLOCK_SIZE, blocksOfCorpus, idsOf } from '../blocks.ts';
import { layerWithId } from '../layers.ts';
import type { SpanFilter } from '../queries/filter.ts';
import { findMatches, type BlockIndexes, type LayerMatches } from '../queries/find-matches.ts';
import type { Workspace } from '../workspace.ts';

export interface ScannedPatient {
  /** For a note that has no patient, its document id. */
  key: string | number;
  notes: number;
  /** The layer does not cover them, or the rules could not read them. */
  unreadNotes: number;
}

/** An array for each field, since there may be a million notes. */
export interface Notes {
  documentIds: Int32Array;
  /** Places in the scan's `patients`. It is -1 where the corpus has no such note. */
  patients: Int32Array;
  /** By `dayNumber`. Zero is none. */
  days: Uint32Array;
}

/** For each of some `Notes`, a number of mentions. */
export type MentionsByNote = Uint32Array;

export interface Scan {
  patients: ScannedPatient[];
  notes: Notes;
  /** For each search. An empty search has an empty array. */
  found: MentionsByNote[];
}

/** A mention passes a search if it passes one of its filters, and no mention passes two. */
export type Search = SpanFilter[];

/** The rules give no assertion in a language that they do not cover. */
export const UNASSERTED: SpanFilter = { unasserted: true };

interface BlockNotes {
  splits: NoteParts['splits'];
  whose: NoteParts['patients'];
  /** Undefined if every note is. */
  covered: Set<number> | undefined;
  /** By slot, the spans that have no assertion. */
  unread: Int32Array | undefined;
}

function mentionsBySlot(search: LayerMatches[], indexes: BlockIndexes): Int32Array | undefined {
  const counts = search.flatMap((own) => own.inIndexes(indexes)).flatMap((matches) => matches.bySlot() ?? []);
  for (const more of counts.slice(1)) more.forEach((count, slot) => (counts[0][slot] += count));
  return counts.at(0);
}

/** Undefined if it covers every note. */
function coveredIn(
  workspace: Workspace,
  layerId: number,
  block: number,
  splits: ArrayLike<number>,
): Set<number> | undefined {
  let notes = 0;
  for (let slot = 0; slot < BLOCK_SIZE; slot++) if (splits[slot]) notes++;
  const count = 'SELECT total(documents) FROM cover_counts WHERE layer_id = ? AND block = ?';
  if (workspace.value<number>(count, layerId, block) === notes) return undefined;
  const select = 'SELECT document_id FROM covered WHERE layer_id = ? AND document_id BETWEEN ? AND ?';
  return new Set(workspace.column<number>(select, layerId, idsOf(block)));
}

/** Each block is read at one moment, so a note that arrives meanwhile is seen by every search or by none. */
export async function scanLayer(
  workspace: Workspace,
  layerId: number,
  searches: Search[],
  monitor: Pick<Monitor, 'progress'>,
): Promise<Scan> {
  const blocks = blocksOfCorpus(workspace, layerWithId(workspace, layerId)?.corpusId ?? 0);
  const unasserted = findMatches(workspace, layerId, UNASSERTED);
  const finders = searches.map((search) => search.map((filter) => findMatches(workspace, layerId, filter)));
  const size = blocks.length * BLOCK_SIZE;
  const notes: Notes = {
    documentIds: new Int32Array(size),
    patients: new Int32Array(size).fill(-1),
    days: new Uint32Array(size),
  };
  const found = searches.map(({ length }) => new Uint32Array(length > 0 ? size : 0));
  const patients: ScannedPatient[] = [];
  const numbers = new StringNumbers();
  /** In `patients`, by the number of a patient's id. */
  const places: number[] = [];
  const addPatient = (key: string | number): number => patients.push({ key, notes: 0, unreadNotes: 0 }) - 1;

  /** This may be run twice for one block, so it must add to no total. */
  function read(block: number, start: number): BlockNotes {
    const indexes = unasserted.indexesOf(block);
    const splits = indexes.notes.part('splits');
    const covered = coveredIn(workspace, layerId, block, splits);
    const isRead = covered?.size !== 0;
    notes.days.set(indexes.notes.part('days'), start);
    for (const [at, search] of finders.entries()) {
      const counts = isRead && mentionsBySlot(search, indexes);
      if (counts) found[at].set(counts, start);
    }
    const unread = isRead ? mentionsBySlot([unasserted], indexes) : undefined;
    return { splits, covered, unread, whose: indexes.notes.part('patients') };
  }

  function addNotes(block: number, start: number, { splits, covered, unread, whose }: BlockNotes): void {
    const { names } = whose;
    const named = Int32Array.from({ length: names.starts.length - 1 }, (_, at) => {
      if (names.starts[at] === names.starts[at + 1]) return -1;
      return (places[numbers.numberOf(names, at)] ??= addPatient(stringAt(names, at)));
    });
    for (let slot = 0; slot < BLOCK_SIZE; slot++) {
      if (!splits[slot]) continue;
      const documentId = block * BLOCK_SIZE + slot;
      const known = named[whose.codes[slot]];
      const place = known < 0 ? addPatient(documentId) : known;
      notes.documentIds[start + slot] = documentId;
      notes.patients[start + slot] = place;
      patients[place].notes++;
      if (unread?.[slot] || covered?.has(documentId) === false) patients[place].unreadNotes++;
    }
  }

  for (const [done, { block }] of blocks.entries()) {
    await monitor.progress('Finding the patients', done, blocks.length);
    const start = done * BLOCK_SIZE;
    addNotes(
      block,
      start,
      readIndexes(workspace, () => read(block, start)),
    );
  }
  return { patients, notes, found };
}
