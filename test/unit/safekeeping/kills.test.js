import { beforeAll, expect, test } from 'vitest';
import { Trials } from '../../bench/kills/trial.js';
import { scratchFolder } from '../../support/shared.js';

let trials;
beforeAll(async () => {
  trials = await Trials.prepare(scratchFolder(), { notes: 300, epochs: 3 });
});

// A trial rejects if anything is lost, repeated or damaged. The service's tests kill an extraction.
test.each([
  ['import', 0.5],
  ['annotation', 0.3],
  ['training', 0.7],
  ['backup', 0.6],
])('a kill during %s loses nothing', async (activity, moment) => {
  await expect(trials.kill(activity, moment)).resolves.toEqual(expect.any(Boolean));
});
