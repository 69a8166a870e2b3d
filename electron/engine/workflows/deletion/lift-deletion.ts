// Lets imports take a deleted patient's notes, or a deleted note, again.
import type { Deletion } from '../../../contract/safekeeping/deletion.ts';
import { UserError } from '../../../contract/errors.ts';
import { isSameName } from '../../../contract/names.ts';
import { audit } from '../../store/safekeeping/audit.ts';
import {
  deletionFinder,
  findDeletion,
  forgetDeletion,
  listDeletions,
} from '../../store/safekeeping/deletions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { patientMarksSought } from './deletion-marks.ts';

export function liftDeletions(workspace: Workspace, ids: number[]): void {
  workspace.write(() => {
    for (const id of new Set(ids)) {
      const deletion = findDeletion(workspace, id);
      if (!deletion) throw new UserError('not-found', 'That has been allowed again already.');
      const what = `Allowed a deleted ${deletion.kind === 'patient' ? 'patient' : 'note'} to be imported again`;
      audit(workspace, { action: 'changed', what, [deletion.kind]: deletion.name });
      forgetDeletion(workspace, id);
    }
  });
}

/** By the id that they were shown by, or any other of theirs. */
export function deletedPatient(workspace: Workspace, typed: string): Deletion {
  const patients = listDeletions(workspace).rows.filter(({ kind }) => kind === 'patient');
  const marked = new Set(
    deletionFinder(workspace)?.(patientMarksSought({ patient: typed })).map(({ id }) => id),
  );
  const exact = patients.filter(({ name }) => name === typed);
  const found =
    exact.length > 0
      ? exact
      : patients.filter(({ id, name }) => marked.has(id) || name.startsWith(`${typed}@`));
  if (found.length === 1) return found[0];
  if (found.length === 0)
    throw new UserError(
      'not-found',
      `No deleted patient has the id "${typed}". Letter case and leading zeros count.`,
    );
  const listed = found.map(({ name, at }) => `${name} (${at.slice(0, 10)})`).join(', ');
  throw new UserError(
    'bad-input',
    `More than one deleted patient has the id "${typed}": ${listed}. Give it with its authority, or choose in the window.`,
  );
}

export function deletedRecords(workspace: Workspace, ids: string[], corpus?: string): Deletion[] {
  const records = listDeletions(workspace).rows.filter(
    (one) => one.kind === 'record' && (!corpus || !one.corpus || isSameName(one.corpus, corpus)),
  );
  const byId = Map.groupBy(records, ({ name }) => name);
  return ids.flatMap((id) => {
    if (byId.has(id)) return byId.get(id)!;
    throw new UserError('not-found', `No deleted note${corpus ? ` of "${corpus}"` : ''} has the id "${id}".`);
  });
}
