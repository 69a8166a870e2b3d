// Invented notes, so regular that a tiny tagger learns them in a second.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** A word in every note and nowhere else. Its parts are joined here so that no copy of the program holds it. */
export const MARKER = ['quillo', 'marzep', 'ine'].join('');

const sentences = [
  { before: 'She complains of ', label: 'problem', mentions: ['headache', 'fever', 'nausea'] },
  { before: 'The night team gave ', label: 'treatment', mentions: ['aspirin', 'heparin'] },
];

export const NOTE_COUNT = 24;
export const ENTITY_COUNT = NOTE_COUNT * sentences.length;

/** In brat's format. */
export function writeNotes(folder: string): void {
  mkdirSync(folder);
  for (let number = 1; number <= NOTE_COUNT; number++) {
    let text = `Seen in room ${number} of the ${MARKER} ward.\n`;
    let annotations = '';
    for (const [index, { before, label, mentions }] of sentences.entries()) {
      const mention = mentions[number % mentions.length];
      const start = text.length + before.length;
      text += `${before}${mention} this morning.\n`;
      annotations += `T${index + 1}\t${label} ${start} ${start + mention.length}\t${mention}\n`;
    }
    writeFileSync(join(folder, `note-${number}.txt`), text);
    writeFileSync(join(folder, `note-${number}.ann`), annotations);
  }
}
