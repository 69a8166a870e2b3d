// Which of the built-in vocabulary's tests some words name.
import { CORE } from '../../../contract/concepts/concept.ts';
import type { LabelKind } from '../../../contract/rules.ts';
import { nameKey } from '../../linking/name-key.ts';
import { coreVocabulary } from '../../linking/vocabulary/core.ts';
import { conceptsOf, spanText, type Span } from '../../text/document.ts';
import { wordSet } from '../../text/word-set.ts';
import { isMeasured, PAIRS, plausibleRanges, testNamed, testOfConcept } from '../tests.ts';
import { matchAt } from './patterns.ts';

/** These name a test only when its result follows, so no vocabulary lists them. */
const SHORTHAND: Record<string, string> = {
  'body-temperature': 't|t-max|t max|tm|tc|temperature maximum',
  'heart-rate': 'p|ventricular rate',
  'respiratory-rate': 'r|resps',
  'blood-pressure': 'b/p',
  'oxygen-saturation':
    'sat|o2sat|o2sats|o2 sats|sp02|sa02|02 sat|saturating|satting|oxygen level|pulse oxygenation',
  'body-weight': 'weighs|weighed|weighing',
  'hemoglobin-and-hematocrit': 'h&h|h &h|h & h|h/h|h and h',
  hemoglobin: 'hbg',
  'partial-pressure-of-carbon-dioxide': 'pc02',
  'partial-pressure-of-oxygen': 'p02',
  'serum-iron': 'fe',
  'non-hdl-cholesterol': 'non-hdl',
  'transferrin-saturation': 'iron sat|fesat',
  'blood-alcohol-level': 'etoh level',
  'creatine-kinase-mb': 'ckmb',
  'platelet-count': 'plts',
  'ejection-fraction': 'ejection fx|lv ejection fx',
  'apgar-score': 'apgars',
};

export const foldedName = (name: string): string => name.toLowerCase().replace(/\s+/g, ' ');

export interface TestName {
  test: string;
  /** As the vocabulary writes it, for an abbreviation. */
  written?: string;
}

let names: Map<string, TestName> | undefined;

/** By `foldedName`. */
export function testNames(): ReadonlyMap<string, TestName> {
  if (names) return names;
  names = new Map();
  for (const test of new Set([...plausibleRanges.keys(), ...PAIRS.keys()])) {
    const { name, synonyms } = coreVocabulary().concept(test)!;
    for (const { text, role } of [{ text: name, role: 'synonym' }, ...synonyms])
      if (role !== 'ambiguous')
        names.set(foldedName(text), { test, written: role === 'abbreviation' ? text : undefined });
    for (const short of SHORTHAND[test]?.split('|') ?? []) names.set(short, { test });
  }
  return names;
}

export const testWritten = (name: string): string | undefined =>
  testNames().get(foldedName(name.trim()))?.test ?? testNamed(name);

/** What an entity's values would be of. */
export interface Subject {
  span: Span;
  /** Of its name. That is less than the span where a model has taken in the number, as in "RR20" or "1 band". */
  start: number;
  end: number;
  /** Several, as for "PT/INR". Undefined stands for a test that is not known. */
  tests: (string | undefined)[];
  /** Its tests are not what its concept is, as for the problem "raised creatinine". */
  isIndirect?: boolean;
  /** A laboratory has reported it, whatever status its entity was given. */
  isReported?: boolean;
  name: string;
}

/** The built-in tests that have numbers for results, in units that vary too much to list. */
const OTHER_NUMERIC =
  wordSet(`anti-xa-level thyroid-peroxidase-antibody anti-ccp-antibody urine-protein urine-glucose
  anti-double-stranded-dna-antibody tissue-transglutaminase-antibody urine-albumin urine-protein-to-creatinine-ratio ketones
  lipoprotein-a methylmalonic-acid serum-free-light-chains jugular-venous-pressure diffusing-capacity performance-status
  fecal-immunochemical-test transient-elastography tuberculin-skin-test biophysical-profile`);
const HAS_NO_NUMBER =
  /(?:gram|graph|scop|ops)(?:s|y|ies)?\b|\b(?:scans?|ultrasounds?|x.?rays?|films?|imag\w+|mri|mra|ct|cta|pet|ekg|ecg|eeg|emg|echo|doppler|duplex|exam\w*|stud(?:y|ies)|evaluation|assessment|work-?up|cultures?|panel|profile|labs?|laboratory|data|testing|vitals|signs|views?|age|acuity|vision|stage|grade|class|serial|model|lead|mode|date|cpt|catheter|smear|monitor\w*|strength|reflex\w*|jerk|pulses|chem|differential|findings|spect|tourniquet|insertion|criteria|gif)\b(?! (?:score|index|time|level))|^(?:levels?|size|\W*[HL]\W*)$/i;
const WITH_NUMBER =
  /^(\D{1,40}?|.{1,30}?[a-z]{2}\d(?=[\s:=]))[\s:=-]*(?:(?:of|is|was)\s+)?(?=[<>]?(?:\d\d|\d\.\d|(?<=\s)\d))/is;
/** Laboratories turn a name round, as in "Bilirubin, direct". */
const INVERTED = /, ?([a-z][a-z-]{1,11})(?=:|\t| {2}| [<>]?\d)/iy;
const LEADING_NUMBER = /^\d[\d.-]*(?:\s?%\s*|\s+)(?=[a-z])/i;
/** These leave it the same test. */
const MODIFIERS =
  /\b(?:max(?:imum|imal)?|min(?:imum)?|highest|lowest|peak|recorded|initial|subsequent|repeat|rpt|bloods|(?:of )?(?:exactly|only|just)|pre-?op\w*|post-?op\w*|oral|rectal|axillary|tympanic|random|serum|plasma|ed|admission|discharge|baby's|calculated|estimated|levels?|titers?|ranges?|depressed|elevated)\b/gi;
const SEVERAL = /\s*(?:[/&,]|\band\b)\s*/i;
const FEVER = wordSet('fever fevers febrile pyrexia');
const LONGEST_NAME = 100;

function testsOfConcepts(span: Span): (string | undefined)[] {
  return conceptsOf(span).map((link) => {
    const test = testOfConcept(link);
    return isMeasured(test) ? test : undefined;
  });
}

let lastWords: Set<string> | undefined;

/** The test at the end of a problem, as in "severely reduced ejection fraction". */
function testEnding(name: string): string | undefined {
  const words = name.toLowerCase().split(/\s+/);
  if (words.length > 1 && /^(?:levels?|readings?)$/.test(words.at(-1)!)) words.pop();
  const last = words.at(-1)!;
  if (FEVER.has(last)) return 'body-temperature';
  lastWords ??= new Set(
    testNames()
      .keys()
      .map((own) => own.split(' ').at(-1)!),
  );
  if (!lastWords.has(last) && !(last.endsWith('s') && lastWords.has(last.slice(0, -1)))) return undefined;
  for (let first = 0; first < words.length; first++) {
    const ending = words.slice(first).join(' ');
    const found = ending.length > 1 && (testNames().get(ending) ?? testNames().get(ending.replace(/s$/, '')));
    if (found) return found.test;
  }
  return undefined;
}

export const isAlsoDrug = (name: string): boolean =>
  coreVocabulary()
    .named(nameKey(name))
    .some(({ kind }) => kind === 'drug');

/** Undefined for an entity that can have no value. */
export function subjectOf(text: string, span: Span, kind: LabelKind | undefined): Subject | undefined {
  if (span.end - span.start > LONGEST_NAME) return undefined;
  const name = spanText(text, span);
  const isBracketed = text[span.start - 1] === '(' && text[span.end] === ')';
  const subject = { span, start: span.start, end: span.end + Number(isBracketed), name };
  const linked = testsOfConcepts(span);
  if (kind !== 'test' && !linked[0]) {
    const test = kind === 'problem' ? testEnding(name) : testNames().get(foldedName(name))?.test;
    return test === undefined ? undefined : { ...subject, tests: [test], isIndirect: true };
  }
  if (span.linkedBy && linked.length > 0) return { ...subject, tests: linked };
  const whole = testWritten(name) ?? testWritten(name.replace(MODIFIERS, ''));
  const isOfCore = span.concept?.vocabulary === CORE;
  const named = (test: string): Subject => ({
    ...subject,
    tests: [test],
    isIndirect: isOfCore && span.concept?.code !== test,
  });
  // A model may mark only one letter of "H and H".
  const second =
    name === 'H' && /H\s+(?:and|&)\s+$/.test(text.slice(Math.max(0, span.start - 8), span.start));
  const rest = name === 'H' ? matchAt(/\s+(?:and|&)\s+H\b/y, text, span.end)?.[0] : undefined;
  if (second || rest) return { ...named('hemoglobin-and-hematocrit'), end: span.end + (rest?.length ?? 0) };
  const [inverted, modifier] = matchAt(INVERTED, text, span.end) ?? [];
  const turned =
    modifier && (testWritten(`${modifier} ${name}`) ?? (/^(?:urine|csf)$/i.test(modifier) && whole));
  if (turned) return { ...named(turned), end: span.end + inverted!.length };
  const [leading] = LEADING_NUMBER.exec(name) ?? [];
  const counted = leading && testWritten(name.slice(leading.length));
  if (counted)
    return { ...named(counted), name: name.slice(leading.length), start: span.start + leading.length };
  if (whole) return named(linked.length === 1 && linked[0] ? linked[0] : whole);

  const [, beforeNumber] = (!span.fragments && WITH_NUMBER.exec(name)) || [];
  const inner = beforeNumber && testWritten(beforeNumber);
  if (inner) return { ...named(inner), name: beforeNumber, end: span.start + beforeNumber.length };
  const parts = name.split(SEVERAL).filter(Boolean).map(testWritten);
  if (parts.length > 1 && parts.every(Boolean)) return { ...subject, tests: parts };
  // A ratio or a change is not the test that it is worked out from.
  if (
    /\b(?:ratio|change|difference|gain|loss)\b|\//i.test(name) &&
    linked.some((test) => test && !/ratio|loss|index/.test(test))
  )
    return { ...subject, tests: [undefined], isIndirect: true };
  if (linked.some(Boolean)) return { ...subject, tests: linked };
  if (isOfCore ? !OTHER_NUMERIC.has(span.concept!.code) : HAS_NO_NUMBER.test(name)) return undefined;
  return { ...subject, tests: [undefined] };
}
