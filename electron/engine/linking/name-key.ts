// The words of a concept's name or of a mention, without the differences that never change what it means.
import { wordsOf } from '../text/word-search.ts';
import { wordSet } from '../text/word-set.ts';
import { Memo } from './memo.ts';

/** Keys are stored with imported vocabularies, so raise this whenever a name gets another key. */
export const NAME_KEY_VERSION = 1;

export interface NameWord {
  /** In lower case, singular and American, with a number in digits. */
  stem: string;
  start: number;
  end: number;
}

const TOKEN =
  /\d+(?:\.\d+)?(?:(?:st|nd|rd|th)\b)?|\p{L}[\p{L}\p{M}\u00ad]*(?:\s?['’ʼ´]s(?!\p{L}))?|(?<=\d|\b(?:er|pr|hr|rh|hiv))[+\-−](?![\p{L}\d]| \d)|[<>≤≥]/giu;
const MINOR = wordSet('of the in an and with nos unspecified');
/** These are written joined, hyphenated and apart. */
const PREFIXES = wordSet('non hyper hypo anti pre pseudo intra peri hemi');
export const CLASSIFIERS = wordSet('type stage grade class');
/** After any other word, a lone "s" is what remains of a possessive. */
const BEFORE_LETTER_S = wordSet('protein hemoglobin hb hgb vitamin type group factor cathepsin');

const counting = (list: string, first = 1, step = 1): [string, string][] =>
  [...wordSet(list)].map((word, at) => [word, String(first + at * step)]);
const pairs = (list: string): [string, string][] =>
  [...wordSet(list)].map((pair) => pair.split(':') as [string, string]);

const TENS = new Map(counting('twenty thirty forty fifty sixty seventy eighty ninety', 20, 10));
const FORMS = new Map([
  ...TENS,
  ...counting(
    `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen`,
    0,
  ),
  ...counting('first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth'),
  ...counting('i ii iii iv v vi vii viii ix'),
  ...counting('xi xii xiii', 11),
  ...pairs(`+:positive -:negative −:negative <:below ≤:below >:above ≥:above α:alpha β:beta γ:gamma δ:delta κ:kappa
    feet:foot teeth:tooth children:child women:woman lice:louse calves:calf viruses:virus sinuses:sinus
    fetuses:fetus foetuses:fetus emboli:embolus thrombi:thrombus calculi:calculus nevi:nevus naevi:nevus bronchi:bronchus
    rhonchi:rhonchus menisci:meniscus fungi:fungus nuclei:nucleus cocci:coccus bacilli:bacillus foci:focus
    diverticula:diverticulum bacteria:bacterium atria:atrium ova:ovum ganglia:ganglion varices:varix apices:apex
    appendices:appendix cortices:cortex testes:testis metastases:metastasis pelves:pelvis crises:crisis
    phalanges:phalanx foramina:foramen lenses:lens grey:gray ageing:aging mould:mold`),
]);

/** Their ending is no plural, or the word without it means something else. */
const NOT_PLURAL =
  wordSet(`aids diabetes herpes rabies scabies measles mumps shingles rickets ascites caries feces faeces
  menses pancreas lens series species hives graves piles yaws bends pons biceps triceps quadriceps forceps
  pneumoniae influenzae gonorrhoeae`);

function singular(word: string): string {
  if (word.length < 4 || NOT_PLURAL.has(word)) return word;
  if (word.endsWith('ae')) return word.slice(0, -1);
  if (word.endsWith('omata')) return word.slice(0, -2);
  if (!word.endsWith('s') || /(?:ss|us|is)$/.test(word)) return word;
  if (/..[^ae]ies$/.test(word)) return `${word.slice(0, -3)}y`;
  if (/(?:.{3}(?<!d|p|cl|luc|ct|icr)o|ly|e|ia)ses$/.test(word) && word.length > 7)
    return `${word.slice(0, -2)}is`;
  if (word.endsWith('itides')) return `${word.slice(0, -3)}s`;
  if (/(?:ss|x|sh|[^a]ch|oach)es$/.test(word)) return word.slice(0, -2);
  return word.slice(0, -1);
}

const american = (word: string): string =>
  word.length < 5
    ? word
    : word
        .replace(/[ao]e(?=.)/g, 'e')
        .replace(/(?<=..)our(?=$|al|ed|ing|less)/, 'or')
        .replace(/(?<=...[iy])s(?=e$|ed$|er$|ing$|ation)/, 'z')
        .replace(/(?<=[tb])re$/, 'er')
        .replace('sulph', 'sulf')
        .replace('leuco', 'leuko');

function computeStem(written: string): string {
  if (/^\d/.test(written)) return written.replace(/\D+$/, '');
  const bare = written.replace(/\s?['’ʼ´]s$/i, '').replace(/(?<=^[A-Z]{2,})s$/, '');
  const word = /[^ -~]/.test(bare) && /\p{L}/u.test(bare) ? wordsOf(bare).join('') : bare.toLowerCase();
  return FORMS.get(word) ?? american(singular(word));
}

const stems = new Memo(computeStem);

/** For one word, or one number. */
export const stemOf = (written: string): string => stems.get(written);

/** In the order of the text. Letters and digits are separate words, so that "B12" is "B 12". */
export function nameWords(text: string): NameWord[] {
  const words: NameWord[] = [];
  let before = '';
  // `matchAll` would copy the pattern for each name.
  for (let match; (match = TOKEN.exec(text));) {
    const { 0: written, index: start } = match;
    const stem = stemOf(written);
    const end = start + written.length;
    const last = words.at(-1);
    const isNext = last?.end === start - 1 && /[ \-‐‑]/.test(text[start - 1]);
    const [, numeral, letter] =
      (last && CLASSIFIERS.has(last.stem) && /^(I{1,3}|IV)([a-d])$/i.exec(written)) || [];
    if (numeral)
      words.push(
        { stem: stemOf(numeral), start, end: end - 1 },
        { stem: letter.toLowerCase(), start: end - 1, end },
      );
    else if (isNext && PREFIXES.has(last.stem) && /^\p{L}/u.test(stem))
      Object.assign(last, { stem: stemOf(last.stem + written), end });
    else if (isNext && /^[1-9]$/.test(stem) && TENS.has(before.toLowerCase()))
      Object.assign(last, { stem: last.stem[0] + stem, end });
    else if (isNext && written === 's' && last.stem.length > 2 && !BEFORE_LETTER_S.has(last.stem))
      last.end = end;
    else words.push({ stem, start, end });
    before = written;
  }
  return words;
}

export const isMinorWord = (stem: string): boolean => MINOR.has(stem);

export function keyOfStems(all: string[]): string {
  const major = all.filter((stem) => !MINOR.has(stem));
  return (major.length > 0 ? major : [...all]).sort().join(' ');
}

export const stemsOf = (text: string): string[] => nameWords(text).map(({ stem }) => stem);

/** The same for names that differ only in case, punctuation, number, British spelling, small words or word order. */
export const nameKey = (name: string): string => keyOfStems(stemsOf(name));
