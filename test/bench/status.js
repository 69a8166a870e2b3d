// Scores status and time on the model-labelled notes, given their mentions.
// Takes the data folder and a split: train, dev (the default) or test.
import { existsSync } from 'node:fs';
import { publicNotes, SHIPPABLE_SETS } from '../../build/starter/labelled-notes.ts';
import { bare, loneSentences } from '../../build/status/examples.ts';
import { builtInRules } from '../../electron/engine/clinical/built-in-rules.ts';
import { Rulebook } from '../../electron/engine/clinical/rulebook.ts';
import { RuleScorer } from '../../electron/engine/evaluation/rule-scores.ts';

const [data, split = 'dev'] = process.argv.slice(2);
if (!data || !existsSync(data)) throw new Error('Name the data folder that docs/public-data.md describes.');
if (!['train', 'dev', 'test'].includes(split)) throw new Error('The split must be train, dev or test.');
const rulebook = new Rulebook(builtInRules);

function scored(notes) {
  const scorer = new RuleScorer(rulebook);
  for (const { text, spans } of notes)
    scorer.add({ text, spans: spans.map((span) => ({ ...span, historicalBy: 'person' })) }, bare(spans));
  return scorer.result();
}

const line = (name, { precision, recall, f1, gold } = { gold: 0 }) =>
  gold > 0
    ? `  ${name}: F1 ${f1.toFixed(1)}, precision ${precision.toFixed(1)}, recall ${recall.toFixed(1)}, of ${gold}`
    : `  ${name}: none is labelled`;

const sets = ['mtsamples', ...SHIPPABLE_SETS].map((set) => [
  set,
  publicNotes(data, set).filter((note) => note.split === split),
]);
for (const [name, notes] of [...sets, ['all', sets.flatMap(([, own]) => own)]]) {
  if (notes.length === 0) continue;
  const { statuses, times } = scored(notes);
  const alone = scored(notes.flatMap(loneSentences).filter(({ spans }) => spans[0].label === 'problem'));
  console.log(
    `${name}, ${notes.length} ${split} notes: status is ${statuses.accuracy.toFixed(1)}% right, of ${statuses.spans}`,
  );
  for (const [status, score] of Object.entries(statuses.classes)) console.log(line(status, score));
  console.log(line('historical, in whole notes', times.classes.historical));
  console.log(line('historical, of problems in their sentence alone', alone.times.classes.historical));
}
