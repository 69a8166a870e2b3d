import { expect, test } from 'vitest';
import { readAnnotations } from '../../../electron/engine/store/annotation/annotations.ts';
import {
  addLabel,
  changeLabel,
  listLabels,
  mergeLabel,
} from '../../../electron/engine/store/annotation/labels.ts';
import { editAnnotations } from '../../../electron/engine/workflows/annotation/edit.ts';
import { trainingDocuments } from '../../../electron/engine/workflows/selection.ts';
import { writeFiles } from '../../support/notes.js';
import { exported, newWorkspace, run } from '../../support/workspace.js';

const TEXT = '😀 aspirin for pain';
const aspirin = { start: 3, end: 10, label: 'drug' };
const pain = { start: 15, end: 19, label: 'problem' };

async function withNotes() {
  const workspace = newWorkspace();
  const folder = writeFiles({ 'a.txt': TEXT, 'b.txt': 'Takes heparin.', 'c.txt': 'Unread.' });
  await run(workspace, { kind: 'import', corpus: 'c', paths: [folder] });
  for (const name of ['drug', 'problem']) addLabel(workspace, 1, name);
  return { workspace, folder };
}

test('training reads a note only while it is finished', async () => {
  const { workspace } = await withNotes();
  const trained = () => trainingDocuments(workspace, 'c').training.map(({ recordId }) => recordId);
  editAnnotations(workspace, 1, { add: [aspirin] });
  expect(trained).toThrow('no annotated documents');
  for (const id of [1, 2]) editAnnotations(workspace, id, { finished: true });
  expect(trained()).toEqual(['a', 'b']);
  editAnnotations(workspace, 1, { finished: false });
  expect([trained(), readAnnotations(workspace, 1).spans]).toEqual([['b'], [aspirin]]);
});

test('an edit can be sent twice, and is saved whole or not at all', async () => {
  const { workspace } = await withNotes();
  for (let times = 0; times < 2; times++) editAnnotations(workspace, 1, { add: [aspirin], reject: [pain] });
  for (const misfit of [{ start: 1 }, { end: 99 }, { label: 'dose' }])
    expect(() =>
      editAnnotations(workspace, 1, { remove: [aspirin], add: [{ ...pain, ...misfit }] }),
    ).toThrow();
  expect(readAnnotations(workspace, 1)).toEqual({ spans: [aspirin], rejected: [pain], finished: false });
});

test('spans and rejections follow a label that is renamed or merged', async () => {
  const { workspace } = await withNotes();
  editAnnotations(workspace, 1, { add: [aspirin, { ...aspirin, label: 'problem' }], reject: [pain] });
  changeLabel(workspace, 1, 'drug', { newName: 'thing' });
  mergeLabel(workspace, 1, 'problem', 'thing');
  const [spans, rejected] = [aspirin, pain].map((span) => [{ ...span, label: 'thing' }]);
  expect(readAnnotations(workspace, 1)).toEqual({ spans, rejected, finished: false });
  expect(listLabels(workspace, 1)).toMatchObject([{ name: 'thing', aliases: ['drug', 'problem'] }]);
});

test('an import never replaces a person’s work, which exports on the right words', async () => {
  const { workspace, folder } = await withNotes();
  editAnnotations(workspace, 1, { add: [aspirin], finished: true });
  writeFiles({ 'a.ann': 'T1\tproblem 14 18\tpain\n' }, folder);
  await run(workspace, { kind: 'import', corpus: 'c', paths: [folder] });
  expect(readAnnotations(workspace, 1).spans).toEqual([aspirin]);
  const [note] = await exported(workspace, { corpus: 'c' });
  expect(note.entities).toMatchObject([{ start: 2, end: 9, text: 'aspirin', label: 'drug' }]);
});
