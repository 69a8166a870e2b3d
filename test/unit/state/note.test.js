import * as fc from 'fast-check';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { changeLabels } from '../../../renderer/editor/change-labels.ts';
import { openNote, settle, startApp } from './support/app.svelte.js';
import { label, WARD } from './support/fake-engine.js';

const [GOUT, RASH, COUGH] = [0, 10, 20].map((start) => ({ start, end: start + 4, label: 'problem' }));
const RETRY_MS = 3000;
let app, engine, note, close, onfinished;

const refuseEdits = () => (engine.failures['annotations.edit'] = 'The disk is full.');
const allowEdits = () => delete engine.failures['annotations.edit'];

beforeEach(async () => {
  ({ app, engine } = await startApp());
  onfinished = vi.fn();
  [note, close] = await openNote(app, { onfinished });
});

describe('a slow save', () => {
  it('shows edits at once, and sends them one at a time and in order', async () => {
    const release = engine.hold('annotations.edit');
    note.change({ add: [GOUT] });
    note.change({ add: [RASH] });
    note.change({ remove: [GOUT] });
    await settle();
    expect([note.annotations.spans, note.saving]).toEqual([[RASH], 'Saving…']);
    expect(engine.inputsOf('annotations.edit')).toHaveLength(1);
    release();
    await settle();
    expect([note.annotations.spans, engine.note(1).spans, note.saving]).toEqual([[RASH], [RASH], 'Saved']);
  });

  it('keeps an edit that is made while the note is being read again', async () => {
    const release = engine.hold('annotations.get');
    engine.note(1).spans = [COUGH];
    await app.refresh();
    await settle();
    note.change({ add: [GOUT] });
    release();
    await settle();
    expect(note.annotations.spans).toEqual([COUGH, GOUT]);
  });

  it('goes to its own note after another has been opened, and never shows there', async () => {
    const release = engine.hold('annotations.edit');
    note.change({ add: [GOUT] });
    note.change({ add: [RASH] });
    close();
    const [next] = await openNote(app, { id: 2 });
    expect([next.annotations.spans, next.saving]).toEqual([[], 'Saved']);
    release();
    await settle();
    expect([engine.note(1).spans, engine.note(2).spans]).toEqual([[GOUT, RASH], []]);
    expect(next.annotations.spans).toEqual([]);
  });

  it('is shown once when its note is opened again before it has ended', async () => {
    const release = engine.hold('annotations.edit');
    note.change({ add: [GOUT] });
    note.change({ add: [RASH] });
    close();
    const [again] = await openNote(app);
    release();
    await settle();
    expect([again.annotations.spans, again.saving]).toEqual([[GOUT, RASH], 'Saved']);
  });

  it.each(['lock', 'closeWorkspace'])('ends before %s takes effect', async (leave) => {
    const release = engine.hold('annotations.edit');
    note.change({ add: [GOUT] });
    note.change({ add: [RASH] });
    void app[leave]();
    await settle();
    release();
    await settle();
    expect([app.status.open, engine.note(1, WARD).spans]).toEqual([null, [GOUT, RASH]]);
  });
});

describe('a failed save', () => {
  beforeEach(async () => {
    refuseEdits();
    note.change({ add: [GOUT] });
    note.change({ add: [RASH] });
    await settle();
  });

  it('stays on screen with its reason, and is tried until it succeeds', async () => {
    await settle(2 * RETRY_MS);
    expect([note.annotations.spans, note.saving]).toEqual([[GOUT, RASH], 'Not saved']);
    expect(app.outbox.failure).toBe('The disk is full.');
    allowEdits();
    await settle(RETRY_MS);
    expect([engine.note(1).spans, note.saving, app.outbox.failure]).toEqual([[GOUT, RASH], 'Saved', null]);
  });

  it.each([
    ['a lock', () => app.lock()],
    ['the engine stopping', () => engine.emit({ event: 'engine-stopped' })],
  ])('outlasts %s', async (_, interrupt) => {
    await interrupt();
    close();
    allowEdits();
    await settle(RETRY_MS);
    expect(engine.note(1, WARD).spans).toEqual([]);
    await app.enter(engine.switchTo(WARD));
    expect([engine.note(1).spans, app.outbox.waiting]).toEqual([[GOUT, RASH], []]);
  });

  it('never reaches a note of the same number in another workspace, nor is blamed on that one', async () => {
    await app.closeWorkspace();
    close();
    allowEdits();
    await app.enter(engine.switchTo({ path: '/other', encrypted: false }));
    const [other] = await openNote(app);
    other.change({ add: [COUGH] });
    expect([other.annotations.spans, other.saving]).toEqual([[COUGH], 'Saving…']);
    await settle(RETRY_MS);
    expect(engine.note(1).spans).toEqual([COUGH]);
    expect(app.outbox.waiting.map(({ workspace }) => workspace)).toEqual([WARD.path, WARD.path]);
  });

  it('can be discarded alone, and the next is then saved', async () => {
    allowEdits();
    app.outbox.discard([app.outbox.sendable[0]]);
    await settle();
    expect([note.annotations.spans, engine.note(1).spans]).toEqual([[RASH], [RASH]]);
  });

  it('stops labels from being changed under it', async () => {
    const rename = vi.fn();
    await expect(changeLabels(app, rename)).rejects.toThrow('until your annotations have been saved');
    expect(rename).not.toHaveBeenCalled();
  });
});

describe('undo and redo', () => {
  it('leave alone a span that was there before the edit', async () => {
    note.change({ add: [GOUT] });
    note.change({ add: [GOUT, RASH] });
    note.undo();
    await settle();
    expect(engine.note(1).spans).toEqual([GOUT]);
  });

  it('skip an edit that changed nothing, and end at a new edit', () => {
    note.change({ remove: [GOUT] });
    expect([note.canUndo, note.saving]).toEqual([false, 'Saved']);
    note.change({ add: [GOUT] });
    note.undo();
    expect([note.canUndo, note.canRedo]).toEqual([false, true]);
    note.change({ add: [RASH] });
    expect([note.redo(), note.annotations.spans]).toEqual([undefined, [RASH]]);
  });

  it('last when a label is added, and end when one is renamed', async () => {
    note.change({ add: [GOUT] });
    await changeLabels(app, async () => engine.corpora[0].labels.push(label('site')));
    await settle();
    expect(note.canUndo).toBe(true);
    await changeLabels(app, async () => (engine.corpora[0].labels[0].name = 'finding'));
    await settle();
    expect(note.canUndo).toBe(false);
  });

  it('leave on disk what is on screen, whatever saves fail, and lead back to the start', async () => {
    const spans = fc.subarray([GOUT, RASH, COUGH, { ...GOUT, label: 'drug' }]);
    const step = fc.oneof(
      fc
        .record({ add: spans, remove: spans, reject: spans, unreject: spans })
        .map((edit) => (opened) => opened.change(edit)),
      fc.constantFrom(
        (opened) => opened.undo(),
        (opened) => opened.redo(),
        refuseEdits,
        allowEdits,
        () => void app.refresh(),
        () => settle(RETRY_MS),
      ),
    );
    const asSets = ({ spans, rejected }) => [new Set(spans), new Set(rejected)];
    let id = 1;
    const property = fc.asyncProperty(fc.array(step, { maxLength: 20, size: 'max' }), async (steps) => {
      Object.assign(engine.note(++id), { spans: [GOUT], rejected: [RASH] });
      const [opened, leave] = await openNote(app, { id });
      for (const take of steps) await take(opened);
      const shown = asSets(opened.annotations);
      allowEdits();
      await settle(RETRY_MS);
      expect([asSets(engine.note(id)), asSets(opened.annotations)]).toEqual([shown, shown]);
      while (opened.canUndo) opened.undo();
      await settle();
      expect(engine.note(id)).toMatchObject({ spans: [GOUT], rejected: [RASH] });
      leave();
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe('finishing', () => {
  it('opens the next note only once this one is saved as finished', async () => {
    const release = engine.hold('annotations.edit');
    note.setFinished(true);
    await settle();
    expect([note.isMovingOn, onfinished.mock.calls.length]).toEqual([true, 0]);
    release();
    await settle();
    expect([note.isMovingOn, onfinished.mock.calls.length, engine.note(1).finished]).toEqual([
      false,
      1,
      true,
    ]);
  });

  it.each([
    ['begun', () => note.change({ add: [GOUT] })],
    ['finished', () => note.setFinished(true)],
  ])('shows in the lists that a note is %s, though it was left before that was saved', async (_, edit) => {
    const release = engine.hold('annotations.edit');
    edit();
    close();
    engine.corpora[0].changed = true;
    release();
    await settle();
    expect([app.corpus.changed, onfinished.mock.calls]).toEqual([true, []]);
  });

  it('stays on a note that could not be saved, and on one that was reopened meanwhile', async () => {
    refuseEdits();
    note.setFinished(true);
    await settle();
    expect(note.isMovingOn).toBe(false);
    note.setFinished(false);
    allowEdits();
    await settle(RETRY_MS);
    expect([onfinished.mock.calls, engine.note(1).finished]).toEqual([[], false]);
  });

  it('does not leave a note that was opened again while its finishing waited', async () => {
    refuseEdits();
    note.setFinished(true);
    close();
    const [again] = await openNote(app, { onfinished });
    allowEdits();
    await settle(RETRY_MS);
    expect([again.annotations.finished, onfinished.mock.calls]).toEqual([true, []]);
  });
});

it('says why a note could not be read, and shows no annotations as its own', async () => {
  engine.failures['annotations.get'] = 'The workspace is damaged.';
  const [unread] = await openNote(app, { id: 2 });
  expect([unread.loaded, unread.error]).toEqual([false, 'The workspace is damaged.']);
});
