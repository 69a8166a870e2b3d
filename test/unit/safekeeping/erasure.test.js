import { expect, test } from 'vitest';
import { silentMonitor } from '../../../electron/engine/common/monitor.ts';
import { listAudit } from '../../../electron/engine/store/safekeeping/audit.ts';
import { listCorpora } from '../../../electron/engine/store/corpora.ts';
import { listDocuments } from '../../../electron/engine/store/queries/search.ts';
import { checkWorkspace } from '../../../electron/engine/workflows/safekeeping/check.ts';
import { compare } from '../../../electron/engine/workflows/scoring/comparison.ts';
import { deleteNamed, erase, erasureOf } from '../../../electron/engine/workflows/deletion/deletion.ts';
import { dashboardOf } from '../../../electron/engine/workflows/experiments/report.ts';
import { filesHolding } from '../../support/disk.js';
import { inventedNotes } from '../../support/notes.js';
import { newWorkspace, run } from '../../support/workspace.js';
import { bring, defaults, givePatients, vectors } from '../experiments/support.js';

const MARKER = 'zyxomarkerine';
const marked = (id) => ({
  id,
  text: `He takes ${MARKER} at home for ${id}.`,
  spans: [{ start: 9, end: 9 + MARKER.length, label: 'treatment' }],
});
const patient = { kind: 'patient', name: 'p1' };

// Unencrypted, so that a search of the file sees all that someone with the passphrase could.
test('deleting a patient takes their words from every corpus, and names what learned them', async () => {
  const workspace = newWorkspace();
  const { path } = workspace.access;
  await bring(workspace, 'c', [marked('a1'), marked('a2'), ...inventedNotes(6)]);
  await bring(workspace, 'd', [marked('a3'), ...inventedNotes(2, 1)]);
  await bring(workspace, 'other', inventedNotes(4, 2));
  givePatients(workspace, 'c', (at) => `p${Math.max(1, at)}`);
  givePatients(workspace, 'd', (at) => `p${at + 1}`);
  for (const [name, corpus] of [
    ['knows', 'd'],
    ['clean', 'other'],
  ])
    await run(workspace, { kind: 'embed-train', ...vectors(name, corpus) });
  const train = (name, corpus, more) => run(workspace, { kind: 'train', ...defaults, name, corpus, ...more });
  await train('direct', 'c', { embedding: 'clean' });
  await train('heir', 'other', { from: 'direct' });
  await train('reader', 'other', { embedding: 'knows' });
  await train('innocent', 'other', { embedding: 'clean' });
  await run(workspace, { kind: 'extract', corpus: 'c', model: 'direct' });
  const plan = {
    name: 'x',
    corpus: 'c',
    folds: 2,
    seeds: 1,
    defaults,
    arms: [{ name: 'a', embedding: 'clean' }],
  };
  await run(workspace, { kind: 'experiment', plan });

  expect(() => erase(workspace, { ...patient, name: 'P1' })).toThrow('Letter case');
  const preview = erasureOf(workspace, patient);
  expect(filesHolding(path, MARKER)).not.toEqual([]);
  const erasure = erase(workspace, patient);
  expect(erasure).toEqual(preview);
  expect(erasure).toMatchObject({ documents: 3, annotated: 3, corpora: ['c', 'd'] });
  expect(erasure.learners.map(({ name }) => name)).toEqual(['direct', 'heir', 'reader', 'knows', 'x']);
  expect(listCorpora(workspace).map(({ documents }) => documents)).toEqual([6, 2, 4]);
  expect(listDocuments(workspace, { corpus: 'c', search: MARKER, offset: 0, limit: 9 }).total).toBe(0);
  expect(listAudit(workspace, { offset: 0, limit: 1 }).rows).toMatchObject([
    { action: 'deleted', patient: 'p1' },
  ]);

  expect(dashboardOf(workspace, 'x').results).toMatchObject({ done: 2, testDocuments: 8 });
  const layerId = listCorpora(workspace)[0].layers[0].id;
  expect(
    compare(workspace, { reference: { layerId }, candidate: { experiment: 'x', arm: 'a' } }).scores.documents,
  ).toBe(6);

  for (const { kind, name } of erasure.learners.toReversed()) deleteNamed(workspace, kind, name);
  expect(filesHolding(path, MARKER)).toEqual([]);
  expect((await checkWorkspace(workspace, silentMonitor)).problems).toEqual([]);
});

test('deleting a corpus leaves neither its words nor its files’ names', async () => {
  const workspace = newWorkspace();
  await bring(workspace, 'kept', inventedNotes(3));
  await bring(workspace, 'c', [marked(MARKER), ...inventedNotes(3, 1)]);
  await run(workspace, { kind: 'extract', corpus: 'c' });
  expect(erase(workspace, { kind: 'corpus', name: 'c' })).toMatchObject({ documents: 4, learners: [] });
  // The search index keeps only the ending of a word that begins as the one before it does.
  expect(filesHolding(workspace.access.path, MARKER.slice(3))).toEqual([]);
});
