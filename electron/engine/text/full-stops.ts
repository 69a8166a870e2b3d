// Whether punctuation ends a sentence.
import type { Token } from './tokens.ts';
import { wordSet } from './word-set.ts';

const TITLES = wordSet('dr drs mr mrs ms prof st');
/** Something always follows these. */
const LEADING = wordSet('vs approx cf fig figs ref e.g. i.e. p.o. i.v. i.m. s.c. s.l. p.r. s.q. u.s.');
/** These may close a sentence or sit inside one. */
const TRAILING = wordSet(
  'mg mcg gm kg ml cc cm mm meq oz lb lbs tab tabs cap caps tsp tbsp inj hr hrs min mins sec wk wks mo mos ' +
    'yr yrs pt pts hx dx tx rx sx fx abd ext neg pos resp temp wt ht vol max po iv im prn bid tid qid qd qhs ' +
    'etc al sp spp var inc co corp ltd dept jr sr jan feb mar apr jun jul aug sep sept oct nov dec',
);
const SENTENCE_STARTERS = wordSet(
  'The This There These He She It We They His Her Patient No On In At After However',
);

const STOP = /^(?:[.!?…。！？]|\.{2,})$/;
const CLOSER = /^[)\]"'”’]$/;
const DOTTED = /^\p{L}\..*\.$/u;
const LOWER_CASE = /^\p{Ll}/u;
const CAPITALISED = /^(?:\p{Lu}\p{Ll}|[AI]$)/u;
const ITEM_NUMBER = /^\d{1,2}$/;
const NEXT_ITEM = /\d{1,2}[.)][ \t]+\p{Lu}|\p{Lu}[\p{Lu} ]{2,40}:/uy;

export const isAbbreviation = (word: string): boolean =>
  [TITLES, LEADING, TRAILING].some((words) => words.has(word.toLowerCase()));

/** `open` means that the punctuation does not decide it. */
export type Verdict = 'ends' | 'continues' | 'open';

function isItemNumber(sentence: Token[], at: number): boolean {
  const { text } = sentence[at];
  if (at === 0) return ITEM_NUMBER.test(text) || /^[a-z]$/i.test(text);
  return (text === '1' && sentence[at - 1].text === ':') || (at === 1 && sentence[0].text === '#');
}

function afterAbbreviation(text: string, next: Token): Verdict {
  NEXT_ITEM.lastIndex = next.start;
  return CAPITALISED.test(next.text) || NEXT_ITEM.test(text) ? 'ends' : 'open';
}

function afterFullStop(text: string, sentence: Token[], at: number, next: Token): Verdict {
  const word = sentence[at].text;
  const lower = word.toLowerCase();
  if (isItemNumber(sentence, at)) return 'continues';
  // In capitals, MS, MR and ST are diagnoses and findings.
  if (LEADING.has(lower) || (TITLES.has(lower) && (lower === 'dr' || word !== word.toUpperCase()))) {
    return SENTENCE_STARTERS.has(next.text) ? 'ends' : 'continues';
  }
  if (lower === 'no' && /^\d/.test(next.text)) return 'open';
  if (/^\p{L}$/u.test(word)) {
    const inName = sentence.slice(Math.max(0, at - 4), at).some((t) => TITLES.has(t.text.toLowerCase()));
    if (inName && !SENTENCE_STARTERS.has(next.text)) return 'open';
    return LOWER_CASE.test(next.text) && word !== lower ? 'continues' : afterAbbreviation(text, next);
  }
  return TRAILING.has(lower) || lower.startsWith('q.') ? afterAbbreviation(text, next) : 'ends';
}

/** What the punctuation at the end of `sentence` says about `next`. */
export function punctuationVerdict(text: string, sentence: Token[], next: Token): Verdict {
  const last = sentence.length - 1;
  if (sentence[last].end === next.start) {
    // A forgotten space, as in "denies pain.She".
    const runOn = last > 0 && sentence[last].text === '.' && /\p{Ll}{3}$/u.test(sentence[last - 1].text);
    return runOn && CAPITALISED.test(next.text) ? afterFullStop(text, sentence, last - 1, next) : 'continues';
  }
  let at = last;
  while (at > 0 && last - at < 3 && CLOSER.test(sentence[at].text)) at--;
  const mark = sentence[at].text;
  if (mark.length > 3 && mark.endsWith('.') && DOTTED.test(mark)) {
    if (LEADING.has(mark.toLowerCase())) return SENTENCE_STARTERS.has(next.text) ? 'ends' : 'open';
    return afterAbbreviation(text, next);
  }
  if (at === 0 || !STOP.test(mark)) return 'open';
  if (/^[,;:)\]]$/.test(next.text)) return 'continues';
  if ((mark !== '.' || at < last) && LOWER_CASE.test(next.text)) return 'open';
  return mark === '.' ? afterFullStop(text, sentence, at - 1, next) : 'ends';
}
