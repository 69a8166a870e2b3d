import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { silentMonitor } from '../../../electron/engine/common/monitor.ts';
import { saveBundle } from '../../../electron/engine/store/bundles.ts';
import { addJob, listJobs } from '../../../electron/engine/store/jobs.ts';
import { listAudit } from '../../../electron/engine/store/safekeeping/audit.ts';
import { lastBackup } from '../../../electron/engine/store/safekeeping/backup-records.ts';
import { Workspace } from '../../../electron/engine/store/workspace.ts';
import { editAnnotations } from '../../../electron/engine/workflows/annotation/edit.ts';
import { erase } from '../../../electron/engine/workflows/deletion/deletion.ts';
import { checkWorkspace } from '../../../electron/engine/workflows/safekeeping/check.ts';
import { restore } from '../../../electron/engine/workflows/safekeeping/restore.ts';
import { filesHolding } from '../../support/disk.js';
import { bratFolder, inventedNotes, writeFiles } from '../../support/notes.js';
import { scratchFolder } from '../../support/shared.js';
import { exported, newWorkspace, run } from '../../support/workspace.js';

const passphrase = 'a long passphrase';
const check = async (workspace) => (await checkWorkspace(workspace, silentMonitor)).problems;

async function filled(secret) {
  const workspace = newWorkspace(secret);
  await run(workspace, { kind: 'import', corpus: 'c', paths: [bratFolder(inventedNotes(5))] });
  return workspace;
}

let workspace, backup, folder;
beforeAll(async () => {
  workspace = await filled(passphrase);
  addJob(workspace, 'Waiting', { kind: 'extract', corpus: 'c', model: 'starter' });
  folder = scratchFolder();
  backup = (await run(workspace, { kind: 'backup', out: folder })).path;
});

test('a backup is encrypted, and restores the workspace as it was then', async () => {
  const before = await exported(workspace, { corpus: 'c' });
  editAnnotations(workspace, 1, { add: [{ start: 0, end: 5, label: 'problem' }] });
  expect([readdirSync(folder).length, filesHolding(folder, 'aspirin'), lastBackup(workspace).path]).toEqual([
    1,
    [],
    backup,
  ]);

  using restored = await restore({ backup, path: join(scratchFolder(), 'new'), passphrase }, silentMonitor);
  expect(listAudit(restored, { offset: 0, limit: 1 }).rows[0].action).toBe('restored');
  expect(listJobs(restored).map(({ kind, status }) => `${kind} ${status}`)).toEqual([
    'extract interrupted',
    'import done',
  ]);
  expect(await exported(restored, { corpus: 'c' })).toEqual(before);
  expect(await check(restored)).toEqual([]);
});

test('a note that is deleted after a restore leaves none of its words', async () => {
  const original = newWorkspace();
  // The second note's words overfill the page of the search index that has the first's.
  const words = Array.from({ length: 1500 }, (_, at) => `w${at}`).join(' ');
  for (const [patient, text] of Object.entries({ A: 'She has zorblaxian fever.', B: words })) {
    const paths = [writeFiles({ [`${patient}.jsonl`]: JSON.stringify({ id: patient, patient, text }) })];
    await run(original, { kind: 'import', corpus: 'c', paths });
  }
  const { path: file } = await run(original, { kind: 'backup', out: scratchFolder() });
  const path = join(scratchFolder(), 'new');
  {
    using restored = await restore({ backup: file, path }, silentMonitor);
    erase(restored, { kind: 'patient', name: 'A' });
  }
  expect(filesHolding(path, 'zorblax')).toEqual([]);
});

test('a restore that cannot work says why, and leaves nothing', async () => {
  const bytes = readFileSync(backup);
  const flipped = Buffer.from(bytes);
  flipped[20_000] ^= 1;
  const copies = writeFiles({ flipped, short: bytes.subarray(0, -1), empty: '' });
  const path = scratchFolder();
  for (const [request, message] of [
    [{ passphrase: 'not the passphrase' }, 'Wrong passphrase'],
    [{ backup: join(copies, 'flipped') }, 'has changed since it was written'],
    [{ backup: join(copies, 'short') }, 'is cut short'],
    [{ backup: join(copies, 'empty') }, 'is not a Chartmark backup'],
    [{ backup: copies }, 'is one file'],
    [{ path: workspace.access.path }, 'already holds a workspace'],
  ])
    await expect(restore({ backup, path, passphrase, ...request }, silentMonitor)).rejects.toThrow(message);
  expect(readdirSync(path)).toEqual([]);
});

test('a backup replaces nothing', async () => {
  const note = join(writeFiles({ 'note.txt': 'Keep this.' }), 'note.txt');
  for (const out of [note, join(workspace.access.path, 'workspace.key')])
    await expect(run(workspace, { kind: 'backup', out })).rejects.toThrow(/another (file|name)/);
});

test('the check names a changed note, a stray span, a damaged model and an unreadable page', async () => {
  const plain = await filled(null);
  saveBundle(plain, 'model', 'm', {}, { meta: {}, arrays: { weights: new Float32Array(9) } });
  expect(await checkWorkspace(plain, silentMonitor)).toMatchObject({
    documents: 5,
    bundles: 1,
    problems: [],
  });
  plain.sql("UPDATE documents SET text_hash = 'other' WHERE id = 1").run();
  plain.sql('UPDATE spans SET end = end + 9000 WHERE document_id = 2').run();
  plain.sql('UPDATE chunks SET bytes = zeroblob(length(bytes))').run();
  expect(await check(plain)).toEqual(
    expect.arrayContaining([
      'The note "note-0-0" does not have the text that was imported.',
      'The note "note-0-1" has a span beyond its end.',
      expect.stringContaining('"m"'),
    ]),
  );

  const page = workspace.sql("SELECT rootpage FROM sqlite_schema WHERE name = 'spans'").pluck().get();
  const size = workspace.sql('PRAGMA page_size').pluck().get();
  workspace.sql('PRAGMA wal_checkpoint(TRUNCATE)').all();
  const bytes = readFileSync(join(workspace.access.path, 'workspace.db'));
  bytes[(page - 1) * size + 100] ^= 1;
  const path = scratchFolder();
  writeFileSync(join(path, 'workspace.db'), bytes);
  using damaged = new Workspace({ path, key: workspace.access.key });
  expect(await check(damaged)).toContain('A part of the notes cannot be read.');
  await expect(run(damaged, { kind: 'backup', out: scratchFolder() })).rejects.toMatchObject({
    code: 'damaged',
  });
});
