import { Random } from '../../electron/engine/common/random.ts';

const MENTIONS = {
  problem: ['fever', 'chest pain', 'nausea', 'a dry cough', 'back pain', 'anaemia'],
  treatment: ['aspirin', 'insulin', 'oxygen', 'intravenous fluids', 'heparin'],
};
const SENTENCES = [
  'The patient reports {problem} since Monday.',
  'We started {treatment} for {problem} today.',
  'She was seen on the ward this morning.',
  'He takes {treatment} at home.',
  'There is no sign of {problem} now.',
];

/** Invented notes with a pattern that a tiny tagger learns in seconds. */
export function inventedNotes(count, seed = 0) {
  const random = new Random(seed);
  const pick = (items) => items[random.below(items.length)];
  return Array.from({ length: count }, (_, index) => {
    const spans = [];
    let text = `Visit ${seed}-${index}.`;
    for (let sentence = 0; sentence < 6; sentence++) {
      ` ${pick(SENTENCES)}`.split(/[{}]/).forEach((part, at) => {
        const words = at % 2 ? pick(MENTIONS[part]) : part;
        if (at % 2) spans.push({ start: text.length, end: text.length + words.length, label: part });
        text += words;
      });
    }
    return { id: `note-${seed}-${index}`, text, spans };
  });
}
