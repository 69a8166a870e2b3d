// What chart review asks about notes.
import type { ChartNote, PatientKey } from '../../../contract/cohorts/review.ts';
import { readIndexes } from '../block-index/block-index.ts';
import { stringAt } from '../block-index/columns.ts';
import { BLOCK_SIZE, blocksOfCorpus, idsOf } from '../blocks.ts';
import { findMatches } from '../queries/find-matches.ts';
import type { Workspace } from '../workspace.ts';

/** Those of them that count, the latest first. */
export function chartNotes(workspace: Workspace, documentIds: number[]): ChartNote[] {
  return workspace
    .sql<ChartNote>(
      `SELECT id AS documentId, record_id AS recordId, date, type FROM documents
       WHERE id IN (SELECT value FROM json_each(?)) AND retired IS NULL ORDER BY date DESC, time DESC, id DESC`,
    )
    .all(JSON.stringify(documentIds));
}

/** Whose each note is. One that does not count in the corpus is left out. */
export function keysOfNotes(workspace: Workspace, corpusId: number, documentIds: number[]): PatientKey[] {
  return workspace.column<PatientKey>(
    'SELECT coalesce(patient, d.id) FROM json_each(?) CROSS JOIN documents d ON d.id = value WHERE +corpus_id = ?',
    JSON.stringify(documentIds),
    corpusId,
  );
}

/** The id of each patient's first note, which stays the same through new notes, new versions and a change of id. */
export function firstNotesOf(workspace: Workspace, corpusId: number, keys: PatientKey[]): number[] {
  const first = (index: string, corpus: string): string =>
    `(SELECT min(id) FROM documents INDEXED BY ${index} WHERE ${corpus} = @corpusId AND patient = value)`;
  const current = first('documents_by_patient', 'corpus_id');
  return workspace
    .sql<[number | null, number | null]>(
      `SELECT iif(j.type = 'text', ${current}, (SELECT coalesce(series, id) FROM documents WHERE id = value)),
         iif(j.type = 'text', ${first('documents_retired', 'former_corpus_id')}, NULL)
       FROM json_each(@keys) j ORDER BY j.key`,
    )
    .raw()
    .all({ corpusId, keys: JSON.stringify(keys) })
    .map(([own, retired]) => Math.min(own ?? 0, retired ?? Infinity));
}

/** The notes that an FTS5 query finds, from the corpus's first block to its last. Some may be other corpora's. */
export function notesMatching(workspace: Workspace, corpusId: number, match: string): number[] {
  const blocks = blocksOfCorpus(workspace, corpusId);
  if (blocks.length === 0) return [];
  return workspace.column<number>(
    'SELECT rowid FROM text_search WHERE text_search MATCH ? AND rowid BETWEEN ? AND ?',
    match,
    BigInt(idsOf(blocks[0].block)[0]),
    BigInt(idsOf(blocks.at(-1)!.block)[1]),
  );
}

export interface PlacedNote {
  documentId: number;
  key: PatientKey;
  /** Whether it has an entity of the concepts. */
  hasEntity: boolean;
}

/** From the block index, for notes of one block. Those that do not count in the layer's corpus are left out. */
export function notePlacer(
  workspace: Workspace,
  layerId: number,
  concepts: string[],
): (block: number, documentIds: number[]) => PlacedNote[] {
  const layer = findMatches(workspace, layerId, { concepts });
  const covered = new Set(layer.blocks);
  return (block, documentIds) =>
    readIndexes(workspace, () => {
      const index = layer.notesOf(block);
      const splits = index.part('splits');
      const { codes, names } = index.part('patients');
      const found = covered.has(block) ? layer.inBlock(block).map((matches) => matches.bySlot()) : [];
      return documentIds
        .filter((documentId) => splits[documentId % BLOCK_SIZE])
        .map((documentId) => {
          const slot = documentId % BLOCK_SIZE;
          const key = stringAt(names, codes[slot]) || documentId;
          return { documentId, key, hasEntity: found.some((own) => own?.[slot]) };
        });
    });
}
