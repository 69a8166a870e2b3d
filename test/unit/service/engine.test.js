import { expect, test } from 'vitest';
import { openEngine } from '../../support/engine-jobs.js';
import { bratFolder, inventedNotes } from '../../support/notes.js';
import { startEngine } from '../../support/processes.js';

test('calls are checked, and need a workspace', async () => {
  await using engine = startEngine();
  await expect(engine.call('corpora.list')).rejects.toMatchObject({ code: 'no-workspace' });
  await expect(engine.call('workspace.open', { path: 5 })).rejects.toMatchObject({ code: 'usage' });
  await expect(engine.call('constructor')).rejects.toThrow('no call "constructor"');
});

test('a job that was running when the workspace closed shows as interrupted', async () => {
  await using engine = await openEngine();
  await engine.reaches(
    await engine.start({ kind: 'import', corpus: 'c', paths: [bratFolder(inventedNotes(3))] }),
    'done',
  );
  const id = await engine.start({ kind: 'train', corpus: 'c', name: 'm', settings: { epochs: 10_000 } });
  await engine.reaches(id, 'running');
  await engine.call('workspace.close');
  await engine.call('workspace.open', { path: engine.path });
  expect((await engine.job(id)).status).toBe('interrupted');
});
