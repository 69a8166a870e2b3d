// Recognises what Chartmark has written by its contents.
import { basename } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { BACKUP_EXTENSION } from '../../../contract/safekeeping/workspace.ts';
import { writers } from '../formats.ts';
import { bytesAt, opening, opensWith, UNFINISHED } from './file-opening.ts';

/** For the files that are not exports of notes. Those that are missing are for people to edit, or have no mark. */
const SIGNS: Partial<Record<string, (path: string) => boolean>> = {
  'report-html': opensWith(/^<!doctype html>\n.*\n.*default-src 'none'; style-src 'unsafe-inline'">\n/),
  'audit-csv': opensWith(/^\uFEFFnumber,at,who,action,what,record,patient,/),
  'audit-jsonl': opensWith(/^\{"number":\d+,"at":"[^"]+","who":/),
  model: opensWith(/^CHARTMRK/),
  results: (path) => gunzipSync(bytesAt(path, 0), UNFINISHED).includes('{"kind":"chartmark-results"'),
};

export function looksLike(format: string, path: string): boolean {
  try {
    const wrote = writers.find(({ name }) => name === format)?.wrote ?? SIGNS[format];
    return wrote?.(path) ?? false;
  } catch {
    // It is not packed as that format is.
    return false;
  }
}

/** What a file is, if no option may replace it. A backup that is cut short still has its name. */
export function irreplaceableKind(path: string): string | undefined {
  if (basename(path).toLowerCase().endsWith(BACKUP_EXTENSION) || bytesAt(path, -8).toString() === 'CHARTBAK')
    return 'a backup';
  // Without the zero bytes of UTF-16, in which Windows may have saved it.
  const text = opening(path).replaceAll('\0', '');
  if (/^\W*Chartmark recovery key|^\{"recoveryKey":/.test(text)) return 'a recovery key';
  const isKeyFile = ['salt', 'nonce', 'sealed'].every((name) => text.includes(`"${name}":`));
  return isKeyFile && /^\W*\{/.test(text) ? "a workspace's key" : undefined;
}
