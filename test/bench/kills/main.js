// `node test/bench/kills/main.js [KILLS] [SEED]`: kills at seeded moments, on an encrypted workspace. A fault ends it.
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Random } from '../../../electron/engine/common/random.ts';
import { activities, Trials } from './trial.js';

/** A job takes longer in a process of its own than where it was timed, and its last steps must be hit too. */
const LATEST_PERCENT = 160;

const [kills = 120, seed = 0] = process.argv.slice(2).map(Number);
const random = new Random(seed);
using scratch = mkdtempDisposableSync(join(tmpdir(), 'chartmark-kills-'));
const trials = await Trials.prepare(scratch.path, {
  notes: 1500,
  epochs: 12,
  passphrase: 'invented notes only',
});
const counts = Object.fromEntries(activities.map((name) => [name, { kills: 0, 'in mid-work': 0 }]));
for (let index = 0; index < kills; index++) {
  const [activity, moment] = [activities[index % activities.length], random.below(LATEST_PERCENT) / 100];
  console.error(`Kill ${index + 1}: ${activity}, at ${moment}`);
  counts[activity].kills++;
  if (await trials.kill(activity, moment)) counts[activity]['in mid-work']++;
}
console.table(counts);
console.log(`The workspace was sound after all ${kills} kills.`);
