import { expect, test } from 'vitest';
import { annotationEdit } from '../../../electron/contract/annotation.ts';
import { changeLabel } from '../../../electron/engine/store/annotation/labels.ts';
import { corpusId } from '../../../electron/engine/store/corpora.ts';
import { editAnnotations } from '../../../electron/engine/workflows/annotation/edit.ts';
import { exported, newWorkspace, run } from '../../support/workspace.js';
import { folderWith } from '../formats/support.js';

const TEXT = 'Takes alfazol 5mg nightly and betazol 9mg weekly , also gammazol 2mg .';
const span = (words, label) => ({
  start: TEXT.indexOf(words),
  end: TEXT.indexOf(words) + words.length,
  label,
});

/** The file crosses the two doses, which the rules would never do. */
async function imported() {
  const workspace = newWorkspace();
  const folder = folderWith({
    'a.txt': TEXT,
    'a.m': 'm="alfazol" 1:1 1:1||do="9mg" 1:6 1:6\nm="betazol" 1:5 1:5||do="5mg" 1:2 1:2||f="weekly" 1:7 1:7',
  });
  await run(workspace, { kind: 'import', corpus: 'notes', paths: [folder] });
  return workspace;
}

async function entriesIn(workspace) {
  const [{ entities, medications }] = await exported(workspace, { corpus: 'notes' });
  return medications.map(({ drug, dosage, frequency }) =>
    [entities[drug], ...dosage, ...frequency].map(({ text }) => text).join(' '),
  );
}

test.each([
  [
    'adds a drug',
    { add: [span('gammazol', 'drug'), span('2mg', 'dosage')] },
    ['alfazol 9mg', 'betazol 5mg weekly', 'gammazol 2mg'],
  ],
  ['adds a field', { add: [span('nightly', 'frequency')] }, ['alfazol 9mg nightly', 'betazol 5mg weekly']],
  ['removes a field', { remove: [span('weekly', 'frequency')] }, ['alfazol 9mg', 'betazol 5mg']],
  ['removes a drug', { remove: [span('alfazol', 'drug')] }, ['betazol 5mg weekly']],
  [
    'moves an end',
    { remove: [span('alfazol', 'drug')], add: [span('alfa', 'drug')] },
    ['alfa 9mg', 'betazol 5mg weekly'],
  ],
])("a file's entries outlast an edit that %s", async (_, edit, expected) => {
  const workspace = await imported();
  editAnnotations(workspace, 1, annotationEdit.parse(edit));
  expect(await entriesIn(workspace)).toEqual(expected);
});

test("a file's entries outlast the renaming of a label", async () => {
  const workspace = await imported();
  changeLabel(workspace, corpusId(workspace, 'notes'), 'dosage', { newName: 'dose' });
  expect(await entriesIn(workspace)).toEqual(['alfazol 9mg', 'betazol 5mg weekly']);
});
