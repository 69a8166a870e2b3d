// `node test/bench/kills/main.js [KILLS] [SEED] [ACTIVITY…]`: kills at seeded moments, on an encrypted workspace. A fault ends it.
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Random } from '../../../electron/engine/common/random.ts';
import { releasedActivities, ReleasedTrials } from './released-trials.js';
import { activities, Trials } from './trial.js';

/** A job takes longer in a process of its own than where it was timed, and its last steps must be hit too. */
const LATEST_PERCENT = 160;
/** These are timed in the engine itself. */
const LATEST_PERCENT_OF_RELEASED = 110;
const SIZES = { notes: 1500, epochs: 12, passphrase: 'invented notes only' };

const [kills = 160, seed = 0] = process.argv.slice(2, 4).map(Number);
const chosen = process.argv.length > 4 ? process.argv.slice(4) : [...activities, ...releasedActivities];
const random = new Random(seed);
using scratch = mkdtempDisposableSync(join(tmpdir(), 'chartmark-kills-'));
let trials, releasedTrials;

/** Returns how far the work had come. */
async function kill(activity, number) {
  const isReleased = releasedActivities.includes(activity);
  const moment = random.below(isReleased ? LATEST_PERCENT_OF_RELEASED : LATEST_PERCENT) / 100;
  console.error(`Kill ${number}: ${activity}, at ${moment}`);
  if (isReleased)
    return (releasedTrials ??= await ReleasedTrials.prepare(scratch.path, SIZES)).kill(activity, moment);
  trials ??= await Trials.prepare(scratch.path, SIZES);
  return (await trials.kill(activity, moment)) ? 'in mid-work' : 'after the end';
}

const counts = Object.fromEntries(chosen.map((name) => [name, { kills: 0 }]));
for (let index = 0; index < kills; index++) {
  const activity = chosen[index % chosen.length];
  const stage = await kill(activity, index + 1);
  counts[activity].kills++;
  counts[activity][stage] = (counts[activity][stage] ?? 0) + 1;
}
console.table(counts);
console.log(`The workspace was sound after all ${kills} kills.`);
