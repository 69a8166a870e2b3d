// Which texts an embedding or a model has learned from, by their hashes, which outlast the documents.
import type { Workspace } from '../workspace.ts';

export interface Learned {
  documentIds?: Iterable<number>;
  textHashes?: Iterable<string>;
  /** The bundles that it started from or carries. Null for one that is built in. */
  baseIds?: (number | null)[];
}

/** Call inside a transaction. */
export function recordLearned(
  workspace: Workspace,
  bundleId: number,
  { documentIds = [], textHashes = [], baseIds = [] }: Learned,
): void {
  const insert = 'INSERT OR IGNORE INTO learned_texts (bundle_id, text_hash) SELECT ?,';
  for (const id of documentIds)
    workspace.sql(`${insert} text_hash FROM documents WHERE id = ?`).run(bundleId, id);
  for (const hash of textHashes) workspace.sql(`${insert} ?`).run(bundleId, hash);
  for (const id of baseIds)
    workspace.sql(`${insert} text_hash FROM learned_texts WHERE bundle_id = ?`).run(bundleId, id);
}

export function learnedTexts(workspace: Workspace, bundleId: number): string[] {
  return workspace.column<string>('SELECT text_hash FROM learned_texts WHERE bundle_id = ?', bundleId);
}
