// Reads a corpus once for all of a cohort's criteria: its patients, and the notes that each filter finds.
import type { Monitor } from '../../common/monitor.ts';
import { readIndexes } from '../block-index/block-index.ts';
import { stringAt } from '../block-index/columns.ts';
import { BLOCK_SIZE, blocksOfCorpus, idsOf } from '../blocks.ts';
import { layerWithId } from '../layers.ts';
import type { SpanFilter } from '../queries/filter.ts';
import { findMatches, type LayerMatches } from '../queries/find-matches.ts';
import type { Workspace } from '../workspace.ts';

/** A note that has some mentions. */
export interface NoteHit {
  /** A place in the scan's `patients`. */
  patient: number;
  documentId: number;
  /** By `dayNumber`. Zero is none. */
  day: number;
  mentions: number;
}

export interface ScannedPatient {
  /** For a note that has no patient, its document id. */
  key: string | number;
  notes: number;
  /** The layer does not cover them, or the rules could not read them. */
  unreadNotes: number;
  /** Of any note, by `dayNumber`. */
  lastDay: number;
}

export interface Scan {
  patients: ScannedPatient[];
  /** For each search. */
  hits: NoteHit[][];
}

/** A mention passes a search if it passes one of its filters, and no mention passes two. */
export type Search = SpanFilter[];

/** The rules give no assertion in a language that they do not cover. */
export const UNASSERTED: SpanFilter = { unasserted: true };

function mentionsBySlot(search: LayerMatches[], block: number): Int32Array | undefined {
  const counts = search.flatMap((own) => own.inBlock(block)).flatMap((matches) => matches.bySlot() ?? []);
  for (const more of counts.slice(1)) more.forEach((count, slot) => (counts[0][slot] += count));
  return counts.at(0);
}

/** Undefined if it covers every note. */
function coveredIn(
  workspace: Workspace,
  layerId: number,
  block: number,
  notes: number,
): Set<number> | undefined {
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
  const unasserted = findMatches(workspace, layerId, UNASSERTED);
  const finders = searches.map((search) => search.map((filter) => findMatches(workspace, layerId, filter)));
  const scan: Scan = { patients: [], hits: searches.map(() => []) };
  const places = new Map<string, number>();
  const addPatient = (key: string | number): number =>
    scan.patients.push({ key, notes: 0, unreadNotes: 0, lastDay: 0 }) - 1;

  function read(block: number) {
    const index = unasserted.notesOf(block);
    const splits = index.part('splits');
    const covered = coveredIn(workspace, layerId, block, splits.filter(Boolean).length);
    const isEmpty = covered?.size === 0;
    return {
      splits,
      covered,
      days: index.part('days'),
      patients: index.part('patients'),
      unread: isEmpty ? undefined : mentionsBySlot([unasserted], block),
      found: isEmpty ? [] : finders.map((search) => mentionsBySlot(search, block)),
    };
  }

  function add(
    first: number,
    { splits, covered, days, patients, unread, found }: ReturnType<typeof read>,
  ): void {
    const named: number[] = [];
    for (let slot = 0; slot < BLOCK_SIZE; slot++) {
      if (!splits[slot]) continue;
      const documentId = first + slot;
      const code = patients.codes[slot];
      if (named[code] === undefined) {
        const name = stringAt(patients.names, code);
        if (name !== '') named[code] = places.getOrInsertComputed(name, addPatient);
      }
      const patient = named[code] ?? addPatient(documentId);
      const own = scan.patients[patient];
      const day = days[slot];
      own.notes++;
      own.lastDay = Math.max(own.lastDay, day);
      if (unread?.[slot] || covered?.has(documentId) === false) own.unreadNotes++;
      for (let search = 0; search < found.length; search++) {
        const mentions = found[search]?.[slot];
        if (mentions) scan.hits[search].push({ patient, documentId, day, mentions });
      }
    }
  }

  const blocks = blocksOfCorpus(workspace, layerWithId(workspace, layerId)?.corpusId ?? 0);
  for (const [done, { block }] of blocks.entries()) {
    await monitor.progress('Finding the patients', done, blocks.length);
    add(
      block * BLOCK_SIZE,
      readIndexes(workspace, () => read(block)),
    );
  }
  return scan;
}
