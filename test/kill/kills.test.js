import { beforeAll, expect, test } from 'vitest';
import { ReleasedTrials } from '../bench/kills/released-trials.js';
import { Trials } from '../bench/kills/trial.js';
import { scratchFolder } from '../support/shared.js';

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

test('nor does one during the migration from the released format, or a change of passphrase', async () => {
  const released = await ReleasedTrials.prepare(scratchFolder(), { notes: 100 });
  for (const activity of ['migration', 'passphrase'])
    await expect(released.kill(activity, 0.6)).resolves.toEqual(expect.any(String));
});
