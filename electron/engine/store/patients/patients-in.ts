// Whose notes something holds, for the audit log.
import type { Workspace } from '../workspace.ts';

function patientsWhere(workspace: Workspace, condition: string, ...values: unknown[]): string[] {
  return workspace.column<string>(
    `SELECT DISTINCT patient FROM documents WHERE patient IS NOT NULL AND ${condition}`,
    ...values,
  );
}

export const everyPatient = (workspace: Workspace): string[] => patientsWhere(workspace, 'true');

export const patientsOfNotes = (workspace: Workspace, documentIds: Iterable<number>): string[] =>
  patientsWhere(workspace, 'id IN (SELECT value FROM json_each(?))', JSON.stringify([...documentIds]));

export const patientsInLayer = (workspace: Workspace, layerId: number): string[] =>
  patientsWhere(workspace, 'id IN (SELECT document_id FROM covered WHERE layer_id = ?)', layerId);

export const patientsLearnedBy = (
  workspace: Workspace,
  kind: 'model' | 'embedding',
  name: string,
): string[] =>
  patientsWhere(
    workspace,
    'text_hash IN (SELECT text_hash FROM learned_texts JOIN bundles b ON b.id = bundle_id WHERE kind = ? AND name = ?)',
    kind,
    name,
  );
