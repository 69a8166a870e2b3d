// Makes the weights of the classifier for status and time, from the train notes that a shipped model may learn from.
// Usage: node build/status.ts DATA
import { writeFileSync } from 'node:fs';
import { statuses } from '../electron/contract/records.ts';
import { HISTORICAL, rowOf, weightsFile } from '../electron/engine/clinical/status/classifier.ts';
import { ALWAYS } from '../electron/engine/clinical/status/features.ts';
import { encodeBundle } from '../electron/engine/common/bundle.ts';
import { Random } from '../electron/engine/common/random.ts';
import { inventedNotes, publicNotes, SHIPPABLE_SETS } from './starter/labelled-notes.ts';
import { examplesOf, loneSentences, type Note } from './status/examples.ts';
import { fingerprint } from './status/fingerprint.ts';
import { fit, type Weighted } from './status/fit.ts';

/** The weights of examples. The classifier is never asked about those that a cue decides, but it learns words from them. */
const WEIGHTS = { invented: 0.5, decidedByCue: 0.5, alone: 0.5 };
/** Of the mentions, those that are also shown in their sentence alone. */
const SHARE_ALONE = 1 / 3;
/** Of the notes, those shown as by a model that does not tell drugs from other treatments. */
const SHARE_WITHOUT_DRUGS = 0.15;
/** Biases, in log odds. A wrong "active" or "current" is the costlier error, since it is exported as the patient's care. */
const CAUTION = { active: -0.2, planned: 0.4, historical: 0.3 };

const data = process.argv[2];
if (!data) throw new Error('Name the data folder that docs/public-data.md describes.');
const random = new Random(1);

function weighted(note: Note, weight: number): Weighted[] {
  return examplesOf(note).map((example) => ({
    example,
    forStatus: weight * (example.cues.status ? WEIGHTS.decidedByCue : 1),
    forTime: weight * (example.cues.historical ? WEIGHTS.decidedByCue : 1),
  }));
}

function variants({ text, spans }: Note, weight: number): Weighted[] {
  const hidesDrugs = random.uniform() < SHARE_WITHOUT_DRUGS;
  const note = { text, spans: hidesDrugs ? spans.map((span) => ({ ...span, isDrug: undefined })) : spans };
  const alone = loneSentences(note).filter(() => random.uniform() < SHARE_ALONE);
  return [
    ...weighted(note, weight),
    ...alone.flatMap((sentence) => weighted(sentence, weight * WEIGHTS.alone)),
  ];
}

const real = SHIPPABLE_SETS.flatMap((set) => publicNotes(data, set)).filter(({ split }) => split === 'train');
const examples = [
  ...real.flatMap((note) => variants(note, 1)),
  ...inventedNotes().flatMap((note) => variants(note, WEIGHTS.invented)),
];
const weights = fit(examples);
weights[rowOf(ALWAYS) + statuses.indexOf('active')] += CAUTION.active;
weights[rowOf(ALWAYS) + statuses.indexOf('planned')] += CAUTION.planned;
weights[rowOf(ALWAYS) + HISTORICAL] += CAUTION.historical;
const largest = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0);
const rounded = Int8Array.from(weights, (weight) => Math.round((127 * weight) / largest));
const bundle = { meta: { features: fingerprint() }, arrays: { weights: rounded } };
writeFileSync(weightsFile, Buffer.concat([...encodeBundle(bundle)]));
console.log(`Wrote ${weightsFile}, from ${examples.length} examples.`);
