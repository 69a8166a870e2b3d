// Scores the built-in rules, and times them against extraction.
// Takes the data folder, a scratch folder, and the split of the model-labelled notes to score: dev, unless another is named.
import { globSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { builtInRules } from '../../electron/engine/clinical/built-in-rules.ts';
import { Rulebook } from '../../electron/engine/clinical/rulebook.ts';
import { judgeSet } from '../support/facts/assertion-sets.js';
import { maccrobat, tieScore, withTiedFieldsOnly } from '../support/facts/maccrobat.js';
import { assertionScores } from './assertion-scores.js';
import { data, furtherArguments, scratch, unpacked } from './commands.js';
import { measureCommand } from './measure.js';

const rulebook = new Rulebook(builtInRules);
const { sentences, accuracy, recall } = judgeSet(rulebook, 'held-out');
console.log(`Assertion: ${accuracy.toFixed(1)}% right, of ${sentences.length}`);
for (const [name, share] of Object.entries(recall))
  console.log(
    `  ${name}: recall ${share.toFixed(1)}, of ${sentences.filter(({ wanted }) => wanted === name).length}`,
  );

const [split = 'dev'] = furtherArguments;
for (const line of assertionScores(rulebook, data, split)) console.log(line);

mkdirSync(join(scratch, 'maccrobat'), { recursive: true });
const { test } = maccrobat(data, join(scratch, 'maccrobat'));
for (const [spans, reports] of Object.entries({
  'every span': test,
  'tied fields only': withTiedFieldsOnly(test),
})) {
  const { f1, right, gold, found } = tieScore(reports, (text, own) => rulebook.entries(text, own));
  console.log(
    `Ties in ${test.length} test reports, ${spans}: F1 ${f1.toFixed(1)}; ${right} right, of ${gold} given and ${found} found`,
  );
}

const run = (...words) => measureCommand(scratch, words);
const notes = unpacked('mtsamples', 'gz');
run('init');
run('import', '--corpus', 'notes', notes);
const extraction = run('extract', '--corpus', 'notes', '--threads', '1');
run(
  'export',
  '--corpus',
  'notes',
  '--model',
  'starter',
  '--format',
  'jsonl',
  '--out',
  join(scratch, 'found.jsonl'),
);
const tagged = readFileSync(join(scratch, 'found.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const before = process.cpuUsage();
const fresh = new Rulebook(builtInRules);
for (const { text, entities } of tagged)
  fresh.applyRules(
    text,
    entities.map(({ start, end, label }) => ({ start, end, label })),
  );
const seconds = Object.values(process.cpuUsage(before)).reduce((sum, own) => sum + own) / 1e6;
const slowing = (100 * seconds) / (extraction.processorSeconds - seconds);
console.log(
  `Over ${globSync(join(notes, '**/*.txt')).length} notes, extraction takes ${extraction.processorSeconds.toFixed(1)} s of processor time, ` +
    `and the rules ${seconds.toFixed(2)} s of that: ${slowing.toFixed(1)}% more than without them`,
);
