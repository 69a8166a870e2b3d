// Mends the slips that typists make. Medicine has many pairs of words one letter apart, so most edits are not tried.
import { stemSet } from './word-lists.ts';

const SHORTEST = 6;
/** A shorter word with one letter more, fewer or other is too often another word: "patent" and "patient". */
const SHORTEST_FOR_VOWELS = 8;
const SHORTEST_FOR_CONSONANTS = 9;
/** Prefixes such as micro- and macro-, or hemi- and hemo-, differ this early. */
const FIXED_LETTERS = 4;
/** Each names another operation or instrument. */
const ENDING = /(?:ectomy|ostomy|otomy|stoma|scop[ey]|tome)$/;
const VOWELS = 'aeiouy';
const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
const ALIKE = ['ck', 'cs', 'sz', 'xz'];

/** Words in their own right, which lie one slip from another. */
export const REAL_WORDS = stemSet(`
  perineal peroneal perennial peritoneal ureteral urethral ureter urethra ureteritis urethritis arteritis arthritis
  structure stricture infraction infarction inflection infection prostrate prostate lesson lesion mucous mucus callous
  palpation palpitation ketosis kenosis miosis meiosis mitosis mycosis myosis pleural plural vesical vesicle cystitis
  hemostasis homeostasis dysphagia dysphasia dysplasia anuresis enuresis apposition opposition absorption resorption
  complement compliment contraction contracture trachea trochlea humeral humoral malleolus malleus parental parenteral
  thyroxine tyrosine cytosis ptosis osteal ostial myelitis myositis radical radicle radial facial fascial reflex reflux
  affect effect affusion effusion aberration abrasion abortion strain stain sprain tendon tender timber tumor tremor
  lipase lapse nitrate nitrite sulfate sulfite chloride chlorine fluoride fluorine iodide iodine lactase lactose lactate
  amylase amylose sucrase sucrose quinine quinone alanine aniline adenine creatine creatinine thiamine thymine
  pleuritic transferring`);

export interface KnownWords {
  has(word: string): boolean;
  longestStartOf(word: string): number;
}

/** The slip lies at `latest` or before it. Other than a swap or a doubling, it is sought only near there. */
function* slipsOf(word: string, latest: number): Generator<string> {
  const isLong = word.length >= SHORTEST_FOR_CONSONANTS;
  for (let at = 1; at <= latest; at++) {
    const [before, letter, after] = [word.slice(0, at), word.charAt(at), word.slice(at + 1)];
    if (after) yield before + after[0] + letter + after.slice(1);
    yield before + word[at - 1] + letter + after;
    if (letter === word[at - 1]) yield before + after;
    // A word's last letters carry its meaning, as -ase and -ose do, or its part of speech.
    if (at < Math.max(FIXED_LETTERS, latest - 1) || !after || word.length < SHORTEST_FOR_VOWELS) continue;
    const isVowel = VOWELS.includes(letter);
    if (isLong || isVowel) yield before + after;
    for (const other of isLong ? LETTERS : VOWELS) yield before + other + letter + after;
    if (isVowel) for (const other of VOWELS) yield before + other + after;
    for (const pair of ALIKE) if (pair.includes(letter)) yield before + pair.replace(letter, '') + after;
  }
  yield word.replace('f', 'ph');
  yield word.replace('ph', 'f');
  if (word.endsWith('in')) yield `${word}e`;
  if (word.endsWith('ine')) yield word.slice(0, -1);
}

/** The known word that an unknown one is a slip for, if there is only one. */
export function correctionOf(word: string, known: KnownWords): string | undefined {
  if (word.length < SHORTEST || REAL_WORDS.has(word) || !/^[a-z]+$/.test(word)) return undefined;
  const ending = ENDING.exec(word)?.[0] ?? '';
  const found = new Set(
    slipsOf(word, known.longestStartOf(word)).filter((own) => own.endsWith(ending) && known.has(own)),
  );
  return found.size === 1 ? [...found][0] : undefined;
}
