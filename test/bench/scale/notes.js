// Invented notes with 50 entities each. A few mentions are very common, and the tail of rare ones never ends.
import { Random } from '../../../electron/engine/common/random.ts';

const SYLLABLES = [...'bcdfghlmnprstvz'].flatMap((first) =>
  ['a', 'e', 'i', 'o', 'u', 'an', 'er', 'ol', 'is', 'ur'].map((rest) => first + rest),
);
const TYPES = 'Progress note,Nursing note,Clinic letter,Discharge summary,Radiology,Consult'.split(',');
const NOTES_FOR_A_PATIENT = 10;
const DAYS = 3650;
const RANKS_KEPT = 20_000;

/** The most common mentions of each label, and how quickly the rest thin out. */
const LABELS = {
  problem: { thinning: 0.33, common: ['pain', 'fever', 'chest pain', 'cough', 'nausea', 'pneumonia'] },
  test: { thinning: 0.45, common: ['blood pressure', 'glucose', 'chest film', 'sodium'] },
  treatment: { thinning: 0.4, common: ['oxygen', 'physiotherapy', 'fluids'] },
  drug: { thinning: 0.55, common: ['aspirin', 'metformin', 'lisinopril', 'warfarin'] },
  dosage: { thinning: 0.9, common: ['10 mg', '5 mg', '500 mg'] },
  route: { thinning: 1.6, common: ['by mouth', 'iv'] },
  frequency: { thinning: 1, common: ['daily', 'twice a day', 'at night'] },
};

const MEDICATION = '{drug} {dosage} {route} {frequency}.';
/** Each heading has so many sentences, drawn from its list. They come to 50 entities. */
const OUTLINE = [
  ['Chief complaint', 1, ['{problem} and {problem}.']],
  [
    'History of present illness',
    5,
    [
      'Reports {problem} with {problem} since last week.',
      'Denies {problem} or {problem}.',
      'Had {treatment} for {problem}.',
      'The patient has {problem} but no {problem}.',
    ],
  ],
  ['Past medical history', 2, ['{problem}, {problem}.', '{problem}, treated with {treatment}.']],
  ['Family history', 1, ['Mother had {problem}.', 'No {problem} in the family.']],
  ['Allergies', 1, ['{drug}.']],
  ['Medications', 4, [MEDICATION]],
  ['Results', 3, ['{test} and {test} were normal.', '{test} showed {problem}.']],
  ['Assessment', 2, ['Possible {problem} or {problem}.', '{problem} due to {problem}.']],
  ['Plan', 3, ['Check {test} and start {treatment}.', 'Return if {problem} or {problem} develops.']],
].map(([heading, sentences, patterns]) => [heading, sentences, patterns.map((own) => own.split(/[{}]/))]);

/** Zipf's law with no last rank: a rank of r or more has a chance of about r to the power of -thinning. */
const rankOf = (random, thinning, scale) =>
  Math.min(2 ** 30, Math.floor(scale * ((1 - random.uniform()) ** (-1 / thinning) - 1)));

export function inventedWord(rank) {
  const random = new Random(rank);
  let word = '';
  for (let left = 2 + random.below(3); left > 0; left--) word += SYLLABLES[random.below(SYLLABLES.length)];
  return word;
}

/** Rare mentions are mostly new combinations of words, whose own ranks follow Zipf's law too. */
function mentionOfRank(label, rank) {
  const { common } = LABELS[label];
  if (rank < common.length) return common[rank];
  if (label === 'dosage') return `${rank} mg`;
  const random = new Random(rank * 7 + Object.keys(LABELS).indexOf(label));
  const length = label === 'drug' ? 1 : 1 + random.below(rank < 100 ? 2 : 4);
  const words = Array.from({ length }, () => inventedWord(rankOf(random, 0.6, 150)));
  return [...words, ...(random.below(10) === 0 ? [common[random.below(common.length)]] : [])].join(' ');
}

const known = Object.fromEntries(Object.keys(LABELS).map((label) => [label, Array(RANKS_KEPT)]));

function drawMention(random, label) {
  const rank = rankOf(random, LABELS[label].thinning, 5);
  return rank < RANKS_KEPT ? (known[label][rank] ??= mentionOfRank(label, rank)) : mentionOfRank(label, rank);
}

/** The same note for the same number, among so many in all. */
export function inventedNote(number, notes) {
  const random = new Random(Math.imul(number + 1, 0x9e3779b1) ^ 0x5bd1e995);
  const pick = (items) => items[random.below(items.length)];
  const spans = [];
  let text = '';
  for (const [heading, sentences, patterns] of OUTLINE) {
    text += `${heading}:\n`;
    for (let count = 0; count < sentences; count++) {
      for (const [at, piece] of pick(patterns).entries()) {
        const start = text.length;
        text += at % 2 ? drawMention(random, piece) : piece;
        if (at % 2)
          spans.push({ start, end: text.length, label: piece, confidence: 1 - 0.7 * random.uniform() ** 5 });
      }
      text += '\n';
    }
    text += '\n';
  }
  return {
    id: `note-${String(number).padStart(7, '0')}`,
    text,
    spans,
    patient: `P${random.below(notes / NOTES_FOR_A_PATIENT)}`,
    date: new Date(Date.UTC(2015, 0, 1 + random.below(DAYS))).toISOString().slice(0, 10),
    type: random.below(1000) === 0 ? 'Autopsy' : TYPES[Math.floor(TYPES.length * random.uniform() ** 2)],
  };
}
