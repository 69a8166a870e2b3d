// Turns the invented, model-labelled notes in clinic-notes/ into two brat folders. They are for scoring only:
// no model that ships learns from them. `node test/bench/clinic-notes.js FOLDER` writes them.
//
// A note marks each span as {LETTER words}. Spans leave out a leading article, and a duration its "for" or "x".
// "As needed" belongs to the frequency, and a drug's name is marked wherever it stands.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const NOTES = join(import.meta.dirname, 'clinic-notes');
const MARK = /\{(\w) ([^{}]+)\}/g;
const TASKS = {
  concepts: { p: 'problem', t: 'test', x: 'treatment', d: 'treatment' },
  medication: { d: 'drug', o: 'dosage', r: 'route', f: 'frequency', u: 'duration' },
};

function unmark(marked) {
  const spans = [];
  let removed = 0;
  const text = marked.replace(MARK, (mark, letter, words, at) => {
    spans.push({ letter, words, start: at - removed });
    removed += mark.length - words.length;
    return words;
  });
  return { text, spans };
}

/** Writes `concepts` and `medication` under `folder`, and returns their paths. */
export function writeClinicNotes(folder) {
  const folders = { concepts: join(folder, 'concepts'), medication: join(folder, 'medication') };
  for (const file of readdirSync(NOTES)) {
    const { text, spans } = unmark(readFileSync(join(NOTES, file), 'utf8'));
    if (/[{}]/.test(text)) throw new Error(`${file} has a broken mark.`);
    for (const [task, labels] of Object.entries(TASKS)) {
      const lines = spans
        .filter(({ letter }) => letter in labels)
        .map(({ letter, words, start }, i) => {
          return `T${i + 1}\t${labels[letter]} ${start} ${start + words.length}\t${words.replaceAll('\n', ' ')}\n`;
        });
      mkdirSync(folders[task], { recursive: true });
      writeFileSync(join(folders[task], file), text);
      writeFileSync(join(folders[task], `${basename(file, '.txt')}.ann`), lines.join(''));
    }
  }
  return folders;
}

if (import.meta.main) {
  if (!process.argv[2]) throw new Error('Name a folder to write to.');
  console.log(Object.values(writeClinicNotes(process.argv[2])).join('\n'));
}
