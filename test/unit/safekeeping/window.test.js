import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { isUnderWay, listJobs } from '../../../electron/engine/store/jobs.ts';
import { unlockWorkspace } from '../../../electron/engine/store/keys/unlock.ts';
import { filesHolding } from '../../support/disk.js';
import { inventedNotes, writeFiles } from '../../support/notes.js';
import { startEngine } from '../../support/processes.js';
import { scratchFolder } from '../../support/shared.js';

const MARKER = 'zyxomarkerine';
const passphrase = 'a long passphrase';
const until = (check) => vi.waitUntil(check, { timeout: 100_000, interval: 20 });
const page = { offset: 0, limit: 99 };

function deliver(name, folder) {
  const into = writeFiles(
    { [name]: `id,patient,text\n${name},p7,He takes ${MARKER} for fever. ${inventedNotes(1)[0].text}\n` },
    folder,
  );
  utimesSync(join(into, name), 0, 0);
  return into;
}

test('behind a lock the work goes on, all is logged, and no word of a note is on the disk', async () => {
  const disk = scratchFolder();
  const path = join(disk, 'workspace');
  await using engine = startEngine({ CHARTMARK_HOME: disk, TMPDIR: disk, HOME: disk });
  await engine.call('workspace.create', { path, passphrase });
  using watcher = unlockWorkspace(path, passphrase);
  async function done(count) {
    await until(() => listJobs(watcher).filter((job) => !isUnderWay(job)).length === count);
    expect(listJobs(watcher)[0]).toMatchObject({ status: 'done', error: null });
  }

  const folder = deliver('a.csv');
  await engine.call('watches.add', { request: { kind: 'ingest', corpus: 'c', paths: [folder], threads: 1 } });
  expect(await engine.call('workspace.lock')).toMatchObject({ open: null, recent: { path, working: true } });
  for (const [name, input] of [
    ['documents.get', { id: 1 }],
    ['jobs.list'],
    ['audit.list', page],
    ['embeddings.coverage', { name: 'starter', corpus: 'c' }],
  ])
    await expect(engine.call(name, input)).rejects.toMatchObject({ code: 'no-workspace' });
  await done(1);
  await expect(engine.call('workspace.open', { path, passphrase: 'another one' })).rejects.toThrow('Wrong');
  await expect(engine.call('jobs.list')).rejects.toThrow('locked');

  await engine.call('workspace.close');
  deliver('b.csv', folder);
  await engine.call('workspace.open', { path, passphrase });
  await done(2);
  const [watch] = await engine.call('watches.list');
  expect(watch).toMatchObject({ lookedAt: expect.any(String), problem: null });
  await engine.call('watches.remove', watch);

  expect((await engine.call('documents.list', { corpus: 'c', search: MARKER, ...page })).total).toBe(2);
  await engine.call('documents.get', { id: 1 });
  await engine.call('annotations.get', { documentId: 1 });
  await engine.call('labels.add', { corpus: 'c', name: 'drug' });
  const edit = (label) =>
    engine.call('annotations.edit', { documentId: 1, add: [{ start: 9, end: 22, label }] });
  await expect(edit('no such label')).rejects.toThrow();
  await edit('drug');
  const settings = { width: 8, minCount: 1 };
  const request = {
    kind: 'embed-train',
    method: 'word2vec',
    name: 'v',
    corpora: ['c'],
    settings,
    threads: 1,
  };
  await engine.call('jobs.start', { request });
  await engine.call('workspace.lock');
  await done(3);
  await until(async () => !(await engine.call('workspace.status')).recent.working);
  await engine.call('workspace.open', { path, passphrase });

  const { rows } = await engine.call('audit.list', page);
  expect(
    rows.filter(({ record }) => record).map(({ action, record, patient }) => [action, record, patient]),
  ).toEqual([
    ['changed', 'a.csv', 'p7'],
    ['viewed', 'a.csv', 'p7'],
  ]);
  expect(new Set(rows.map(({ action }) => action))).toEqual(
    new Set(['opened', 'closed', 'imported', 'viewed', 'changed', 'ran', 'failed to unlock']),
  );
  expect(JSON.stringify(rows)).not.toMatch(/zyxo|fever/);
  expect((await engine.call('audit.verify')).problem).toBeNull();
  expect([filesHolding(disk, MARKER), filesHolding(folder, MARKER).length]).toEqual([[], 2]);
});
