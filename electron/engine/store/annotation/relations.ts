// People's corrections of which fields belong to a drug.
import type { CheckedInput } from '../../../contract/calls.ts';
import { UserError } from '../../../contract/errors.ts';
import type { FieldKind } from '../../../contract/rules.ts';
import type { CorrectedRelation } from '../../clinical/medications/corrected-relations.ts';
import { textOf } from '../documents.ts';
import type { Workspace } from '../workspace.ts';

type Correction = CheckedInput<'medications.relate'>;

export function addRelation(workspace: Workspace, correction: Correction): void {
  const { documentId, drug, field, kind, isRelated } = correction;
  workspace
    .sql(
      `INSERT INTO given_ties (document_id, drug_start, drug_end, field_start, field_end, kind, is_tied)
       VALUES (?, ?, ?, ?, ?, ?, ?)`,
    )
    .run(documentId, drug, field, kind, Number(isRelated));
}

/** Replaces what was said before of these words, although another run may have marked them a little differently. */
export function correctRelation(workspace: Workspace, correction: Correction): void {
  const { documentId, drug, field, isRelated } = correction;
  if (Math.max(drug[1], field[1]) > textOf(workspace, documentId).length)
    throw new UserError('bad-input', 'The drug and its field must lie within the note.');
  workspace.write(() => {
    workspace
      .sql(
        `DELETE FROM given_ties WHERE document_id = ?
         AND drug_end > ? AND drug_start < ? AND field_end > ? AND field_start < ?`,
      )
      .run(documentId, drug, field);
    if (isRelated !== null) addRelation(workspace, correction);
  });
}

/** The oldest first. */
export function correctedRelations(workspace: Workspace, documentId: number): CorrectedRelation[] {
  return workspace
    .sql<[number, number, number, number, FieldKind, number]>(
      `SELECT drug_start, drug_end, field_start, field_end, kind, is_tied FROM given_ties
       WHERE document_id = ? ORDER BY id`,
    )
    .raw()
    .all(documentId)
    .map(([drugStart, drugEnd, start, end, kind, isRelated]) => ({
      drug: { start: drugStart, end: drugEnd },
      field: { start, end },
      kind,
      isRelated: isRelated === 1,
    }));
}
