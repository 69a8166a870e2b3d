import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { UserError } from '../../electron/contract/errors.ts';
import { jobRequest } from '../../electron/contract/jobs.ts';
import { Workspace } from '../../electron/engine/store/workspace.ts';
import { performHere } from '../../electron/engine/workflows/jobs/perform.ts';
import { scratchFolder } from './shared.js';

const opened = [];
afterAll(() => opened.forEach((workspace) => workspace.close()));

let blank;

/** Copying a new workspace takes a tenth of the time that its migrations do. */
function copyOfBlank() {
  if (!blank) Workspace.create((blank = scratchFolder()), null).close();
  const path = scratchFolder();
  cpSync(blank, path, { recursive: true });
  return new Workspace({ path, key: null });
}

export function newWorkspace(passphrase = null) {
  opened.push(passphrase === null ? copyOfBlank() : Workspace.create(scratchFolder(), passphrase));
  return opened.at(-1);
}

/** Runs a job to its end, however that is. */
export const attempt = (workspace, request, watcher) =>
  performHere(workspace, jobRequest.parse({ threads: 1, ...request }), watcher);

/** Runs a job that must succeed, and returns its result with its warnings. */
export async function run(workspace, request) {
  const { id, result, error, warnings } = await attempt(workspace, request);
  if (error) throw new UserError(error.code, error.message);
  return { ...result, warnings, jobId: id };
}

export const parseLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export async function exported(workspace, request) {
  const out = join(scratchFolder(), 'out.jsonl');
  await run(workspace, { kind: 'export', format: 'jsonl', out, ...request });
  return parseLines(readFileSync(out, 'utf8'));
}

/** Sizes with which `inventedNotes` are learned in a second or two. */
export const TINY = { depth: 1, units: 12, epochs: 6, learningRate: 0.03, batchSize: 16, outerDropout: 0 };
