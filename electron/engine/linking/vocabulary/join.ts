import { nameKey } from '../name-key.ts';
import type { Concept, Vocabulary } from '../vocabulary.ts';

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
  const codes = concept.codes.flatMap(({ system, code }) => {
    const claiming = other.withCode(system, code);
    return claiming.length > 1 ? [...new Set(claiming).intersection(new Set(namesakes()))] : claiming;
  });
  return [...new Set(codes)].map((code) => other.concept(code)!);
}
