// Scores a model on the model-labelled notes, and says how far two labellings of the same notes agree.
// Takes the data folder, a scratch folder, a split (by default dev) and a model (by default starter).
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { publicNotes, SHIPPABLE_SETS } from '../../build/starter/labelled-notes.ts';
import { Scorer } from '../../electron/engine/evaluation/score.ts';
import { chartmark, data, furtherArguments, scratch, unpacked } from './commands.js';

const [split = 'dev', model = 'starter'] = furtherArguments;
const SETS = ['mtsamples', ...SHIPPABLE_SETS];
const FACTS = ['assertion', 'status', 'historical'];
const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}% of ${whole}`;

function tagged(folder) {
  const out = `${folder}.jsonl`;
  chartmark(`tag --format jsonl --model ${model} --out`, out, folder);
  const lines = readFileSync(out, 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

/** `pairs` has two lists of spans for each note. Facts are compared where both have the same span. */
function compare(name, pairs) {
  const scorer = new Scorer();
  for (const [given, found] of pairs) scorer.add(given, found);
  const { f1, precision, recall, overlap, labels } = scorer.result();
  const byLabel = Object.entries(labels).map(([label, score]) => `${label} ${score.f1.toFixed(1)}`);
  const keyOf = ({ start, end, label }) => `${start} ${end} ${label}`;
  const same = pairs.flatMap(([given, found]) => {
    const others = new Map(found.map((span) => [keyOf(span), span]));
    return given.filter((span) => others.has(keyOf(span))).map((span) => [span, others.get(keyOf(span))]);
  });
  const facts = FACTS.map((fact) => {
    const having = same.filter(
      ([{ label }]) => fact === 'historical' || (fact === 'status') !== (label === 'problem'),
    );
    return `${fact} ${percent(having.filter(([a, b]) => a[fact] === b[fact]).length, having.length)}`;
  });
  console.log(
    `${name}, ${pairs.length} notes, ${pairs.flatMap(([given]) => given).length} entities: exact F1 ${f1.toFixed(1)} ` +
      `(precision ${precision.toFixed(1)}, recall ${recall.toFixed(1)}), overlap F1 ${overlap.f1.toFixed(1)}\n` +
      `  ${byLabel.join(', ')}\n  Alike: ${facts.join(', ')}`,
  );
}

const folder = join(scratch, split);
mkdirSync(folder, { recursive: true });
const sets = SETS.map((set) => [set, publicNotes(data, set).filter((note) => note.split === split)]);
const all = sets.flatMap(([, notes]) => notes);
for (const { name, text } of all) writeFileSync(join(folder, `${name}.txt`), text);
const found = new Map(tagged(folder).map(({ text, entities }) => [text, entities]));
for (const [name, notes] of [...sets, ['all', all]])
  compare(
    name,
    notes.map(({ text, spans }) => [spans, found.get(text)]),
  );

const first = new Map(SETS.flatMap((set) => publicNotes(data, set)).map(({ name, spans }) => [name, spans]));
const second = SETS.flatMap((set) => publicNotes(data, set, 'second-labels'));
compare(
  'Two labellings',
  second.map(({ name, spans }) => [first.get(name), spans]),
);

const reports = tagged(unpacked('mtsamples', 'gz'));
for (const phrase of ['chest pain', 'congestive heart failure']) {
  const whole = reports.flatMap(({ text, entities }) =>
    Array.from(text.matchAll(new RegExp(`\\b${phrase}\\b`, 'gi')), ({ index }) => {
      const [from, to] = [index, index + phrase.length].map((at) => [...text.slice(0, at)].length);
      return entities.some(({ start, end }) => start <= from && to <= end);
    }),
  );
  console.log(`"${phrase}" is whole in ${percent(whole.filter(Boolean).length, whole.length)} mentions`);
}
