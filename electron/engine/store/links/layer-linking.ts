// What each layer is linked with.
import type { LinkSettings } from '../../../contract/concepts/links.ts';
import type { Workspace } from '../workspace.ts';

/** Corpora go by their ids, so that a later one of the same name is not learned from unasked. */
export type StoredLinking = Omit<LinkSettings, 'learn'> & { learn: number[] };

/** A retired layer follows its own, and unfinished notes follow the annotations. Undefined if nothing was chosen. */
export function linkingOf(workspace: Workspace, layerId: number): StoredLinking | undefined {
  const stored = workspace.value<string | null>(
    `SELECT iif(l.kind = 'unfinished',
       (SELECT linking FROM layers WHERE corpus_id = l.corpus_id AND kind = 'annotations'), l.linking)
     FROM layers own JOIN layers l ON l.id = coalesce(own.twin_of, own.id) WHERE own.id = ?`,
    layerId,
  );
  return stored ? JSON.parse(stored) : undefined;
}

export function saveLinking(workspace: Workspace, layerId: number, linking: StoredLinking): void {
  workspace.sql('UPDATE layers SET linking = ? WHERE id = ?').run(JSON.stringify(linking), layerId);
}

export interface LearnedCorpus {
  id: number;
  name: string;
  /** It grows whenever a code of its annotations changes. */
  changes: number;
}

/** Those that have not been deleted. */
export function learnedCorpora(workspace: Workspace, ids: number[]): LearnedCorpus[] {
  const select = 'SELECT id, name, code_changes AS changes FROM corpora WHERE id = ?';
  return ids.flatMap((id) => workspace.sql<LearnedCorpus>(select).all(id));
}

export function countLinks(
  workspace: Workspace,
  layerId: number,
): Record<'documents' | 'entities' | 'linked' | 'given' | 'matched', number> {
  return workspace
    .sql<ReturnType<typeof countLinks>>(
      `SELECT (SELECT total(documents) FROM cover_counts WHERE layer_id = @layerId) AS documents, count(*) AS entities,
         count(concept_keys) AS linked, count(concept_keys) FILTER (WHERE linked_by IS NOT NULL) AS given,
         total(is_term) AS matched
       FROM spans WHERE layer_id = @layerId`,
    )
    .get({ layerId })!;
}

/** Says whether there were any. */
export function deleteMatchedTerms(workspace: Workspace, layerId: number, documentId: number): boolean {
  return (
    workspace
      .sql('DELETE FROM spans WHERE layer_id = ? AND document_id = ? AND is_term')
      .run(layerId, documentId).changes > 0
  );
}

/** The corpora that have a layer which is linked with this vocabulary. */
export function corporaLinkedWith(workspace: Workspace, vocabulary: string): string[] {
  return workspace.column(
    `SELECT DISTINCT c.name FROM layers l JOIN corpora c ON c.id = l.corpus_id, json_each(l.linking, '$.vocabularies')
     WHERE value = ? COLLATE NOCASE`,
    vocabulary,
  );
}
