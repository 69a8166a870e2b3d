import { expect, it } from 'vitest';
import { setSameAuthorities } from '../../../electron/engine/workflows/import/same-authorities.ts';
import { auditEntries } from '../../../electron/engine/store/safekeeping/audit.ts';
import { deleteCohort } from '../../../electron/engine/workflows/cohorts/saved.ts';
import { erase } from '../../../electron/engine/workflows/deletion/deletion.ts';
import { decide, undoDecision } from '../../../electron/engine/workflows/review/decisions.ts';
import { importNotes } from '../../support/cohorts.js';
import { ASTHMA, asthmaNotes, NAME, reviewing } from '../../support/review.js';
import { filing, oru } from '../../support/versions.js';
import { run } from '../../support/workspace.js';

const stored = (workspace) => JSON.stringify(workspace.sql('SELECT * FROM review_decisions').all());

it('undoes changes one by one, comments too', async () => {
  const review = await reviewing(asthmaNotes(2));
  review.decide('P0', 'included');
  review.decide('P1', 'unsure');
  review.decide('P0', undefined, 'Only as a child');
  review.decide('P0', 'excluded');
  review.decide('P1', null);
  const latest = async () =>
    (await review.state()).decided.map(({ id, decision }) => [id, decision.verdict, decision.comment]);
  expect(await latest()).toEqual([['P0', 'excluded', 'Only as a child']]);
  expect([1, 2, 3].map(() => undoDecision(review.workspace, NAME).id)).toEqual(['P1', 'P0', 'P0']);
  expect(await latest()).toEqual([
    ['P1', 'unsure', null],
    ['P0', 'included', null],
  ]);
  expect([1, 2, 3].map(() => undoDecision(review.workspace, NAME)?.id)).toEqual(['P1', 'P0', undefined]);
});

it('logs each decision with its patient, and never a comment', async () => {
  const review = await reviewing([
    ...asthmaNotes(1),
    ['loose', undefined, undefined, 'He has [[asthma|problem]].'],
  ]);
  review.decide('P0', 'excluded', 'Wheezes at the stables');
  review.decide('loose', 'included');
  undoDecision(review.workspace, NAME);
  const entries = [...auditEntries(review.workspace)];
  expect(
    entries.slice(-3).map(({ what, patient, record }) => [what.split(': ')[1], patient, record]),
  ).toEqual([
    ['excluded, comment changed', 'P0', null],
    ['included', null, 'loose'],
    ['last change undone', null, 'loose'],
  ]);
  expect(JSON.stringify(entries)).not.toContain('stables');
});

it('keeps decisions through a new model, new notes and new criteria, and says what has changed', async () => {
  const review = await reviewing(asthmaNotes(2));
  review.decide('P0', 'excluded');
  await run(review.workspace, { kind: 'extract', corpus: 'notes', model: 'starter' });
  review.save({ all: [{ concept: 'asthma', name: 'Asthmatic' }], model: 'starter' });
  const decision = async () => (await review.state()).decided[0].decision;
  expect(await decision()).toMatchObject({ verdict: 'excluded', isEarlier: false, newNotes: 0 });
  await importNotes(review.workspace, [['later', 'P0', '2024-05-01', 'She has [[gout|problem]].']]);
  review.save({ ...ASTHMA, none: [{ concept: 'gout' }] });
  expect(await decision()).toMatchObject({ verdict: 'excluded', isEarlier: true, newNotes: 1 });
  expect((await review.state()).summary.reviewed).toEqual({ patients: 1, excluded: 0, added: 0 });
});

it('follows a patient whose id changes, and is unsure of patients who are joined or told apart', async () => {
  const review = await reviewing(asthmaNotes(1));
  const { bring } = filing(review.workspace, 'notes');
  await bring({ 'a.hl7': oru({ id: 'K1', patient: '77', sender: 'ASHBY', text: 'Wheeze.' }) });
  review.decide('77', 'included');
  await bring({ 'b.hl7': oru({ id: 'K2', patient: '77', sender: 'BRAMLEY', text: 'A sprain.' }) });
  expect(await review.verdicts()).toEqual({ '77@ASHBY': 'included' });

  review.decide('77@BRAMLEY', 'excluded');
  const join = (sameAs) => setSameAuthorities(review.workspace, [{ name: 'BRAMLEY', sameAs }]);
  join('ASHBY');
  expect(await review.verdicts()).toEqual({ 77: 'unsure' });
  review.decide('77', 'included');
  join(null);
  expect(await review.verdicts()).toEqual({ '77@ASHBY': 'unsure', '77@BRAMLEY': 'unsure' });
  review.decide('77@ASHBY', 'included');
  expect(await review.verdicts()).toEqual({ '77@ASHBY': 'included', '77@BRAMLEY': 'unsure' });
});

it('follows a note through its versions, but not to another patient', async () => {
  const review = await reviewing(asthmaNotes(1));
  const { bring } = filing(review.workspace, 'notes');
  const sent = (text, patient) => JSON.stringify({ id: 'moved', patient, text });
  await bring({
    'loose.txt': 'Wheeze at night, since the spring.',
    'a.jsonl': sent('Wheeze on the stairs.', 'P0'),
  });
  review.decide('loose', 'included');
  review.decide('P0', 'excluded');
  const { versions } = await bring({
    'loose.txt': 'Wheeze at night, since the spring. Better now.',
    'a.jsonl': sent('Wheeze on the stairs.', 'P9'),
  });
  expect(versions.replaced).toBe(2);
  expect(await review.verdicts()).toEqual({ loose: 'included', P0: 'excluded' });
});

it('refuses a decision on notes that are no longer one patient’s', async () => {
  const { workspace } = await reviewing(asthmaNotes(2));
  for (const notes of [
    [1, 2],
    [1, 99],
  ])
    expect(() => decide(workspace, { name: NAME, notes, verdict: 'included' })).toThrow('have just changed');
});

it('erases a comment with any note that it may quote, and a decision with its patient, corpus or cohort', async () => {
  const review = await reviewing([
    ...asthmaNotes(3),
    ['more', 'P0', '2024-02-01', 'She has [[gout|problem]].'],
  ]);
  const { workspace } = review;
  review.decide('P0', 'unsure', 'Keeps pigeons');
  review.decide('P0', 'included');
  review.decide('P1', 'excluded', 'Plays the tuba');
  review.decide('P2', 'included', 'Bakes bread');
  erase(workspace, { kind: 'record', corpus: 'notes', ids: ['more'] });
  erase(workspace, { kind: 'patient', name: 'P1' });
  expect(await review.verdicts()).toEqual({ P0: 'included', P2: 'included' });
  expect(stored(workspace)).not.toMatch(/pigeons|tuba|excluded/);
  expect(stored(workspace)).toContain('bread');
  erase(workspace, { kind: 'corpus', name: 'notes' });
  expect(stored(workspace)).toBe('[]');

  await importNotes(workspace, asthmaNotes(1, 5));
  review.decide('P5', 'included');
  deleteCohort(workspace, NAME);
  expect(stored(workspace)).toBe('[]');
  expect(workspace.problems()).toEqual([]);
});
