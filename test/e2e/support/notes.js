// Invented notes so regular that a tiny tagger learns them in seconds.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../support/shared.js';

const mentions = {
  problem: ['chest pain', 'fever', 'nausea', 'dry cough', 'anaemia'],
  treatment: ['aspirin', 'heparin', 'oxygen', 'insulin'],
  test: ['troponin', 'blood cultures', 'ultrasound'],
};
const sentences = [
  ['The patient reports ', 'problem', ' since yesterday evening.'],
  ['We started ', 'treatment', ' on the ward this morning.'],
  ['Please repeat the ', 'test', ' before she goes home.'],
];

function writeBrat(folder, id, text, entities) {
  writeFileSync(join(folder, `${id}.txt`), text);
  const lines = entities.map(({ label, ranges }, index) => {
    const quoted = ranges.map((range) => text.slice(...range)).join(' ');
    return `T${index + 1}\t${label} ${ranges.map((range) => range.join(' ')).join(';')}\t${quoted}\n`;
  });
  writeFileSync(join(folder, `${id}.ann`), lines.join(''));
}

/** A folder of brat notes, each with one problem, one treatment and one test. */
export function regularNotes(count, first = 0) {
  const folder = scratchFolder();
  const entities = [];
  for (let number = first; number < first + count; number++) {
    const id = `note-${String(number).padStart(3, '0')}`;
    let text = '';
    const own = sentences.map(([before, label, after]) => {
      const mention = mentions[label][number % mentions[label].length];
      const start = text.length + before.length;
      text += `${before}${mention}${after}\n`;
      return { id, label, text: mention, start, end: start + mention.length };
    });
    writeBrat(
      folder,
      id,
      text,
      own.map(({ label, start, end }) => ({ label, ranges: [[start, end]] })),
    );
    entities.push(...own);
  }
  return { folder, entities };
}

/** One note with Windows line ends, nested entities and one in two fragments. */
export function tangledNote() {
  const folder = scratchFolder();
  const text = 'Seen today.\r\n\r\nHas left knee pain.\r\nHeart is mildly enlarged.\r\n';
  const rangeOf = (words) => [text.indexOf(words), text.indexOf(words) + words.length];
  writeBrat(folder, 'tangled', text, [
    { label: 'problem', ranges: [rangeOf('left knee pain')] },
    { label: 'site', ranges: [rangeOf('knee')] },
    { label: 'problem', ranges: [rangeOf('Heart'), rangeOf('enlarged')] },
  ]);
  return folder;
}

/** 5 MB on one line, with 100,000 entities of which only the last is a test. */
export function hugeNote() {
  const folder = scratchFolder();
  const sentence = 'She had a fever again overnight and slept poorly. ';
  const body = sentence.repeat(99_999);
  const entities = Array.from({ length: 99_999 }, (_, index) => ({
    label: 'problem',
    ranges: [[index * sentence.length + 10, index * sentence.length + 15]],
  }));
  entities.push({ label: 'test', ranges: [[body.length, body.length + 8]] });
  writeBrat(folder, 'huge', `${body}Troponin is due.`, entities);
  return folder;
}
