import { renameSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listJobs } from '../../../electron/engine/store/jobs.ts';
import { unlockWorkspace } from '../../../electron/engine/store/keys/unlock.ts';
import { writeFiles } from '../../support/notes.js';
import { startEngine } from '../../support/processes.js';
import { scratchFolder } from '../../support/shared.js';

const passphrase = 'a long passphrase';
const eventually = (read) => expect.poll(read, { timeout: 100_000, interval: 50 });

test('a locked workspace works on while the samples are open, and tells of a folder that has gone', async () => {
  const path = join(scratchFolder(), 'workspace');
  const folder = writeFiles({ 'a.txt': 'Slept well.' }, join(scratchFolder(), 'inbox'));
  utimesSync(join(folder, 'a.txt'), 0, 0);
  await using engine = startEngine();
  await engine.call('workspace.create', { path, passphrase });
  using watcher = unlockWorkspace(path, passphrase);
  await engine.call('watches.add', { request: { kind: 'ingest', corpus: 'c', paths: [folder], threads: 1 } });
  await engine.call('workspace.lock');

  expect(await engine.call('workspace.openSamples')).toMatchObject({ open: { samples: true } });
  expect(await engine.call('watches.list')).toEqual([]);
  expect(await engine.call('workspace.close')).toMatchObject({ open: null, recent: { path, working: true } });
  await expect(engine.call('jobs.list')).rejects.toMatchObject({ code: 'no-workspace' });
  await eventually(() => listJobs(watcher)).toMatchObject([{ kind: 'ingest', status: 'done' }]);

  await expect(engine.call('workspace.open', { path, passphrase: 'another one' })).rejects.toThrow('Wrong');
  await engine.call('workspace.open', { path, passphrase });
  const [watch] = await engine.call('watches.list');
  expect(watch).toMatchObject({ lookedAt: expect.any(String), problem: null });
  renameSync(folder, `${folder}-moved`);
  await engine.call('watches.look', watch);
  expect(await engine.call('watches.list')).toMatchObject([{ problem: `${folder} does not exist.` }]);
}, 200_000);
