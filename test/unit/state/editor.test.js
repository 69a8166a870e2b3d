import { beforeEach, expect, it } from 'vitest';
import { Editor } from '../../../renderer/editor/editor.svelte.ts';
import { textOf } from '../../../renderer/reader/layout.ts';
import { openNote, reactive, settle, startApp } from './support/app.svelte.js';

const TEXT = 'Sore left knee and gout. Takes aspirin. Gout is worse 👩🏽‍⚕️ after an xray.';
const bounds = [...TEXT.matchAll(/[^\s.]+|\./g)].flatMap(({ 0: word, index }) => [
  index,
  index + word.length,
]);
const rangeOf = (words) => [TEXT.indexOf(words), TEXT.indexOf(words) + words.length];
const spanOf = (words, label) => ({ start: rangeOf(words)[0], end: rangeOf(words)[1], label });
const written = (spans) => spans.map((span) => `${span.label}: ${textOf(TEXT, span)}`);
let engine, editor, found, snaps;

async function saved() {
  await settle();
  return written(engine.note(1).spans);
}

function mark(words, label) {
  editor.cursor.select(rangeOf(words));
  editor.mark(label);
}

beforeEach(async () => {
  const started = await startApp();
  engine = started.engine;
  found = reactive([]);
  snaps = true;
  const [note] = await openNote(started.app, { text: TEXT });
  editor = new Editor(note, { bounds, snaps: () => snaps, found: () => found.value, reveal() {} });
});

it('takes back a new label and a moved end one step at a time, with the cursor on what changed', async () => {
  mark('knee', 'drug');
  editor.mark('problem');
  editor.moveEnd('start', -1);
  expect(await saved()).toEqual(['problem: left knee']);
  editor.undo();
  expect(await saved()).toEqual(['problem: knee']);
  editor.undo();
  expect([await saved(), written([editor.current])]).toEqual([['drug: knee'], ['drug: knee']]);
  editor.undo();
  expect([await saved(), editor.cursor.words]).toEqual([[], rangeOf('knee')]);
  editor.redo();
  expect(await saved()).toEqual(['drug: knee']);
});

it('never shrinks an entity to nothing, nor cuts a character', async () => {
  mark('worse', 'problem');
  editor.moveEnd('end', -1);
  expect(await saved()).toEqual(['problem: worse']);
  snaps = false;
  editor.moveEnd('end', 1);
  expect(await saved()).toEqual(['problem: worse 👩🏽‍⚕️']);
});

it('adds a separate piece to an entity, and drops it again', async () => {
  mark('Sore', 'problem');
  editor.cursor.keep();
  editor.cursor.select(rangeOf('knee'));
  editor.confirm();
  expect(await saved()).toEqual(['problem: Sore … knee']);
  editor.dropLastPiece();
  expect(await saved()).toEqual(['problem: Sore']);
});

it('suggests a model’s spans under the corpus’s labels, and saves only those accepted', async () => {
  found.value = [spanOf('knee', 'Problem'), spanOf('aspirin', 'treatment'), spanOf('xray', 'test')];
  expect(written(editor.suggestions)).toEqual(['problem: knee', 'drug: aspirin']);
  expect([written(editor.foreign), await saved()]).toEqual([['test: xray'], []]);
  editor.step(1, 0);
  editor.confirm();
  expect([await saved(), written([editor.current])]).toEqual([['problem: knee'], ['drug: aspirin']]);
  editor.note.setFinished(true);
  expect([editor.suggestions, await saved()]).toEqual([[], ['problem: knee']]);
});

it('lets no new suggestion cover an annotation or bring back a rejected span, until it is restored', async () => {
  found.value = [spanOf('aspirin', 'drug')];
  editor.reject(editor.suggestions);
  mark('knee', 'problem');
  found.value = [spanOf('left knee', 'drug'), spanOf('aspirin', 'drug')];
  expect([editor.suggestions, await saved()]).toEqual([[], ['problem: knee']]);
  editor.restoreRejected();
  expect(written(editor.suggestions)).toEqual(['drug: aspirin']);
});

it('does not suggest what lay under a removed entity, and undoes both together', async () => {
  found.value = [spanOf('left knee', 'problem')];
  mark('knee', 'problem');
  editor.remove();
  expect([editor.highlights, await saved()]).toEqual([[], []]);
  editor.undo();
  expect([await saved(), engine.note(1).rejected]).toEqual([['problem: knee'], []]);
});

it('offers the same words elsewhere for as long as they are marked', async () => {
  mark('gout', 'problem');
  expect(written(editor.occurrences)).toEqual(['problem: Gout']);
  editor.undo();
  expect(editor.suggestions).toEqual([]);
  editor.redo();
  editor.accept(editor.occurrences);
  expect(await saved()).toEqual(['problem: gout', 'problem: Gout']);
});
