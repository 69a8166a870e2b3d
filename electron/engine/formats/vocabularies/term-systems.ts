// Whether the codes of a list of terms are a standard system's. A site's own codes must never be taken for those.
import type { Code, ConceptKind } from '../../linking/vocabulary.ts';
import { splitCode, standardCode } from '../../linking/vocabulary/codes.ts';
import { kindOfIcdCode } from './icd.ts';

const ICD = /^[A-Z]\d[\dA-Z](?:\.?[\dA-Z]{1,4})?$/i;
const SHAPES = new Map([
  ['ICD10CM', ICD],
  ['ICD10', ICD],
  ['MeSH', /^[CD]\d{6}(?:\d{3})?$/i],
  ['LOINC', /^(?:L[PA])?\d{1,7}-\d$/],
  ['SNOMED', /^[1-9]\d{2,14}[01]0\d$/],
  ['UMLS', /^C\d{7}$/],
]);
const IN_FILE_NAMES: [RegExp, string][] = [
  [/icd.?10.?cm/i, 'ICD10CM'],
  [/icd.?10(?!.?(?:pcs|am|gm|ca))/i, 'ICD10'],
  [/mesh/i, 'MeSH'],
  [/loinc/i, 'LOINC'],
  [/snomed/i, 'SNOMED'],
  [/umls/i, 'UMLS'],
];
const MOST = 0.8;
const ENOUGH_CODES = 100;

/** A code with a prefix names its own system. */
export function standardCodeOf(code: string, system: string | undefined): Code | undefined {
  const known =
    splitCode(code) ?? (system && (SHAPES.get(system)?.test(code) ?? true) ? { system, code } : undefined);
  return known && standardCode(known.system, known.code);
}

/** By the file's name if most codes fit that, or else by shapes that a site's own numbering would not have. */
export function guessSystem(fileName: string, sample: string[]): string | undefined {
  const codes = [...new Set(sample)].filter((code) => code !== '' && !splitCode(code));
  const fitting = (system: string): string[] => codes.filter((code) => SHAPES.get(system)!.test(code));
  const fits = (system: string): boolean => fitting(system).length > MOST * codes.length;
  const named = IN_FILE_NAMES.find(([name, system]) => name.test(fileName) && fits(system));
  if (named) return named[1];
  if (
    fits('ICD10CM') &&
    codes.some((code) => code.includes('.')) &&
    new Set(codes.map((code) => code[0])).size > 1
  )
    return 'ICD10CM';
  const numbers = fitting('MeSH').map((code) => Number(code.slice(1)));
  const isSparse =
    numbers.length >= ENOUGH_CODES && Math.max(...numbers) - Math.min(...numbers) > 3 * numbers.length;
  return fits('MeSH') && isSparse ? 'MeSH' : undefined;
}

export function kindOfCode({ system, code }: Code): ConceptKind | undefined {
  if (system === 'ICD10CM' || system === 'ICD10') return kindOfIcdCode(code);
  return system === 'LOINC' ? 'test' : system === 'RxNorm' ? 'drug' : undefined;
}

/** Chemicals may be drugs or tests, and organisms and states of the body may be problems. */
export function kindInMeshTree(tree: string): ConceptKind | undefined {
  if (/^(?:C|F03)/.test(tree)) return 'problem';
  if (/^E0[1-47]/.test(tree))
    return tree.startsWith('E01') ? 'test' : tree.startsWith('E07') ? 'device' : 'procedure';
  return /^[BDEFG]/.test(tree) ? undefined : 'other';
}
