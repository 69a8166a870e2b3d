import { expect, it } from 'vitest';
import { wilsonInterval } from '../../../electron/engine/evaluation/proportion.ts';
import { chooseSample } from '../../../electron/engine/workflows/review/decisions.ts';
import { importNotes } from '../../support/cohorts.js';
import { asthmaNotes, NAME, reviewing } from '../../support/review.js';

// From Newcombe (1998), Statistics in Medicine 17, table II.
it.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])('gives Wilson’s interval for %i of %i', (successes, trials, ...ends) => {
  expect(wilsonInterval(successes, trials)).toEqual(ends.map((end) => expect.closeTo(end, 4)));
});

it('draws a sample that its seed decides, and that mostly stays when the cohort grows', async () => {
  const review = await reviewing(asthmaNotes(30));
  const draw = (size, seed) => (chooseSample(review.workspace, NAME, { size, seed }), review.order());
  const [ten, five, other] = [await draw(10, 7), await draw(5, 7), await draw(10, 8)];
  expect(five).toEqual(ten.slice(0, 5));
  expect(other).not.toEqual(ten);
  await importNotes(review.workspace, [
    ...asthmaNotes(3, 30),
    ['more', ten[0], '2023-01-01', 'She has [[gout|problem]].'],
  ]);
  const kept = (await draw(10, 7)).filter((id) => Number(id.slice(1)) < 30);
  expect(kept).toEqual(ten.slice(0, kept.length));
});

it('gives every patient the same chance', async () => {
  const review = await reviewing(asthmaNotes(10));
  const opened = await review.open();
  const times = new Map();
  review.workspace.write(() => {
    for (let seed = 1; seed <= 400; seed++) {
      chooseSample(review.workspace, NAME, { size: 5, seed });
      for (const { id } of opened.state().queue) times.set(id, (times.get(id) ?? 0) + 1);
    }
  });
  // Each is drawn 200 times, with a standard deviation of 10.
  expect([...times.values()].map((own) => Math.abs(own - 200) < 35)).toEqual(Array(10).fill(true));
});

it('takes the precision from the sample alone, and says when it is not a random one', async () => {
  const review = await reviewing([
    ...asthmaNotes(8),
    ['out', 'Out', '2024-01-01', 'He has [[gout|problem]].'],
  ]);
  const order = await review.order();
  const summary = async () => (await review.state()).summary;
  expect((await summary()).precision).toBeNull();
  review.decide('Out', 'included');
  ['included', 'included', 'excluded', 'included'].forEach((verdict, at) =>
    review.decide(order[at], verdict),
  );
  expect(await summary()).toMatchObject({
    precision: { value: 75, low: 30.1, high: 95.4, isRandom: true },
    reviewed: { patients: 8, excluded: 1, added: 1 },
    warnings: [],
  });

  review.decide(order[7], 'excluded');
  expect(await summary()).toMatchObject({
    precision: { value: 60, isRandom: false },
    warnings: [expect.stringMatching(/not a random sample.* 3 patients passed over/)],
  });

  chooseSample(review.workspace, NAME, { size: 5, seed: 1 });
  review.decide(order[4], 'unsure');
  expect(await summary()).toMatchObject({
    sampled: { patients: 5, included: 3, excluded: 1, unsure: 1 },
    precision: { value: 75, isRandom: true },
    reviewed: { patients: 7, excluded: 2, added: 1 },
    warnings: [
      expect.stringContaining('between 60 and 80%'),
      expect.stringContaining('1 patient outside the sample'),
    ],
  });
});
