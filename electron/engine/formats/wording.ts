/** "1 span", "1,200 spans". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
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
