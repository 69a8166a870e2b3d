import { describe, expect, it } from 'vitest';
import { shownLayer } from '../../../renderer/common/layers.ts';
import { baseName, confidence, duration, freeName, pathBelow } from '../../../renderer/common/words.ts';
import { pendingJobs } from '../../../renderer/jobs/pending.ts';
import { statusLine } from '../../../renderer/jobs/status.ts';

describe('wording', () => {
  it('rounds a duration to what is worth knowing', () => {
    expect([0, 42, 58, 600, 5400, 200_000].map(duration)).toEqual([
      '5 seconds',
      '40 seconds',
      '1 minute',
      '10 minutes',
      '1.5 hours',
      '2 days',
    ]);
  });

  it('never rounds a confidence up', () => {
    expect([0.8999, 0.29, 0.9999, 1].map(confidence)).toEqual(['89%', '29%', '99%', '100%']);
  });

  it('takes the last part of a path on any system', () => {
    expect(['/data/notes/', 'C:\\Data\\notes'].map(baseName)).toEqual(['notes', 'notes']);
  });

  it('shortens a path to what lies below the imported folder', () => {
    const roots = ['/data/ward', '/data/ward-2', '/data/one.txt'];
    expect(['/data/ward-2/may/a.txt', '/data/one.txt'].map((path) => pathBelow(roots, path))).toEqual([
      'may/a.txt',
      'one.txt',
    ]);
  });

  it('numbers a name that is taken', () => {
    expect(freeName('ward', [{ name: 'ward' }, { name: 'ward-2' }])).toBe('ward-3');
  });

  it('says what an import lost, and how long a job has left', () => {
    const result = { imported: 1, updated: 0, unchanged: 0, skipped: [{}, {}], spans: { dropped: 3 } };
    expect(statusLine({ kind: 'import', status: 'done', result })).toBe(
      '1 record imported, 2 files skipped, 3 annotations dropped',
    );
    const running = { status: 'running', progress: { stage: 'Tagging', secondsLeft: 130 } };
    expect(statusLine(running)).toBe('Tagging · about 2 minutes left');
    expect(statusLine({ ...running, cancelRequested: true })).toBe('Stopping…');
  });
});

describe('defaults', () => {
  it('shows the layer asked for, or else the newest run, or else the annotations', () => {
    const layers = ['aside', 'annotations', 'run', 'run'].map((kind, id) => ({ id, kind }));
    expect([
      shownLayer(layers, 1).id,
      shownLayer(layers, 99).id,
      shownLayer(layers.slice(0, 2), null).id,
    ]).toEqual([1, 3, 1]);
  });

  it('lists an unfinished model once, and not after it was made or deleted', () => {
    const job = (name, status) => ({ kind: 'train', status, request: { name } });
    const jobs = [
      job('a', 'running'),
      job('a', 'failed'),
      job('made', 'failed'),
      job('deleted', 'done'),
      job('deleted', 'failed'),
    ];
    expect(pendingJobs(jobs, 'model', [{ name: 'made' }]).map(({ job }) => job)).toEqual([jobs[0]]);
  });
});
