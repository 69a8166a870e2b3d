// Workspaces that do not take everything: one that is read-only, and the samples'.
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { silentMonitor } from '../../../electron/engine/common/monitor.ts';
import { readBackupLabel } from '../../../electron/engine/store/safekeeping/backup-file.ts';
import { listCorpora } from '../../../electron/engine/store/corpora.ts';
import { isUnderWay } from '../../../electron/engine/store/jobs.ts';
import { makeTemporaryCopy } from '../../../electron/engine/store/read-only.ts';
import { Workspace } from '../../../electron/engine/store/workspace.ts';
import { restore } from '../../../electron/engine/workflows/safekeeping/restore.ts';
import { FIXTURE_PASSPHRASE as passphrase } from '../../fixtures/passphrase.js';
import { runWithOwnMounts, testWithOwnDisk } from '../../support/confined.js';
import { filesHolding } from '../../support/disk.js';
import { writeFiles } from '../../support/notes.js';
import { chartmark, startEngine } from '../../support/processes.js';
import { projectRoot, scratchFolder } from '../../support/shared.js';
import { newWorkspace, parseLines, run } from '../../support/workspace.js';

const notes = writeFiles({ 'a.txt': 'Zymurgitis noted.', 'b.txt': 'No fever.' });
const contents = (folder) =>
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'latin1')]);

/** Its notes are in the write-ahead log alone, as after a kill or in a snapshot. */
async function snapshot(secret, without) {
  const [workspace, path] = [newWorkspace(secret), join(scratchFolder(), 'étude #1 100%?')];
  await run(workspace, { kind: 'import', corpus: 'c', paths: [notes] });
  cpSync(workspace.access.path, path, { recursive: true });
  if (without) rmSync(join(path, without));
  return path;
}

function released() {
  const path = scratchFolder();
  cpSync(join(projectRoot, 'test/fixtures/format-5'), path, { recursive: true });
  return path;
}

const BY_MOUNT = 'mount --bind -o ro "$CHARTMARK_WORKSPACE" "$CHARTMARK_WORKSPACE"';

testWithOwnDisk.each([
  ['of the released format, on a read-only disk', released, BY_MOUNT, 12],
  ['whose last changes are in its log', () => snapshot(passphrase), BY_MOUNT, 2],
  [
    'whose files alone are read-only',
    () => snapshot(null, 'workspace.db-shm'),
    'chmod a-w "$CHARTMARK_WORKSPACE"/*',
    2,
  ],
])('a workspace %s is read and backed up, and is not changed', async (_, make, protect, documents) => {
  const [path, out, temporary] = [await make(), scratchFolder(), scratchFolder()];
  const before = contents(path);
  const { results, stderr } = await runWithOwnMounts(
    `${protect}
     unprivileged chartmark export --corpus c --format jsonl --out '${out}/notes.jsonl'
     unprivileged chartmark corpus delete c --yes
     TMPDIR=/no/such/folder unprivileged chartmark backup --out '${out}'`,
    { CHARTMARK_WORKSPACE: path, CHARTMARK_PASSPHRASE: passphrase, TMPDIR: temporary },
  );
  const [, refused, backup] = results;
  expect(refused.error).toEqual({ code: 'no-access', message: expect.stringContaining('is read-only') });
  expect(stderr).toContain('its audit log cannot record');
  expect(parseLines(readFileSync(join(out, 'notes.jsonl'), 'utf8'))).toHaveLength(documents);
  using restored = await restore({ backup: backup.path, path: scratchFolder(), passphrase }, silentMonitor);
  expect(listCorpora(restored)).toMatchObject([{ documents }]);
  expect([contents(path), readdirSync(temporary)]).toEqual([before, []]);
});

testWithOwnDisk(
  'the window reads and backs up a read-only workspace, says so, and refuses changes',
  async () => {
    const [path, out, temporary] = [released(), scratchFolder(), scratchFolder()];
    chmodSync(join(path, 'workspace.db'), 0o400);
    const before = contents(path);
    await using engine = startEngine({ TMPDIR: temporary }, ['unshare', '--user']);
    const { open } = await engine.call('workspace.open', { path, passphrase });
    expect(open.warnings).toEqual([expect.stringContaining('is read-only')]);
    expect((await engine.call('documents.list', { corpus: 'c', offset: 0, limit: 1 })).total).toBe(12);
    for (const [name, input] of [
      ['annotations.edit', { documentId: 1, add: [{ start: 0, end: 5, label: 'problem' }] }],
      ['models.delete', { name: 'm' }],
      ['workspace.changePassphrase', { passphrase, newPassphrase: passphrase }],
    ])
      await expect(engine.call(name, input)).rejects.toThrow('is read-only');
    expect((await engine.call('models.list')).map(({ name }) => name)).toContain('m');
    const { id } = await engine.call('jobs.start', { request: { kind: 'backup', out } });
    const { result } = await vi.waitUntil(
      async () => (await engine.call('jobs.list')).find((job) => job.id === id && !isUnderWay(job)),
      { timeout: 100_000, interval: 200 },
    );
    expect(readBackupLabel(result.path).format).toBe(5);
    await engine.call('workspace.close');
    expect([contents(path), readdirSync(temporary)]).toEqual([before, []]);
  },
);

test('the copy of an unencrypted workspace is encrypted, and takes no job that changes it', async () => {
  const original = newWorkspace();
  await run(original, { kind: 'import', corpus: 'c', paths: [notes] });
  const copy = makeTemporaryCopy(original.access);
  using workspace = new Workspace({ ...original.access, copy });
  expect([listCorpora(workspace)[0].documents, filesHolding(copy.path, 'ymurgitis')]).toEqual([2, []]);
  await expect(run(workspace, { kind: 'extract', corpus: 'c' })).rejects.toThrow('is read-only');
  rmSync(copy.path, { recursive: true });
});

test('the sample workspace takes no other notes, by the window or by a command under another name', async () => {
  const variables = { CHARTMARK_HOME: scratchFolder() };
  await using engine = startEngine(variables);
  const { open } = await engine.call('workspace.openSamples');
  const request = { corpus: 'mine', paths: [notes] };
  const refusal = 'Create a workspace of your own';
  await expect(engine.call('jobs.start', { request: { kind: 'import', ...request } })).rejects.toThrow(
    refusal,
  );
  await expect(engine.call('watches.add', { request: { kind: 'ingest', ...request } })).rejects.toThrow(
    refusal,
  );
  const link = join(scratchFolder(), 'link');
  symlinkSync(open.path, link, 'junction');
  const { stderr } = await chartmark(['import', notes, '--corpus', 'mine', '--workspace', link], variables);
  expect(stderr).toContain(refusal);
  expect(await engine.call('corpora.list')).toMatchObject([{ name: 'Sample notes' }]);
});
