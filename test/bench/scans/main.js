// Reads 50 notes as faxes, beside Debian's `tesseract` if that is installed.
// It needs GNU time, and the Liberation, Carlito and DejaVu fonts.
// node test/bench/scans/main.js DATA SCRATCH [fine|coarse] [NOTES]
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { offlineNodeFlags } from '../../../electron/contract/offline-node.ts';
import { chartmark, data, furtherArguments, scratch } from '../commands.js';
import { root } from '../measure.js';
import { faxOf } from './faxes.js';
import { alignWords } from './word-errors.js';

const [mode = 'fine', count = 50] = furtherArguments;
const percent = (part, whole) => `${((100 * part) / whole).toFixed(2)}%`;

function folder(name) {
  mkdirSync(join(scratch, name), { recursive: true });
  return join(scratch, name);
}

/** The last notes of the file, since the others were used in development. */
async function writeFaxes() {
  const notes = parse(readFileSync(join(data, 'raw/aci-bench/train.csv')), { columns: true }).slice(-count);
  let pages = 0;
  for (const [at, { note }] of notes.entries()) {
    const fax = await faxOf(note, at, { isCoarse: mode === 'coarse' });
    writeFileSync(join(folder('typed'), `${at}.txt`), note);
    writeFileSync(join(folder('faxes'), `${at}.tif`), fax.bytes);
    pages += fax.pages;
  }
  return { ids: [...notes.keys()], pages };
}

function extracted(corpus) {
  const out = join(scratch, `${corpus}.jsonl`);
  chartmark(`extract --corpus ${corpus}`);
  chartmark(`export --corpus ${corpus} --model starter --format jsonl --overwrite --out`, out);
  const notes = readFileSync(out, 'utf8').trim().split('\n').map(JSON.parse);
  return new Map(notes.map((note) => [note.id, note]));
}

/** Whatever lies between spaces is a word, with its punctuation. Offsets count code points, as exports do. */
function wordsOf({ text, doubtfulWords = [] }) {
  let start = 0;
  return text.split(/(\s+)/).flatMap((word) => {
    const own = {
      start,
      end: (start += [...word].length),
      text: word.replace(/[‘’]/g, "'").replace(/[“”]/g, '"'),
    };
    const isDoubtful = doubtfulWords.some((doubt) => doubt.start < own.end && own.start < doubt.end);
    return word.trim() ? { ...own, isDoubtful } : [];
  });
}

const digitsOf = (word) => word?.text.match(/\d+(?:\.\d+)*/g)?.join() ?? '';

/** An entity agrees if it has the same label, and starts and ends on the same words. */
function entityKeys({ entities }, words, numberOf) {
  const at = (offset) => numberOf(words.findIndex(({ end }) => end > offset));
  return entities.map((own) => ({
    place: `${at(own.start)} ${at(own.end - 1)} ${own.label}`,
    text: own.text.replace(/\s+/g, ' ').toLowerCase(),
    assertion: own.assertion,
  }));
}

function score(name, typedNotes, readNotes) {
  const sums = {
    words: 0,
    wrong: 0,
    doubtful: 0,
    numbers: 0,
    wrongNumbers: 0,
    entities: 0,
    samePlace: 0,
    same: 0,
    otherAssertion: 0,
  };
  const unflagged = [];
  for (const [id, note] of typedNotes) {
    const reading = readNotes.get(id) ?? { text: '', entities: [] };
    const [typed, read] = [wordsOf(note), wordsOf(reading)];
    const pairs = alignWords(...[typed, read].map((words) => words.map(({ text }) => text)));
    sums.words += typed.length;
    sums.numbers += typed.filter(digitsOf).length;
    sums.doubtful += read.filter(({ isDoubtful }) => isDoubtful).length;
    for (const [a, b] of pairs) {
      if (typed[a]?.text !== read[b]?.text) sums.wrong++;
      if (digitsOf(typed[a]) === digitsOf(read[b])) continue;
      sums.wrongNumbers++;
      if (!read[b]?.isDoubtful)
        unflagged.push(`${typed[a]?.text ?? '(nothing)'} → ${read[b]?.text ?? '(nothing)'}`);
    }
    const typedNumber = new Map(pairs.map(([a, b]) => [b, a]));
    const expected = entityKeys(note, typed, (at) => at);
    const found = entityKeys(reading, read, (at) => typedNumber.get(at));
    sums.entities += expected.length + found.length;
    for (const own of expected) {
      const alike = found.filter(({ place }) => place === own.place);
      if (alike.length > 0) sums.samePlace += 2;
      if (alike.length > 0 && alike[0].assertion !== own.assertion) sums.otherAssertion++;
      if (alike.some(({ text }) => text === own.text)) sums.same += 2;
    }
  }
  console.log(`${name}
  ${percent(sums.words - sums.wrong, sums.words)} of ${sums.words} words right; ${percent(sums.doubtful, sums.words)} doubtful
  entities' F1: ${percent(sums.same, sums.entities)} with the same text, ${percent(sums.samePlace, sums.entities)} in the same place
  ${sums.otherAssertion} of those ${sums.samePlace / 2} have another assertion
  ${sums.wrongNumbers} words with wrong, lost or added digits, for ${sums.numbers} that have digits; ${unflagged.length} not flagged`);
  if (unflagged.length <= 40) console.log(`    ${unflagged.join('; ')}`);
}

/** GNU time counts the processes that a command starts, too. The memory is that of the largest. */
function timed(words, variables) {
  const report = join(scratch, 'time.txt');
  const env = { ...process.env, ...variables };
  spawnSync('/usr/bin/time', ['-qo', report, '-f', '%e %U %S %M', ...words], { cwd: scratch, env });
  const [seconds, user, system, kilobytes] = readFileSync(report, 'utf8').split(' ').map(Number);
  return `  ${pages} pages in ${seconds} s: ${((user + system) / pages).toFixed(2)} s of processor time each; ${Math.round(kilobytes / 1024)} MB`;
}

const { ids, pages } = await writeFaxes();
rmSync(join(scratch, 'workspace'), { recursive: true, force: true });
chartmark('init');
const cost = timed(
  [
    process.execPath,
    ...offlineNodeFlags,
    join(root, 'electron/cli/main.ts'),
    'import',
    'faxes',
    '--corpus',
    'faxes',
  ],
  { CHARTMARK_WORKSPACE: join(scratch, 'workspace'), CHARTMARK_PASSPHRASE: 'public data only' },
);
chartmark('import --corpus typed', folder('typed'));
const typed = extracted('typed');
score('Chartmark', typed, extracted('faxes'));
console.log(cost);
if (existsSync('/usr/bin/tesseract')) {
  const script = `for id in ${ids.join(' ')}; do tesseract faxes/$id.tif "${folder('tesseract')}/$id"; done`;
  const itsCost = timed(['sh', '-c', script], { OMP_THREAD_LIMIT: '1' });
  chartmark('import --corpus tesseract', folder('tesseract'));
  score('tesseract', typed, extracted('tesseract'));
  console.log(itsCost);
}
