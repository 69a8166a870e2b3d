import { beforeEach, describe, expect, it } from 'vitest';
import { UserError } from '../../../electron/contract/errors.ts';
import { follow, inComponent, settle, startApp } from './support/app.svelte.js';
import { WARD } from './support/fake-engine.js';

const NOTHING = { corpora: [], models: [], embeddings: [], experiments: [], jobs: [] };
const job = (kind, status, id = 1) => ({ id, kind, status, request: { name: 'mine' } });
let app, engine;

const lists = () => Object.fromEntries(Object.keys(NOTHING).map((name) => [name, app[name]]));

async function announce(...jobs) {
  engine.jobs = jobs;
  engine.emit({ event: 'jobs', jobs });
  await settle();
}

beforeEach(async () => void ({ app, engine } = await startApp()));

describe('locking', () => {
  it('hides the workspace before the engine answers, and then forgets all of it', async () => {
    await announce(job('train', 'running'));
    const release = engine.hold('workspace.lock');
    engine.emit({ event: 'screen-locked' });
    engine.emit({ event: 'screen-locked' });
    expect(app.unlocked).toBe(false);
    release();
    await settle();
    expect([app.unlocked, lists(), app.trouble]).toEqual([false, NOTHING, null]);
    expect(engine.inputsOf('workspace.lock')).toHaveLength(1);
  });

  it('comes back to the same place in that workspace alone, and not after it is closed', async () => {
    app.place.screen = 'rules';
    await app.lock();
    await app.enter(engine.switchTo({ path: '/other', encrypted: true }));
    expect(app.place.screen).toBe('records');
    await app.closeWorkspace();
    await app.enter(engine.switchTo(WARD));
    expect(app.place.screen).toBe('rules');
    await app.closeWorkspace();
    await app.enter(engine.switchTo(WARD));
    expect(app.place.screen).toBe('records');
  });

  it('keeps a screen’s choices apart by name, through a lock', async () => {
    const searchOf = (corpus) => app.place.remember(corpus, { search: '' });
    const shown = [];
    inComponent(() =>
      follow(
        () => searchOf('ward'),
        ({ search }) => shown.push(search),
      ),
    );
    searchOf('ward').search = 'gout';
    await settle();
    expect(shown).toEqual(['', 'gout']);
    await app.lock();
    await app.enter(engine.switchTo(WARD));
    expect([searchOf('ward'), searchOf('clinic')]).toEqual([{ search: 'gout' }, { search: '' }]);
  });

  it('does nothing without a passphrase to unlock with', async () => {
    await app.enter(engine.switchTo({ path: '/plain', encrypted: false }));
    await app.lock();
    expect([app.unlocked, engine.inputsOf('workspace.lock')]).toEqual([true, []]);
  });

  it('says so when it fails', async () => {
    engine.failures['workspace.lock'] = 'The disk is full.';
    await app.lock();
    expect([app.unlocked, app.trouble]).toEqual([true, 'The disk is full.']);
  });

  it.each(['workspace.open', 'corpora.list'])('is not missed while opening waits for %s', async (slow) => {
    const open = async () => app.enter(await app.call('workspace.open', WARD));
    await app.closeWorkspace();
    const release = engine.hold(slow);
    void open();
    await settle();
    engine.emit({ event: 'screen-locked' });
    release();
    await settle();
    expect([app.unlocked, engine.open, app.trouble]).toEqual([false, null, null]);
    await open();
    expect(app.unlocked).toBe(true);
  });

  it('shows no error for a job that ends meanwhile', async () => {
    const release = engine.hold('workspace.lock');
    void app.lock();
    await settle();
    await announce(job('import', 'done'));
    release();
    await settle();
    expect([lists(), app.trouble]).toEqual([NOTHING, null]);
  });
});

describe.each([
  ['engine-stopped', 'stopped unexpectedly'],
  ['key-changed', 'changed the passphrase'],
])('after %s', (event, reason) => {
  it('says why, and opens again at the same place', async () => {
    app.place.screen = 'models';
    engine.emit({ event });
    expect([app.unlocked, lists(), app.status.recent]).toEqual([false, NOTHING, WARD]);
    expect(app.trouble).toContain(reason);
    await app.enter(engine.switchTo(WARD));
    expect([app.place.screen, app.trouble]).toEqual(['models', null]);
  });
});

describe('jobs', () => {
  it.each([
    ['import', 'done', 1],
    ['extract', 'cancelled', 1],
    ['train', 'done', 0],
  ])('when %s is %s, the lists are read once and the records %i times', async (kind, status, times) => {
    const { revision } = app;
    engine.calls = [];
    await announce(job(kind, 'running'));
    expect(engine.calls).toEqual([]);
    await announce(job(kind, status));
    await announce(job(kind, status), job('backup', 'running', 2));
    expect([engine.inputsOf('models.list').length, app.revision - revision]).toEqual([1, times]);
  });

  it('shows what a command has imported, though its job was never seen running', async () => {
    engine.corpora.push({ name: 'Ward', labels: [] });
    app.place.chooseCorpus('clinic');
    app.place.chooseCorpus('ward');
    expect(app.corpus.name).toBe('clinic');
    await announce(job('import', 'done'));
    expect(app.corpus.name).toBe('Ward');
  });

  it('follows an experiment while it runs', async () => {
    engine.experiments = [{ name: 'trial', done: 1 }];
    await announce(job('experiment', 'running'));
    expect(app.experiments).toEqual(engine.experiments);
  });

  it('lists a new job at once, and does not put an earlier state over a later one', async () => {
    let id = 0;
    engine.handlers['jobs.start'] = () => job('import', 'queued', ++id);
    await app.startJob({ kind: 'import' });
    expect(app.jobs).toEqual([job('import', 'queued')]);
    const release = engine.hold('jobs.start');
    void app.startJob({ kind: 'import' });
    await announce(job('import', 'running', 2));
    release();
    await settle();
    expect(app.jobs).toEqual([job('import', 'running', 2)]);
  });
});

describe('saving over a file', () => {
  let started;
  const overwrites = () => engine.inputsOf('jobs.start').map(({ request }) => request.overwrite);

  beforeEach(async () => {
    engine.handlers['jobs.start'] = ({ request }) => {
      if (!request.overwrite) throw new UserError('already-exists', 'a.csv exists. Choose another name.');
      return job('export', 'queued');
    };
    started = app.startJob({ kind: 'export', out: 'a.csv' }).catch(({ message }) => message);
    await settle();
  });

  it('asks first', async () => {
    expect([app.dialogs.replacing.reason, overwrites()]).toEqual(['a.csv exists.', [undefined]]);
    app.dialogs.replacing.answer(true);
    expect([await started, overwrites()]).toEqual([job('export', 'queued'), [undefined, true]]);
  });

  it('keeps the file if the workspace locks before the answer', async () => {
    await app.lock();
    expect(await started).toContain('a.csv was kept');
    expect([app.dialogs.replacing, overwrites()]).toEqual([null, [undefined]]);
  });
});
