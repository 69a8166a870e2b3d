// Medication entries that a person corrected in another workspace, and that came here in a file.
import type { FieldKind } from '../../../contract/rules.ts';
import { fieldKindOf, namesOf } from '../../clinical/entry-fields.ts';
import { overlap, type CorrectedEntry, type Place } from '../../text/document.ts';
import { giveTie } from './given-ties.ts';
import { annotationsOf, ensureLayer } from '../layers.ts';
import { entriesOf } from '../queries/medications.ts';
import { currentEdition } from '../rules.ts';
import type { Workspace } from '../workspace.ts';

/**
 * Call inside a transaction, once the note has its annotations. Each becomes a correction, unless that entry has been
 * corrected here. Says whether any did.
 */
export function keepCorrectedEntries(
  workspace: Workspace,
  corpusId: number,
  note: { id: number; text: string },
  corrected: CorrectedEntry[] = [],
): boolean {
  if (corrected.length === 0) return false;
  const { kindOf } = currentEdition(workspace).rulebook;
  const entries = entriesOf(workspace, ensureLayer(workspace, annotationsOf(corpusId)), note.id, note.text);
  const byName = new Map(entries.flatMap((entry) => namesOf(entry).map(({ start }) => [start, entry])));
  let isChanged = false;
  for (const { drug, fields } of corrected) {
    const entry = byName.get(drug.start);
    if (!entry || entry.tiedBy) continue;
    const tie = (field: Place, kind: FieldKind, isTied: boolean): void => {
      giveTie(workspace, {
        documentId: note.id,
        drug: [drug.start, drug.end],
        field: [field.start, field.end],
        kind,
        isTied,
      });
      isChanged = true;
    };
    for (const field of entry.fields) {
      const kind = fieldKindOf(field, kindOf);
      if (kind && !fields.some((own) => overlap(own, field))) tie(field, kind, false);
    }
    for (const field of fields) tie(field, field.kind, true);
  }
  return isChanged;
}
