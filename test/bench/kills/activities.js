// What the engine is killed during, and what must be the same afterwards as if it had not been.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { jobRequest } from '../../../electron/contract/jobs.ts';
import { silentMonitor } from '../../../electron/engine/common/monitor.ts';
import { findModel } from '../../../electron/engine/workflows/models/catalogue.ts';
import { checkWorkspace } from '../../../electron/engine/workflows/safekeeping/check.ts';
import { performHere } from '../../../electron/engine/workflows/jobs/perform.ts';
import { restore } from '../../../electron/engine/workflows/safekeeping/restore.ts';
import { inventedNotes } from '../../support/invented-notes.js';

export async function run(workspace, request, watcher) {
  const job = await performHere(workspace, jobRequest.parse({ threads: 1, ...request }), watcher);
  assert.deepEqual([job.status, job.error], ['done', null]);
  return job;
}

export async function assertSound(workspace) {
  assert.deepEqual((await checkWorkspace(workspace, silentMonitor)).problems, []);
}

export function writeNotes(folder, count, seed) {
  mkdirSync(folder);
  const notes = inventedNotes(count, seed).map(({ spans, ...note }) =>
    JSON.stringify({ ...note, entities: spans }),
  );
  for (const [index, some] of Map.groupBy(notes, (_, at) => Math.floor(at / 100)))
    writeFileSync(join(folder, `${index}.jsonl`), some.join('\n'));
  return folder;
}

export async function recordsOf(workspace, request) {
  const out = join(workspace.access.path, 'records.jsonl');
  await run(workspace, { kind: 'export', format: 'jsonl', out, ...request });
  return readFileSync(out, 'utf8');
}

const outIn = (folder) => join(folder, 'out/file.out');

/** `outcome` is read once the job is done. One that `writes` a file must leave it whole or absent. */
export function jobsOf({ incoming, epochs, passphrase }) {
  return {
    import: {
      request: () => ({ kind: 'import', corpus: 'new', paths: [incoming] }),
      outcome: (workspace) => recordsOf(workspace, { corpus: 'new' }),
    },
    training: {
      request: () => ({
        ...{ kind: 'train', corpus: 'few', name: 'm', recipe: 'stacked-crf', embedding: 'v' },
        settings: { depth: 1, units: 12, epochs, patience: epochs, batchSize: 16 },
      }),
      outcome: (workspace) => findModel(workspace, 'm').load().arrays,
    },
    extraction: {
      request: () => ({ kind: 'extract', corpus: 'many' }),
      outcome: (workspace) => recordsOf(workspace, { corpus: 'many', model: 'starter' }),
    },
    backup: {
      request: (folder) => ({ kind: 'backup', out: outIn(folder) }),
      writes: true,
      async outcome(_, folder) {
        using restored = await restore(
          { backup: outIn(folder), path: join(folder, 'restored'), passphrase },
          silentMonitor,
        );
        await assertSound(restored);
        return await recordsOf(restored, { corpus: 'many' });
      },
    },
    export: {
      request: (folder) => ({ kind: 'export', corpus: 'many', format: 'csv', out: outIn(folder) }),
      writes: true,
      outcome: (_, folder) => readFileSync(outIn(folder), 'utf8'),
    },
  };
}

export function filesWritten(folder) {
  return existsSync(join(folder, 'out')) ? readdirSync(join(folder, 'out')) : [];
}
