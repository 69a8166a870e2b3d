// What may be replaced. Unasked, only an earlier export of the same format that nobody has changed.
import { existsSync, lstatSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../../../contract/errors.ts';
import { chunksOf } from '../../common/bundle.ts';
import { irreplaceableKind, looksLike } from './own-files.ts';
import { Checksum, Manifest } from './manifest.ts';

export interface Destination {
  /** A file or a folder. */
  out: string;
  /** A writer's name, or a word for another kind of file, such as "model" or "backup". */
  format: string;
  /** The user allows anything but a backup or a key to be replaced. */
  overwrite?: boolean;
}

export interface Evidence {
  /** Of what would be written. A file that already holds it loses nothing. */
  checksum?: string;
  /** Whether notes are read from the file. Another site's export is then not mistaken for one of ours. */
  isSource?: () => boolean;
}

const WORKSPACE_FILE = /^workspace\.(?:db|key)/i;

/** With its links resolved, as far as it exists. */
export function realPlace(path: string): string {
  const whole = resolve(path);
  if (existsSync(whole)) return realpathSync(whole);
  return dirname(whole) === whole ? whole : join(realPlace(dirname(whole)), basename(whole));
}

/** A pipe or a terminal is written to, and never replaced. */
export function isStream(path: string): boolean {
  const found = existsSync(path) && statSync(path);
  return found && (found.isFIFO() || found.isCharacterDevice() || found.isSocket());
}

/** Even one that is missing: a stray key file would make a workspace seem encrypted. */
function checkNotInWorkspace(path: string): void {
  const real = realPlace(path);
  if (!WORKSPACE_FILE.test(basename(real))) return;
  if (existsSync(real) || existsSync(join(dirname(real), 'workspace.db')))
    throw new UserError('usage', `${path} is part of a workspace. Write to another file.`);
}

/** Why the user must be asked before the file is replaced, if they must. */
function reasonToAsk(
  path: string,
  format: string,
  written: ReturnType<Manifest['entryOf']>,
  { checksum, isSource }: Evidence,
): string | undefined {
  const { size } = statSync(path);
  if (size === 0) return undefined;
  const harmless = [checksum, written?.format === format ? written.checksum : undefined];
  if (harmless.some((own) => own?.startsWith(`${size}-`)) && harmless.includes(Checksum.of(chunksOf(path))))
    return undefined;
  if (written?.format === format) return 'has been changed since Chartmark wrote it';
  if (isSource?.()) return 'is one that notes are read from';
  if (format === 'backup' || format === 'recovery-sheet') return 'holds something else';
  return looksLike(format, path) ? undefined : 'is not an earlier export in this format';
}

/** Throws unless this file may be written. `name` is its name in the destination's folder, if that is one. */
export function checkReplaceable(
  { out, format, overwrite }: Destination,
  evidence: Evidence = {},
  inFolder?: { name: string; manifest: Manifest },
): void {
  const path = inFolder ? join(out, inFolder.name) : out;
  if (!inFolder && isStream(path)) return;
  checkNotInWorkspace(path);
  if (!existsSync(dirname(path)) || !statSync(dirname(path)).isDirectory()) return;
  if (!lstatSync(path, { throwIfNoEntry: false })) return;
  const found = statSync(path, { throwIfNoEntry: false });
  if (found?.isDirectory()) throw new UserError('usage', `${path} is a folder. Name a file to write.`);
  if (!found?.isFile())
    throw new UserError('usage', `${path} is a device, or a link that leads nowhere. Write to another file.`);
  const kind = found.size > 0 && irreplaceableKind(realPlace(path));
  if (kind) throw neverReplaced(path, kind);
  if (overwrite) return;
  const { name, manifest } = inFolder ?? { name: '', manifest: new Manifest(realPlace(out)) };
  const reason = reasonToAsk(path, format, manifest.entryOf(name), evidence);
  if (!reason) return;
  const advice = inFolder ? 'another folder, or allow such files' : 'another name, or allow it';
  throw new UserError(
    'already-exists',
    `${path} already exists, and ${reason}. Choose ${advice} to be replaced (--overwrite).`,
  );
}

export function neverReplaced(path: string, kind: string): UserError {
  return new UserError('protected', `${path} is ${kind}, which is never replaced. Choose another name.`);
}
