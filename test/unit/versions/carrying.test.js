// People's work on a note that gets a new version.
import { expect, test } from 'vitest';
import { calls } from '../../../electron/contract/calls.ts';
import { silentMonitor } from '../../../electron/engine/common/monitor.ts';
import { Random } from '../../../electron/engine/common/random.ts';
import { readAnnotations } from '../../../electron/engine/store/annotation/annotations.ts';
import { changeLabel, countLabelUses } from '../../../electron/engine/store/annotation/labels.ts';
import { correctRelation, correctedRelations } from '../../../electron/engine/store/annotation/relations.ts';
import { corpusId, listCorpora } from '../../../electron/engine/store/corpora.ts';
import { ensureLayer } from '../../../electron/engine/store/layers.ts';
import { listEntities } from '../../../electron/engine/store/queries/entity-list.ts';
import { listDocuments } from '../../../electron/engine/store/queries/search.ts';
import { waitingNotes } from '../../../electron/engine/store/teaching/note-queue.ts';
import { UnchangedWords } from '../../../electron/engine/text/unchanged-words.ts';
import { correctFact } from '../../../electron/engine/workflows/annotation/corrections.ts';
import { editAnnotations } from '../../../electron/engine/workflows/annotation/edit.ts';
import { addSpans } from '../../../electron/engine/workflows/pipeline/stored-notes.ts';
import { checkWorkspace } from '../../../electron/engine/workflows/safekeeping/check.ts';
import { annotatedIn, learnableDocuments } from '../../../electron/engine/workflows/selection.ts';
import { filing, oru } from '../../support/versions.js';
import { exported } from '../../support/workspace.js';

const TEXT = 'Gout in the toe. Has a limp. Takes colchicine daily.';
const spanOf = (text, words, label = 'problem') => ({
  start: text.indexOf(words),
  end: text.indexOf(words) + words.length,
  label,
});
const brat = (text, ...words) =>
  words
    .map((own, at) => `T${at + 1}\tproblem ${text.indexOf(own)} ${text.indexOf(own) + own.length}\t${own}\n`)
    .join('');

async function annotated() {
  const corpus = filing();
  await corpus.bring({ 'a.txt': TEXT, 'a.ann': brat(TEXT, 'Gout', 'limp') });
  const [first] = corpus.notes();
  const entities = async (request) =>
    (await exported(corpus.workspace, { corpus: 'c', ...request })).flatMap((note) => note.entities ?? []);
  const mentions = async (request) => (await entities(request)).map(({ text }) => text);
  return { ...corpus, first, entities, mentions };
}

test('annotations follow their words, and one whose words changed is kept and reported', async () => {
  const { bring, mentions, workspace, first } = await annotated();
  editAnnotations(workspace, first.id, { add: [spanOf(TEXT, 'colchicine')] });
  const { report, versions, warnings } = await bring({
    'a.txt': `😀 Seen today.\r\n${TEXT.replace('limp', 'limpet')}`,
  });
  expect(await mentions()).toEqual(['Gout', 'colchicine']);
  expect(report).toContain(
    'Carried over: 2 annotations. Not carried over, and kept with the earlier version: 1 annotation.',
  );
  expect([versions.leftBehind, warnings]).toEqual([
    1,
    [expect.stringContaining('could not be carried over')],
  ]);
  expect(readAnnotations(workspace, first.id).spans).toHaveLength(3);
  expect((await checkWorkspace(workspace, silentMonitor)).problems).toEqual([]);
});

test("a text that was edited without its annotation file loses none of that file's spans", async () => {
  const { bring, mentions } = await annotated();
  await bring({ 'a.txt': TEXT.replace('Has a', 'Walks with a') });
  expect(await mentions()).toEqual(['Gout', 'limp']);
});

test("a new version's file does not replace a person's work", async () => {
  const { bring, mentions, workspace, first } = await annotated();
  editAnnotations(workspace, first.id, { remove: [spanOf(TEXT, 'limp')] });
  const text = `Well. ${TEXT}`;
  await bring({ 'a.txt': text, 'a.ann': brat(text, 'toe') });
  const aside = listCorpora(workspace)[0].layers.find(({ kind }) => kind === 'aside');
  expect([await mentions(), await mentions({ layerId: aside.id })]).toEqual([['Gout'], ['toe']]);
});

test('a correction is carried over only while its sentence is the same', async () => {
  const { bring, entities, workspace, first } = await annotated();
  const rangeOf = (text, words) => Object.values(spanOf(text, words)).slice(0, 2);
  for (const words of ['Gout', 'limp'])
    correctFact(workspace, first, { pieces: [rangeOf(TEXT, words)] }, 'assertion', 'possible');
  correctRelation(workspace, {
    documentId: first.id,
    drug: rangeOf(TEXT, 'colchicine'),
    field: rangeOf(TEXT, 'daily'),
    kind: 'frequency',
    isRelated: false,
  });
  const text = TEXT.replace('Has a', 'Denies any');
  const { report } = await bring({ 'a.txt': text, 'a.ann': brat(text, 'Gout', 'limp') });
  expect((await entities()).map(({ assertion }) => assertion)).toEqual(['possible', 'absent']);
  expect(correctedRelations(workspace, first.id + 1)).toMatchObject([
    { drug: { start: text.indexOf('colchicine') }, isRelated: false },
  ]);
  expect(report).toContain(
    'Carried over: 2 corrections. Not carried over, and kept with the earlier version: 1 correction.',
  );
});

test('a note that gains a paragraph is no longer finished', async () => {
  const { bring, workspace, first } = await annotated();
  editAnnotations(workspace, first.id, { add: [spanOf(TEXT, 'toe')] });
  const { report } = await bring({ 'a.txt': `${TEXT} ${'Later it spread to the ankle. '.repeat(10)}` });
  expect(report).toContain('no longer marked finished');
  expect(readAnnotations(workspace, first.id + 1)).toMatchObject({ finished: false, spans: { length: 3 } });
});

test('a file that is caught half rewritten gets all of its work back, with what was done meanwhile', async () => {
  const { bring, mentions, workspace, first, notes } = await annotated();
  await bring({ 'a.txt': TEXT.slice(0, 18) });
  editAnnotations(workspace, notes()[0].id, { add: [spanOf(TEXT, 'toe')], remove: [spanOf(TEXT, 'Gout')] });
  changeLabel(workspace, corpusId(workspace, 'c'), 'problem', { newName: 'finding' });
  await bring({ 'a.txt': TEXT });
  expect([notes()[0].id, await mentions()]).toEqual([first.id, ['toe', 'limp']]);
  expect(countLabelUses(workspace, corpusId(workspace, 'c'))).toEqual([{ label: 'finding', count: 2 }]);
});

test('a version that does not count is in no list, count, search, training or teaching, even if a model reads it late', async () => {
  const { bring, workspace, notes } = filing();
  const texts = { K1: 'A stone is seen.', K2: 'A cyst is seen.', K3: 'A polyp is seen.' };
  await bring({
    'a.hl7': Object.entries(texts)
      .map(([id, text]) => oru({ id, text }))
      .join(''),
  });
  const [before, id] = [notes(), corpusId(workspace, 'c')];
  const layerId = ensureLayer(workspace, { corpusId: id, kind: 'run', name: 'm', version: '1' });
  const extract = (note) =>
    workspace.write(() => addSpans(workspace, layerId, note, [{ start: 2, end: 6, label: 'problem' }]));
  for (const note of [before[0], before[2]]) extract(note);
  editAnnotations(workspace, before[0].id, { finished: true });
  await bring({
    'b.hl7':
      oru({ id: 'K1', status: 'X' }) +
      oru({ id: 'K2', status: 'X' }) +
      oru({ id: 'K3', text: texts.K3, status: 'C', patient: 'P2' }),
  });
  extract(before[1]);

  const page = { offset: 0, limit: 10 };
  expect(listCorpora(workspace)).toMatchObject([
    { documents: 1, annotated: 0, layers: [{ name: 'm', documents: 1 }] },
  ]);
  expect(listDocuments(workspace, { corpus: 'c', search: 'seen', ...page }).total).toBe(1);
  expect(
    listEntities(workspace, calls['entities.list'].input.parse({ layerId, ...page })).rows,
  ).toMatchObject([{ recordId: 'K3', patient: 'P2' }]);
  expect(waitingNotes(workspace, id, 10)).toHaveLength(1);
  expect([...learnableDocuments(workspace, ['c'])]).toHaveLength(1);
  expect(() => annotatedIn(workspace, 'c')).toThrow('no annotated documents');
  expect((await checkWorkspace(workspace, silentMonitor)).problems).toEqual([]);
});

test('whatever the edit, words that are found again are the same words, and most untouched ones are found', () => {
  const random = new Random(14);
  let [untouched, found] = [0, 0];
  for (let trial = 0; trial < 200; trial++) {
    const words = Array.from({ length: 60 }, () => `w${random.below(40)}`);
    const edits = words.map(
      (word) => [word, '', `${word} new`, `${word}x`][Math.max(0, random.below(30) - 26)],
    );
    const [before, after] = [words.join(' '), edits.join(random.below(2) ? ' ' : '\r\n')];
    const unchanged = new UnchangedWords(before, after);
    for (const [at, { 0: word, index }] of [...before.matchAll(/\S+/g)].entries()) {
      const range = unchanged.find([index, index + word.length]);
      if (range) expect(after.slice(range[0], range[1] + 1).trim()).toBe(word);
      if (edits[at] === word) [untouched, found] = [untouched + 1, found + Number(Boolean(range))];
    }
  }
  expect(found / untouched).toBeGreaterThan(0.98);
});
