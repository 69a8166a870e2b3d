// Units as notes write them, and their UCUM codes.
import { wordSet } from '../text/word-set.ts';

/** Each line has a code, and then its spellings as patterns, in lower case. */
function spellings(table: string): [code: string, pattern: string][] {
  return table
    .trim()
    .split('\n')
    .map((line) => /^\s*(\S+) +(.+)$/.exec(line)!)
    .map(([, code, pattern]) => [code, pattern.replaceAll('~', String.raw`\s{0,3}`)]);
}

const CUBIC_MM = String.raw`mm\^?[3³]|cu\.?~mm|cmm|cumm|cubic~millimet(?:er|re)s?`;
const SQUARE_M = String.raw`m\^?[2²]|sq\.?~m|met(?:er|re)s?~squared?|square~met(?:er|re)s?`;
const DEGREES = String.raw`(?:°|º|˚|deg(?:rees?|\.)?)~`;
const TIMES = '(?:[x×*]~)?';

/** These stand alone, or before a stroke. */
const AMOUNTS = spellings(String.raw`
  10*12 ${TIMES}10(?:[\^*e]|\*\*)12|[x×]~1012|${TIMES}10¹²
  10*9 ${TIMES}10(?:[\^*e]|\*\*)9|[x×]~109|${TIMES}10⁹
  10*6 ${TIMES}10(?:[\^*e]|\*\*)6|[x×]~106|${TIMES}10⁶|(?:million|mill?|m)(?=~(?:/|per)~(?:[uµμ]l|mcl|${CUBIC_MM}))
  10*3 ${TIMES}10(?:[\^*e]|\*\*)3|[x×]~103|${TIMES}10³|[x×]~1,?000|(?:thousand|thous?|th|k)(?=~(?:/|per\b))
  mm[Hg] mm~(?:of~)?(?:hg|mercury)|mm/hg|mm\[hg\]|millimet(?:er|re)s?~of~mercury|torr
  cm[H2O] (?:cm|centimet(?:er|re)s?)~(?:of~)?(?:h2o|h20|water)
  mm[H2O] mm~(?:of~)?(?:h2o|h20|water)
  kPa kpa
  [degF] ${DEGREES}(?:fahrenheit|f)|fahrenheit|℉|f|\[degf\]
  Cel ${DEGREES}(?:celsius|centigrade|c)|celsius|centigrade|℃|cel|c
  deg °|º|˚|degrees?|deg
  % %|per~cent
  g/dL (?:g|gm|grams?)~%
  mg/dL mg~%
  /min bpm|b\.p\.m|(?:beats?|breaths?)~(?:/|per|a)~min(?:ute)?|(?:a|times~(?:a|per))~minute|rpm
  kg kgs?|kilos?|kilograms?
  mg mgs?|milligrams?
  ug [uµμ]g|mcg|micrograms?
  ng ng|nanograms?
  pg pg|picograms?
  g g|gms?|grams?|grammes?
  [lb_av] lbs?|pounds?|(?<=\d)#|\[lb_av\]
  [oz_av] oz|ounces?
  [stone_av] stones?|st(?=~\d)
  mmol mmols?|millimoles?
  umol [uµμ]mol|mcmol|micromol(?:es?)?
  nmol nmol|nanomoles?
  pmol pmol|picomoles?
  meq meqs?|milliequivalents?
  mosm mosm(?:ol)?s?|milliosmoles?
  ukat [uµμ]kat
  m[IU] miu|m\[iu\]|milli-?international~units?
  u[IU] [uµμ]iu|mciu|u\[iu\]|micro-?international~units?
  k[IU] kiu
  [IU] iu|\[iu\]|international~units?
  mU mu|milliunits?
  uU [uµμ]u|microunits?
  kU ku
  U u|units?
  {copies} copies|cop
  {CFU} cfu|colonies
  fL fl|femtolit(?:er|re)s?
  mL mls?|ccs?|cubic~centimet(?:er|re)s?|millilit(?:er|re)s?|cm\^?[3³]
  L l|lit(?:er|re)s?
  cm2 cm\^?[2²]|sq\.?~cm|(?:cm|centimet(?:er|re)s?)~sq(?:uared?)?|square~(?:cm|centimet(?:er|re)s?)
  m2 ${SQUARE_M}
  mm mm|millimet(?:er|re)s?
  cm cms?|centimet(?:er|re)s?
  m m|met(?:er|re)s?
  [in_i] inch(?:es)?|ins?(?=~(?:[.,;)]|$|tall|\n\n|\w+(?: \w+)?:))|in(?=\t)|"|”|″|''|\[in_i\]
  [ft_i] feet|foot|ft|'(?!s)|’(?!s)|′(?!s)
  ms ms|msecs?|milliseconds?
  s s|secs?|seconds?
  min mins?|minutes?
  mV mv|millivolts?
  [hnsf'U] hu|hounsfield~units?
  [wood'U] wu|wood(?:'?s)?~units?
  [psi] psi
  [MET] mets
  Ohm ohms?
  V volts?
  dB db|decibels?
`);

/** These stand after a stroke or "per". */
const DIVISORS = spellings(String.raw`
  dL dl|decilit(?:er|re)|100~ml
  uL [uµμ]l|mcl|microlit(?:er|re)|${CUBIC_MM}
  mL ml|cc|millilit(?:er|re)
  nL nl
  L l|lit(?:er|re)
  {1.73_m2} 1\.73~(?:${SQUARE_M}|m)?
  m2 ${SQUARE_M}
  min min(?:ute)?s?
  (24.h) 24~(?:h|hrs?|hours?)
  h h|hrs?|hours?
  d d|day
  s s|sec(?:ond)?
  kg kg|kilogram
  mmol mmol
  mol mol
  mg mg
  g g|gm|gram
  [HPF] hpf|high[-\s]power(?:ed)?~field
  [LPF] lpf
`);

/** Matches the first spelling that is a whole word at a place. */
function matcherOf(table: [string, string][]): (text: string, at: number) => WrittenUnit | undefined {
  const pattern = new RegExp(
    `(?:${table.map(([, spelling]) => `(${spelling})`).join('|')})(?:(?![\\p{L}\\d])|(?<![\\p{L}\\d]))`,
    'iuy',
  );
  return (text, at) => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (!match) return undefined;
    return { unit: table[match.findLastIndex(Boolean) - 1][0], end: pattern.lastIndex };
  };
}

const amountAt = matcherOf(AMOUNTS);
const divisorAt = matcherOf(DIVISORS);
const COUNTED = /(?: ?(?:cells?|events|beats|breaths|wbcs?|rbcs?)(?= ?(?:\/|per\b)))?/iy;
const STROKE = / ?\/ ?\r?\n?|\s{0,3}per\s{1,3}/iy;
/** Laboratories' units have letters on both sides of a stroke. */
const UNKNOWN_UNIT = /[a-zµμ]{1,8}\d?\/[a-zµμ]{1,4}\d?(?![\p{L}\d/])/iuy;
const NO_UNITS = wordSet(
  'and/or w/o s/p h/o r/o c/o f/u c/w d/c n/a n/v b/l b/p y/o a/p p/w d/t s/o r/t i/o',
);

export interface WrittenUnit {
  unit: string;
  end: number;
}

function endOf(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/** A unit that is not known is kept as a UCUM annotation, so that its number is never taken for a bare one. */
export const asAnnotation = (written: string): string =>
  `{${written
    .replace(/[µμ]/g, 'u')
    .replace(/[^!-z]/g, '_')
    .slice(0, 30)}}`;

function unknownUnitAt(text: string, at: number): WrittenUnit | undefined {
  const end = endOf(UNKNOWN_UNIT, text, at);
  const written = text.slice(at, end ?? at);
  const [above, below] = written.split('/');
  if (end === undefined || NO_UNITS.has(written.toLowerCase())) return undefined;
  const isUnit = amountAt(above, 0) !== undefined || divisorAt(below, 0) !== undefined;
  return isUnit ? { unit: asAnnotation(written), end } : undefined;
}

/** The unit that starts exactly at `at`. */
export function unitAt(text: string, at: number): WrittenUnit | undefined {
  let { unit, end } = amountAt(text, at) ?? { unit: '', end: at };
  if (unit === '' || unit.startsWith('10*')) end = endOf(COUNTED, text, end)!;
  for (let divisors = 0; divisors < 3; divisors++) {
    const after = endOf(STROKE, text, end);
    const divisor = after === undefined ? undefined : divisorAt(text, after);
    if (!divisor) break;
    unit += `/${divisor.unit}`;
    end = divisor.end;
  }
  if (unit === '' || /^\/\p{L}/u.test(text.slice(end, end + 2))) {
    const unknown = unknownUnitAt(text, at);
    if (unknown && unknown.end > end) return unknown;
  }
  // With a capital it is giga, as in a count of cells, and some laboratories write grams so too.
  if (unit === 'g/L' && text[at] === 'G') return { unit: 'G/L', end };
  return unit === '' ? undefined : { unit: unit.replace('/(24.h)', '/d'), end };
}

/** For a cell or a field that holds a unit and nothing else. */
export function ucumOf(written: string): string | undefined {
  const text = written.trim();
  const found = unitAt(text, 0);
  return found?.end === text.length && !/^\{.*\/.*\}$/.test(found.unit) ? found.unit : undefined;
}
