import { UserError } from '../../contract/errors.ts';

/** "1 span", "1,200 spans", "2 text boxes". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : noun.endsWith('x') ? 'es' : 's'}`;
}

const readFailures: Record<string, string> = {
  EACCES: 'You do not have permission to read it.',
  EPERM: 'You do not have permission to read it.',
  EBUSY: 'Another program has it locked.',
  ENOENT: 'It is no longer there, or is a link to something that is not there.',
  ELOOP: 'It is a link that leads back to itself.',
};

/** Why a file or folder could not be read. An error's own message is left out: it could quote a note. */
export function readFailure(error: unknown): string {
  const { code, name } = error as NodeJS.ErrnoException;
  return readFailures[code ?? ''] ?? `It could not be read (${code ?? name}).`;
}

export function reasonOf(error: unknown): string {
  return error instanceof UserError ? error.message : readFailure(error);
}

/** Gives up on the file or record that is being read. */
export function refuse(reason: string): never {
  throw new UserError('bad-input', reason);
}

/** A library's error as a refusal, without its message. Refusals and the system's errors pass as they are. */
export function refuseAsDamaged(error: unknown, reason: string): never {
  if (error instanceof UserError || (error instanceof Error && 'syscall' in error)) throw error;
  refuse(reason);
}

export function tooLarge(what: string, limit: number): string {
  const size = limit >= 1e9 ? `${limit / 1e9} GB` : `${limit / 1e6} MB`;
  return `It is larger than the limit of ${size} for ${what}. Split it into smaller files.`;
}

export const ONLY_A_REFERENCE =
  'It only refers to a document outside the file, which Chartmark never follows.';
