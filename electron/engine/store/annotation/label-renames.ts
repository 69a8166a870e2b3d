// A model keeps the names that labels had when it was made. This record says what each has become since.
import type { Workspace } from '../workspace.ts';

export type Naming = (label: string) => string;

interface Rename {
  former: string;
  present: string;
  merged: 0 | 1;
}

export function recordRename(workspace: Workspace, labelId: number, former: string): void {
  workspace
    .sql('INSERT INTO label_renames (label_id, former, renamed_at) VALUES (?, ?, ?)')
    .run(labelId, former, new Date().toISOString());
}

/** Call before the merged label is deleted. */
export function recordMerger(workspace: Workspace, fromId: number, former: string, intoId: number): void {
  recordRename(workspace, fromId, former);
  workspace.sql('UPDATE label_renames SET label_id = ?, merged = 1 WHERE label_id = ?').run(intoId, fromId);
}

/** Newest first, so that in a map it is the first change after `since` that counts. */
export function renamesSince(workspace: Workspace, corpusId: number, since: string): Rename[] {
  return workspace
    .sql<Rename>(
      `SELECT former, name AS present, merged FROM label_renames r JOIN labels l ON l.id = label_id
       WHERE corpus_id = ? AND renamed_at >= ? ORDER BY r.id DESC`,
    )
    .all(corpusId, since);
}

/** Between the names at that time and those of today. Mergers are left out, since they cannot be undone. */
export function renaming(
  workspace: Workspace,
  corpusId: number,
  since: string,
): Record<'toPresent' | 'toFormer', Naming> {
  const renames = renamesSince(workspace, corpusId, since).filter(({ merged }) => !merged);
  const presents = new Map(renames.map(({ former, present }) => [former, present]));
  const formers = new Map(renames.map(({ former, present }) => [present, former]));
  return {
    toPresent: (label) => presents.get(label) ?? label,
    toFormer: (label) => formers.get(label) ?? label,
  };
}
