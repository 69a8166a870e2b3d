// Which texts an embedding was trained on, by their hashes, which outlast the documents.
import type { Workspace } from './workspace.ts';

export interface Learned {
  documentIds: Iterable<number>;
  /** The embedding that it was tuned from. */
  baseId: number | null;
}

/** Call inside a transaction. */
export function recordLearned(
  workspace: Workspace,
  bundleId: number,
  { documentIds, baseId }: Learned,
): void {
  const insert = 'INSERT OR IGNORE INTO learned_texts (bundle_id, text_hash) SELECT ?, text_hash';
  for (const id of documentIds) workspace.sql(`${insert} FROM documents WHERE id = ?`).run(bundleId, id);
  workspace.sql(`${insert} FROM learned_texts WHERE bundle_id = ?`).run(bundleId, baseId);
}

export function learnedTexts(workspace: Workspace, bundleId: number): string[] {
  return workspace
    .sql<string>('SELECT text_hash FROM learned_texts WHERE bundle_id = ?')
    .pluck()
    .all(bundleId);
}
