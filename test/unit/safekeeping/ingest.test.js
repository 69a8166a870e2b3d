import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { inventedNotes, writeFiles } from '../../support/notes.js';
import { scratchFolder } from '../../support/shared.js';
import { exported, newWorkspace, run } from '../../support/workspace.js';

/** Dated yesterday, so that nothing waits for them to settle. */
function deliver(files, folder) {
  const into = writeFiles(files, folder);
  const yesterday = new Date(Date.now() - 86_400_000);
  for (const name of Object.keys(files)) utimesSync(join(into, name), yesterday, yesterday);
  return into;
}

test('an ingest job reads and extracts only what is new', async () => {
  const workspace = newWorkspace();
  const table = 'id,text\n1,She has fever.\n';
  const folder = deliver({ 'a.txt': 'He takes aspirin.', 'day.csv': table });
  const ingest = () => run(workspace, { kind: 'ingest', corpus: 'c', paths: [folder] });
  expect(await ingest()).toMatchObject({
    files: { read: 2, known: 0 },
    imported: 2,
    extracted: [{ documents: 2 }],
  });
  expect(await ingest()).toMatchObject({
    files: { read: 0, known: 2 },
    imported: 0,
    extracted: [{ documents: 0 }],
  });
  deliver({ 'later/b.txt': 'He takes insulin.', 'day.csv': `${table}2,She has nausea.\n` }, folder);
  expect(await ingest()).toMatchObject({
    ...{ files: { read: 2, known: 1 }, imported: 2, unchanged: 1 },
    extracted: [{ model: 'starter', documents: 2 }],
  });
  const notes = await exported(workspace, { corpus: 'c', model: 'starter' });
  expect(notes.flatMap(({ entities }) => entities.map(({ text }) => text)).sort()).toEqual([
    'aspirin',
    'fever',
    'insulin',
    'nausea',
  ]);
});

test('shards from workstations that imported in different orders merge into the whole', async () => {
  const notes = inventedNotes(12);
  const folders = [notes.slice(0, 5), notes.slice(5)].map((some) =>
    writeFiles(Object.fromEntries(some.map(({ id, text }) => [`${id}.txt`, text]))),
  );
  const [first, second] = [newWorkspace(), newWorkspace()];
  for (const folder of folders) await run(first, { kind: 'import', corpus: 'c', paths: [folder] });
  for (const folder of folders.toReversed())
    await run(second, { kind: 'import', corpus: 'd', paths: [folder] });
  const own = await run(first, { kind: 'extract', corpus: 'c', shard: { index: 1, of: 2 } });
  await run(second, { kind: 'extract', corpus: 'd', shard: { index: 2, of: 2 } });
  const out = join(scratchFolder(), 'second.chartmark-results');
  await run(second, { kind: 'results-export', corpus: 'd', out });
  const bytes = readFileSync(out);
  expect(gunzipSync(bytes).toString()).not.toMatch(/fever|aspirin|note-0/);

  const merge = (path) => run(first, { kind: 'results-merge', corpus: 'c', paths: [path] });
  writeFileSync(`${out}.short`, bytes.subarray(0, -4));
  await expect(merge(`${out}.short`)).rejects.toThrow('cut short. Nothing was merged');
  expect(await merge(out)).toMatchObject({
    merged: 12 - own.documents,
    alreadyDone: own.documents,
    missing: 0,
  });
  expect(await merge(out)).toMatchObject({ merged: 0, alreadyDone: 12 });

  await run(second, { kind: 'extract', corpus: 'd' });
  const found = async (workspace, corpus) =>
    new Map(
      (await exported(workspace, { corpus, model: 'starter' })).map(({ id, entities }) => [
        id,
        entities.map(({ start, end, label, assertion }) => [start, end, label, assertion]),
      ]),
    );
  expect(await found(first, 'c')).toEqual(await found(second, 'd'));
  expect([own.documents > 0, own.documents < 12]).toEqual([true, true]);

  await run(first, {
    kind: 'import',
    corpus: 'part',
    paths: [folders[0], writeFiles({ 'new.txt': 'New.' })],
  });
  const part = await run(first, { kind: 'results-merge', corpus: 'part', paths: [out] });
  expect(part.merged + part.unknown).toBe(12 - own.documents);
  expect(part.warnings).toEqual([
    expect.stringContaining('Left out'),
    expect.stringContaining('Still without'),
  ]);
});
