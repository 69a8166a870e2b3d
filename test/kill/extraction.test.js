import { expect, test } from 'vitest';
import { unlockWorkspace } from '../../electron/engine/store/keys/unlock.ts';
import { openEngine, until } from '../support/engine-jobs.js';
import { bratFolder, inventedNotes, writeFiles } from '../support/notes.js';
import { chartmark } from '../support/processes.js';

test('an extraction that is killed and then cancelled resumes with no gap or repeat, while a command shares the workspace', async () => {
  await using engine = await openEngine();
  const text = 'She has fever and takes aspirin for it every day of the week. '.repeat(160);
  const notes = Object.fromEntries(Array.from({ length: 35 }, (_, index) => [`${index}.txt`, text]));
  await engine.reaches(
    await engine.start({ kind: 'import', corpus: 'c', paths: [writeFiles(notes)] }),
    'done',
  );
  const layer = async () => (await engine.call('corpora.list')).find(({ name }) => name === 'c').layers[0];

  const id = await engine.start({ kind: 'extract', corpus: 'c' });
  await until(async () => (await layer())?.documents > 0);
  using workspace = unlockWorkspace(engine.path);
  process.kill(parseInt(workspace.sql('SELECT owner FROM jobs WHERE id = ?').pluck().get(id)), 'SIGKILL');
  expect((await engine.reaches(id, 'failed')).error.message).toContain('stopped unexpectedly');

  await engine.call('jobs.resume', { id });
  await engine.call('jobs.cancel', { id });
  await engine.reaches(id, 'cancelled');
  const saved = (await layer()).documents;
  expect(saved).toBeLessThan(35);

  await engine.call('jobs.resume', { id });
  await expect(engine.call('corpora.delete', { name: 'c' })).rejects.toMatchObject({ code: 'in-use' });
  const command = await chartmark([
    'import',
    bratFolder(inventedNotes(3)),
    '--corpus',
    'other',
    '--workspace',
    engine.path,
  ]);
  expect((await engine.reaches(id, 'done')).result).toMatchObject({
    alreadyDone: saved,
    documents: 35 - saved,
  });
  expect([command.status, (await engine.call('corpora.list')).map(({ documents }) => documents)]).toEqual([
    0,
    [35, 3],
  ]);

  const { mentions } = await engine.call('entities.counts', { layerId: (await layer()).id });
  expect(mentions.map(({ text, count }) => [text, count])).toEqual([
    ['aspirin', 35 * 160],
    ['fever', 35 * 160],
  ]);
});
