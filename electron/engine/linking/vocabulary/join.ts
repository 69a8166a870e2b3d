import { nameKey } from '../name-key.ts';
import type { Concept, Vocabulary } from '../vocabulary.ts';

/** Most of their codes mean the same, but not all. */
const OTHER_EDITION = new Map([
  ['ICD10', 'ICD10CM'],
  ['ICD10CM', 'ICD10'],
]);

/**
 * The same concept in another vocabulary, through the standard codes that they share. There can be several: Athena has
 * one concept for each code. Where several concepts claim one code, it counts only for those that share a name too.
 */
export function equivalentsIn(other: Vocabulary, concept: Concept): Concept[] {
  const namesakes = (): string[] =>
    [concept.name, ...concept.synonyms.filter(({ role }) => role === 'synonym').map(({ text }) => text)]
      .flatMap((text) => other.named(nameKey(text)))
      .filter(({ role }) => role !== 'related')
      .map(({ code }) => code);
  const sharingName = (codes: string[]): string[] =>
    codes.length > 0 ? [...new Set(codes).intersection(new Set(namesakes()))] : [];
  const codes = concept.codes.flatMap(({ system, code }) => {
    const claiming = other.withCode(system, code);
    const edition = OTHER_EDITION.get(system);
    if (claiming.length === 0 && edition) return sharingName(other.withCode(edition, code));
    return claiming.length > 1 ? sharingName(claiming) : claiming;
  });
  return [...new Set(codes)].map((code) => other.concept(code)!);
}
