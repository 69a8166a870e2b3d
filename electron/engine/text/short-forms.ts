// Full stops after organisms' initials and slashed abbreviations, which edition 2 of the splitter knows.
import type { Verdict } from './full-stops.ts';
import { placeholderEnd } from './placeholders.ts';
import type { Token } from './tokens.ts';

/** By initial, so that "hepatitis B. Flu shot" is still two sentences. */
const AFTER_INITIAL: Record<string, string> = {
  a: 'baumannii fumigatus flavus niger israelii fib flutter',
  b: 'fragilis cereus pertussis burgdorferi cepacia anthracis henselae hominis',
  c: 'diff dif difficile albicans glabrata auris krusei tropicalis parapsilosis jejuni perfringens trachomatis neoformans botulinum tetani freundii koseri acnes',
  e: 'coli faecalis faecium cloacae aerogenes histolytica corrodens',
  g: 'lamblia vaginalis',
  h: 'pylori flu influenzae influenza capsulatum ducreyi',
  k: 'oxytoca pneumo kingae',
  l: 'monocytogenes pneumophila',
  m: 'tuberculosis tb avium catarrhalis kansasii abscessus leprae marinum genitalium morganii bovis',
  n: 'meningitidis gonorrhoeae gonorrhea',
  p: 'aeruginosa mirabilis vulgaris jirovecii jiroveci carinii falciparum vivax ovale acnes multocida',
  s: 'aureus epidermidis epi pneumo pyogenes viridans agalactiae saprophyticus lugdunensis marcescens maltophilia typhi bovis mitis anginosus',
  t: 'pallidum gondii vaginalis cruzi rubrum',
  v: 'fib tach cholerae vulnificus',
  y: 'pestis enterocolitica',
};
const NAMES = new Set(
  Object.entries(AFTER_INITIAL).flatMap(([initial, names]) => names.split(' ').map((name) => initial + name)),
);
/** No English word that opens a sentence ends so. */
const SPECIES_ENDING = /^\p{L}{3,}(?:iae|ii|ensis|oides)$/u;
const GENERA = new Set(['staph', 'strep', 'pseud', 'kleb', 'clostr']);
/** These lead to the next word: "h/o. asthma". */
const LEADING_SLASHED = /(?<![\p{L}/])(?:[chrwy]\/o|s\/p|[cdf]\/w|d\/t|b\/l)$/iu;

/** What a full stop after a short form says about `next`, or nothing where the general rules decide. */
export function shortFormVerdict(text: string, sentence: Token[], next: Token): Verdict | undefined {
  const stop = sentence[sentence.length - 1];
  if (stop.text !== '.' || sentence.length < 2 || stop.end === next.start) return undefined;
  const word = sentence[sentence.length - 2];
  const short = word.text.toLowerCase();
  const following = next.text.toLowerCase();
  if (/^\p{L}$/u.test(short)) {
    if (NAMES.has(short + following) || SPECIES_ENDING.test(following)) return 'continues';
    if (text[word.start - 1] !== '/' || !/^[\p{L}\d]/u.test(following)) return undefined;
    return LEADING_SLASHED.test(text.slice(Math.max(0, word.end - 4), word.end)) ? undefined : 'ends';
  }
  if (GENERA.has(short) && (NAMES.has(short[0] + following) || SPECIES_ENDING.test(following)))
    return 'continues';
  if (short === 'diff' && /^(?:colitis|toxin|infection|diarrho?ea|pcr|assay)$/.test(next.text)) return 'open';
  if (/^m(?:r|rs|s)$/.test(short) && placeholderEnd(text, next.start)) return 'continues';
  return undefined;
}
