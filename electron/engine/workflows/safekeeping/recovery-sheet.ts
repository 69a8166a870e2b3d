import { rmSync, statSync } from 'node:fs';
import type { Output } from '../../../contract/call.ts';
import type { RecoverySheet } from '../../../contract/safekeeping/workspace.ts';
import { writeTextFile } from '../../formats/output/output.ts';
import { newRecoveryKey } from '../../store/keys/recovery-key.ts';
import { publicKeyOf } from '../../store/keys/key-wrapping.ts';

export interface NewSheet extends RecoverySheet, Partial<Output> {
  publicKey: string;
  madeAt: string;
}

/** Its key opens nothing yet. */
export function newSheet(folder: string, { out, overwrite }: Partial<Output>): NewSheet {
  const recoveryKey = newRecoveryKey();
  const madeAt = new Date().toISOString();
  const sheet = [
    'Chartmark recovery key',
    '',
    `    ${recoveryKey}`,
    '',
    `Workspace: ${folder}`,
    `Made: ${madeAt.slice(0, 10)}`,
    '',
    'If the passphrase is lost, type this key in its place, then choose a new one.',
    'It also opens every backup made while it is the newest key.',
    'Whoever has it can read the notes. Keep it locked away, and not on that computer.',
    '',
  ].join('\n');
  return { recoveryKey, sheet, publicKey: publicKeyOf(recoveryKey), madeAt, out, overwrite };
}

/** Its file is written before its key takes effect, and is removed if that fails. */
export async function withSheetSaved<Result>(
  sheet: NewSheet | null,
  putIntoEffect: () => Promise<Result>,
): Promise<Result> {
  if (sheet?.out === undefined) return putIntoEffect();
  const { out, overwrite } = sheet;
  await writeTextFile({ out, overwrite, format: 'recovery-sheet' }, sheet.sheet);
  try {
    return await putIntoEffect();
  } catch (error) {
    if (statSync(out, { throwIfNoEntry: false })?.isFile()) rmSync(out);
    throw error;
  }
}
