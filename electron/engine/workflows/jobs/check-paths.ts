import { existsSync } from 'node:fs';
import { UserError } from '../../../contract/errors.ts';
import { checkEncoding } from '../../formats/decode.ts';

export function checkPaths(paths: string[], encoding?: string): void {
  const missing = paths.find((path) => !existsSync(path));
  if (missing !== undefined) throw new UserError('not-found', `${missing} does not exist.`);
  if (encoding !== undefined) checkEncoding(encoding);
}
