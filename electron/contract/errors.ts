export type ErrorCode =
  | 'usage'
  | 'bad-input'
  | 'not-found'
  | 'already-exists'
  | 'protected'
  | 'in-use'
  | 'no-workspace'
  | 'passphrase-needed'
  | 'wrong-passphrase'
  | 'newer-format'
  | 'damaged'
  | 'disk-full'
  | 'no-access'
  | 'no-device'
  | 'training-failed'
  | 'cancelled'
  | 'engine-stopped'
  | 'internal';

/** A failure as it crosses a process boundary. */
export interface Failure {
  code: ErrorCode;
  message: string;
}

/** A failure that the user can act on. Its message names the cause and never quotes a note. */
export class UserError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
