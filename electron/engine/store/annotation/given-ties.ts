// People's corrections of what is tied to a drug.
import type { z } from 'zod';
import { UserError } from '../../../contract/errors.ts';
import type { medicationCalls } from '../../../contract/medications.ts';
import type { FieldKind } from '../../../contract/rules.ts';
import type { GivenTie } from '../../clinical/medications/corrected-ties.ts';
import { textOf } from '../documents.ts';
import type { Workspace } from '../workspace.ts';

/** Replaces what was said before of these words, although another run may have marked them a little differently. */
export function giveTie(
  workspace: Workspace,
  { documentId, drug, field, kind, isTied }: z.output<(typeof medicationCalls)['medications.tie']['input']>,
): void {
  if (Math.max(drug[1], field[1]) > textOf(workspace, documentId).length)
    throw new UserError('bad-input', 'The drug and its field must lie within the note.');
  workspace.write(() => {
    workspace
      .sql(
        `DELETE FROM given_ties WHERE document_id = ?
         AND drug_end > ? AND drug_start < ? AND field_end > ? AND field_start < ?`,
      )
      .run(documentId, drug, field);
    if (isTied === null) return;
    workspace
      .sql(
        `INSERT INTO given_ties (document_id, drug_start, drug_end, field_start, field_end, kind, is_tied)
         VALUES (?, ?, ?, ?, ?, ?, ?)`,
      )
      .run(documentId, drug, field, kind, Number(isTied));
  });
}

/** The oldest first. */
export function givenTies(workspace: Workspace, documentId: number): GivenTie[] {
  return workspace
    .sql<[number, number, number, number, FieldKind, number]>(
      `SELECT drug_start, drug_end, field_start, field_end, kind, is_tied FROM given_ties
       WHERE document_id = ? ORDER BY id`,
    )
    .raw()
    .all(documentId)
    .map(([drugStart, drugEnd, start, end, kind, isTied]) => ({
      drug: { start: drugStart, end: drugEnd },
      field: { start, end },
      kind,
      isTied: isTied === 1,
    }));
}
