import { beforeEach, describe, expect, it, vi } from 'vitest';
import { Action } from '../../../renderer/state/action.svelte.ts';
import { PagedQuery } from '../../../renderer/state/paged-query.svelte.ts';
import { Query } from '../../../renderer/state/query.svelte.ts';
import { inComponent, reactive, settle, startApp } from './support/app.svelte.js';

let app, engine;
beforeEach(async () => void ({ app, engine } = await startApp()));

describe('a query', () => {
  let id, query;

  beforeEach(async () => {
    engine.handlers['documents.get'] = (input) => `note ${input.id}`;
    id = reactive(1);
    [query] = inComponent(() => new Query('documents.get', () => id.value && { id: id.value }, { app }));
    await settle();
  });

  it('never gives a late answer for another note as its value, and skips notes that were passed over', async () => {
    const release = engine.hold('documents.get');
    for (const next of [2, 3, 4]) {
      id.value = next;
      await settle();
    }
    const releaseLast = engine.hold('documents.get');
    release();
    await settle();
    expect([query.value, query.latest, query.loading]).toEqual([undefined, 'note 1', true]);
    releaseLast();
    await settle();
    expect([query.value, query.loading]).toEqual(['note 4', false]);
    expect(engine.inputsOf('documents.get')).toEqual([{ id: 1 }, { id: 2 }, { id: 4 }]);
  });

  it('asks again when records change, and drops a value that has become an error', async () => {
    engine.failures['documents.get'] = 'It was deleted.';
    await app.refresh();
    await settle();
    expect([query.value, query.latest, query.error]).toEqual([undefined, undefined, 'It was deleted.']);
    id.value = 2;
    expect(query.error).toBeUndefined();
  });

  it('asks and shows nothing without input', async () => {
    id.value = null;
    await settle();
    expect([query.value, query.latest, query.loading]).toEqual([undefined, undefined, false]);
    expect(engine.inputsOf('documents.get')).toHaveLength(1);
  });
});

describe('a paged query', () => {
  const PAUSE_MS = 200;
  const rowsOf = (patient, length) => Array.from({ length }, (_, row) => `${patient}${row}`);
  let patient, rows, list;

  beforeEach(async () => {
    rows = { a: rowsOf('a', 250), b: rowsOf('b', 150) };
    engine.handlers['entities.timeline'] = ({ patient, offset = 0, limit }) => ({
      rows: rows[patient].slice(offset, offset + limit),
      total: rows[patient].length,
    });
    patient = reactive('a');
    [list] = inComponent(() => new PagedQuery('entities.timeline', () => ({ patient: patient.value }), app));
    await settle(PAUSE_MS);
  });

  it('grows by one page at a time, to its end', async () => {
    await Promise.all([list.loadMore(), list.loadMore()]);
    expect(list.rows).toEqual(rowsOf('a', 200));
    await list.loadMore();
    await list.loadMore();
    expect([list.rows, engine.inputsOf('entities.timeline').length]).toEqual([rows.a, 3]);
  });

  it('never adds a late page of one patient to another’s', async () => {
    const release = engine.hold('entities.timeline');
    void list.loadMore();
    patient.value = 'b';
    await settle(PAUSE_MS);
    release();
    await settle();
    expect([list.rows, list.total]).toEqual([rowsOf('b', 100), 150]);
  });

  it('reads all its pages again when records change', async () => {
    await list.loadMore();
    rows.a.shift();
    await app.refresh();
    await settle(PAUSE_MS);
    expect([list.rows, list.total]).toEqual([rows.a.slice(0, 200), 249]);
  });

  it('keeps its rows when a page fails, and says why', async () => {
    engine.failures['entities.timeline'] = 'The workspace is busy.';
    await list.loadMore();
    expect([list.rows.length, list.error]).toEqual([100, 'The workspace is busy.']);
    engine.failures = {};
    await list.loadMore();
    expect([list.rows.length, list.error]).toEqual([200, undefined]);
  });
});

it('an action runs once for two presses, and keeps its failure until the next', async () => {
  const action = new Action();
  const work = vi.fn().mockRejectedValueOnce(new Error('No room.'));
  await Promise.all([action.run(work), action.run(work)]);
  expect([work.mock.calls.length, action.busy, action.error]).toEqual([1, false, 'No room.']);
  await action.run(work);
  expect(action.error).toBeNull();
});
