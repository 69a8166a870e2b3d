import { ZodError } from 'zod';
import { UserError, type Failure } from '../../contract/errors.ts';

const KEPT = 'What was saved before is intact.';

/** What an open connection reports once another process has changed the database's key. */
export const KEY_CHANGED: Failure = {
  code: 'passphrase-needed',
  message:
    "The workspace's passphrase or recovery key was changed meanwhile, or else it has been damaged. Open it again. What was saved before is kept.",
};

/** Any thrown value as a message that a user can act on. */
export function failureOf(error: unknown): Failure {
  if (error instanceof UserError) return { code: error.code, message: error.message };
  if (error instanceof ZodError) {
    return {
      code: 'usage',
      message: error.issues
        .map(({ path, message }) => `${String(path.at(-1) ?? 'input')}: ${message}`)
        .join('; '),
    };
  }
  const { code = '', path = 'the file', message = String(error) } = error as NodeJS.ErrnoException;
  if (/^(ENOSPC|EDQUOT|SQLITE_FULL)$/.test(code)) {
    return { code: 'disk-full', message: `The disk is full. ${KEPT} Free some space and try again.` };
  }
  // SQLite reports a quota, or no room for its index of the log, as a plain failure to write.
  if (/^(EFBIG|SQLITE_IOERR_(WRITE|SHMSIZE|FSYNC))$/.test(code)) {
    return {
      code: 'disk-full',
      message: `The disk is full or refused to be written to. ${KEPT} Free some space and try again.`,
    };
  }
  if (code === 'SQLITE_NOTADB') return KEY_CHANGED;
  if (/^SQLITE_CORRUPT/.test(code))
    return { code: 'damaged', message: 'The workspace is damaged. Restore a backup of it.' };
  if (/^SQLITE_BUSY/.test(code))
    return {
      code: 'in-use',
      message: 'Another program has kept the workspace locked. Try again when it has finished.',
    };
  if (/^SQLITE_(READONLY|CANTOPEN)/.test(code))
    return { code: 'no-access', message: "You may not read or change the workspace's folder." };
  if (/^(EACCES|EPERM|EROFS)$/.test(code))
    return { code: 'no-access', message: `You may not read or change ${path}.` };
  if (code === 'ENOENT') return { code: 'not-found', message: `There is no ${path}.` };
  if (code === 'EISDIR') return { code: 'bad-input', message: `A file is needed, but ${path} is a folder.` };
  if (/^(ENOTDIR|EEXIST)$/.test(code))
    return { code: 'bad-input', message: `A folder is needed, but a file is in the way of ${path}.` };
  return { code: 'internal', message: `Chartmark met a fault of its own: ${message}` };
}
