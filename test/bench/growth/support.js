import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { jobRequest } from '../../../electron/contract/jobs.ts';
import { Workspace } from '../../../electron/engine/store/workspace.ts';
import { performHere } from '../../../electron/engine/workflows/jobs/perform.ts';

const scratch = mkdtempSync(join(tmpdir(), 'chartmark-growth-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export const times = (count, make, between = '') =>
  Array.from({ length: count }, (_, at) => make(at)).join(between);

/** A different word of letters for each number. */
export const wordFor = (number) => `z${[...String(number)].map((digit) => 'bcdfghjklm'[digit]).join('a')}`;

export function folderWith(files) {
  const folder = mkdtempSync(join(scratch, 'case-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const newWorkspace = () => Workspace.create(folderWith({}), null);

/** Gives the reason if the job fails. */
export async function run(workspace, request) {
  return (await performHere(workspace, jobRequest.parse({ threads: 1, ...request }))).error?.message;
}
