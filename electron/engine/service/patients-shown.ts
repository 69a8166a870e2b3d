import type { TablePreview } from '../../contract/importing.ts';
import { patientsOfNotes } from '../store/patients/patients-in.ts';
import type { Workspace } from '../store/workspace.ts';

/** Every patient that a call's answer names, or has a note of. It goes by the keys, so a new kind of row is covered too. */
export function patientsShown(workspace: Workspace, answer: unknown): string[] {
  const patients = new Set<string>();
  const documentIds = new Set<number>();
  function visit(value: unknown): void {
    if (typeof value !== 'object' || value === null) return;
    const { patient, documentId } = value as Record<string, unknown>;
    if (typeof patient === 'string') patients.add(patient);
    else if (typeof documentId === 'number') documentIds.add(documentId);
    Object.values(value).forEach(visit);
  }
  visit(answer);
  return [...patients, ...(documentIds.size > 0 ? patientsOfNotes(workspace, documentIds) : [])];
}

export function patientsPreviewed(previews: TablePreview[]): string[] {
  return previews.flatMap(({ header, roles, rows }) =>
    roles.patient === null ? [] : rows.flatMap((row) => row[header.indexOf(roles.patient!)]?.trim() || []),
  );
}
