// What is known of each test that the built-in vocabulary has: its units, and what a result can be.
import { CORE, type Concept } from '../../contract/concepts/concept.ts';
import { nameKey } from '../linking/name-key.ts';
import { coreVocabulary } from '../linking/vocabulary/core.ts';
import { equivalentsIn } from '../linking/vocabulary/join.ts';
import { PLAUSIBLE_RANGES } from './plausible-ranges.ts';
import type { Substance } from './ucum.ts';

export interface PlausibleRange {
  unit: string;
  least: number;
  most: number;
}

export const plausibleRanges: ReadonlyMap<string, PlausibleRange[]> = new Map(
  PLAUSIBLE_RANGES.trim()
    .split('\n')
    .flatMap((line) => {
      const [tests, listed] = line.split(': ');
      const ranges = listed.split(', ').map((range) => {
        const [unit, least, most] = range.split(' ');
        return { unit, least: Number(least), most: Number(most) };
      });
      return tests.split(' ').map((test): [string, PlausibleRange[]] => [test, ranges]);
    }),
);

/** The tests that are written as two numbers, and what each number measures. */
export const PAIRS: ReadonlyMap<string, [first?: string, second?: string]> = new Map([
  ['blood-pressure', ['systolic-blood-pressure', 'diastolic-blood-pressure']],
  ['hemoglobin-and-hematocrit', ['hemoglobin', 'hematocrit']],
  ['pulmonary-artery-pressure', ['pulmonary-artery-systolic-pressure']],
  ['aortic-pressure', ['aortic-pressure']],
]);

/** For converting equivalents to moles. */
const CHARGES = new Map([
  ...['calcium-level', 'corrected-calcium', 'ionized-calcium', 'magnesium-level'].map((test) => [test, 2]),
  ...`sodium urine-sodium potassium-level chloride bicarbonate-level anion-gap base-excess lactate lithium-level`
    .split(' ')
    .map((test) => [test, 1]),
] as [string, number][]);

export const testName = (test: string): string => coreVocabulary().concept(test)?.name ?? test;

/** The unit in which its results are compared. It is never assumed for a number that has none. */
export const usualUnit = (test = ''): string | undefined =>
  coreVocabulary().concept(test)?.unit ?? plausibleRanges.get(test)?.[0].unit;

export const substanceOf = (test = ''): Substance => ({
  // The ratio's moles are those of creatinine.
  molarMass: coreVocabulary().concept(test === 'urine-albumin-to-creatinine-ratio' ? 'creatinine' : test)
    ?.molarMass,
  charge: CHARGES.get(test),
});

export const isMeasured = (test = ''): boolean => plausibleRanges.has(test) || PAIRS.has(test);

/** The units in which the test can have this result. */
export const unitsFitting = (test: string, number: number): string[] =>
  (plausibleRanges.get(test) ?? [])
    .filter(({ least, most }) => least <= number && number <= most)
    .map(({ unit }) => unit);

/** The measured test that has this very name, if any. */
export function testNamed(name: string): string | undefined {
  const named = coreVocabulary().named(nameKey(name));
  return named.find(({ code, role }) => role !== 'ambiguous' && isMeasured(code))?.code;
}

/** The built-in test that a concept of any vocabulary is, by a code or a name that they share. */
export function testOfConcept(
  concept: Pick<Concept, 'code' | 'name' | 'codes'> & { vocabulary?: string },
): string | undefined {
  const core = coreVocabulary();
  if (concept.vocabulary === CORE || core.concept(concept.code)?.name === concept.name) return concept.code;
  const whole = { synonyms: [], parents: [], broaderCodes: [], ...concept };
  return equivalentsIn(core, whole).find(({ code }) => isMeasured(code))?.code ?? testNamed(concept.name);
}
