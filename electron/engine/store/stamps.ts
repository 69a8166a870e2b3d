// Each note of a layer has a stamp, in `covered.rules`, which stands for the versions of the steps that have read it.
import { indexFinishedBlock } from './block-index/block-index.ts';
import { spanIndex } from './block-index/span-index.ts';
import type { Workspace } from './workspace.ts';

export interface Stamp {
  stamp: number;
  versions: string[];
}

function saveVersions(workspace: Workspace, { stamp, versions }: Stamp): void {
  workspace
    .sql('INSERT OR IGNORE INTO step_versions (stamp, versions) VALUES (?, ?)')
    .run(stamp, JSON.stringify(versions));
}

/** Call inside the transaction that saves the note's spans. */
export function markRead(workspace: Workspace, layerId: number, documentId: number, read: Stamp): void {
  indexFinishedBlock(workspace, spanIndex, layerId, documentId);
  saveVersions(workspace, read);
  workspace
    .sql('UPDATE covered SET rules = ? WHERE layer_id = ? AND document_id = ?')
    .run(read.stamp, layerId, documentId);
}

export const stampsOfLayer = (workspace: Workspace, layerId: number): number[] =>
  workspace.column<number>(
    'SELECT DISTINCT rules FROM cover_counts WHERE layer_id = ? AND documents > 0',
    layerId,
  );

/** Gives `to` to those of the notes that have one of the stamps `from`. */
export function replaceStamps(
  workspace: Workspace,
  layerId: number,
  ids: number[],
  from: number[],
  to: Stamp,
): void {
  saveVersions(workspace, to);
  workspace
    .sql(
      `UPDATE covered SET rules = ? WHERE layer_id = ? AND document_id IN (SELECT value FROM json_each(?))
         AND +rules IN (SELECT value FROM json_each(?))`,
    )
    .run(to.stamp, layerId, JSON.stringify(ids), JSON.stringify(from));
}

export function stampOfNote(workspace: Workspace, layerId: number, documentId: number): number | null {
  const select = 'SELECT rules FROM covered WHERE layer_id = ? AND document_id = ?';
  return workspace.value<number>(select, layerId, documentId) ?? null;
}

/** Empty if they are not known. */
export function versionsOfStamp(workspace: Workspace, stamp: number | null): string[] {
  return JSON.parse(workspace.value('SELECT versions FROM step_versions WHERE stamp = ?', stamp) ?? '[]');
}

/** The layers that cover any note. */
export const stampedLayers = (workspace: Workspace): number[] =>
  workspace.column<number>(
    'SELECT id FROM layers WHERE EXISTS (SELECT 1 FROM cover_counts WHERE layer_id = id)',
  );

export function countWithoutStamp(workspace: Workspace, stamp: number, layerId: number): number {
  const select = 'SELECT total(documents) FROM cover_counts WHERE rules != ? AND layer_id = ?';
  return workspace.value<number>(select, stamp, layerId)!;
}

export interface StampedNote {
  documentId: number;
  stamp: number | null;
}

/** A page of the notes that `countWithoutStamp` counts. */
export function notesWithoutStamp(
  workspace: Workspace,
  stamp: number,
  layerId: number,
  { after, limit }: { after?: StampedNote; limit: number },
): StampedNote[] {
  return workspace
    .sql<StampedNote>(
      `SELECT document_id AS documentId, rules AS stamp FROM covered
       WHERE layer_id = ? AND document_id > ? AND rules IS NOT ? ORDER BY document_id LIMIT ?`,
    )
    .all(layerId, after?.documentId ?? 0, stamp, limit);
}
