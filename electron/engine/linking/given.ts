// The codes that files and people give, and how they meet a vocabulary's.
import type { Link } from '../../contract/concepts/links.ts';
import { piecesOf, type Range, type Span } from '../text/document.ts';
import type { Vocabulary } from './vocabulary.ts';
import { codeIn, knownSystem, splitCode } from './vocabulary/codes.ts';

export interface GivenConcepts {
  pieces: Range[];
  giver: 'file' | 'person';
  label: string;
  /** Empty if the words are said to have no concept. */
  concepts: Link[];
}

/** For each span, what was said of its very words: by a person before a file, and for its own label before another. */
export function givenFor(spans: Span[], given: GivenConcepts[]): (GivenConcepts | undefined)[] {
  if (given.length === 0) return [];
  const byPlace = Map.groupBy(given, ({ pieces }) => String(pieces));
  const labelled = new Set(spans.map((span) => `${piecesOf(span)} ${span.label}`));
  return spans.map((span) => {
    const place = String(piecesOf(span));
    const rankOf = ({ giver, label }: GivenConcepts): number =>
      2 * +(giver === 'person') + +(label === span.label);
    return byPlace
      .get(place)
      ?.filter(({ label }) => label === span.label || !labelled.has(`${place} ${label}`))
      .sort((a, b) => rankOf(b) - rankOf(a))[0];
  });
}

export const prefixedCode = ({ vocabulary, code }: Link): string =>
  vocabulary ? `${vocabulary}:${code}` : code;

/** The vocabulary's own code for it, if it is the very same code, however its prefix is spelled. */
export function ownCodeIn(vocabulary: Vocabulary, given: Link): string | undefined {
  const prefixed = vocabulary.heading(prefixedCode(given));
  if (prefixed) return prefixed.code;
  const system = knownSystem(given.vocabulary);
  const bare = vocabulary.concept(given.code);
  if (!bare) return undefined;
  if (given.vocabulary === '' || given.vocabulary.toLowerCase() === vocabulary.name.toLowerCase())
    return bare.code;
  // Numbers alone are codes of many systems.
  const isSameSystem = bare.codes.some(
    (own) => own.system === system && own.code === codeIn(system, given.code),
  );
  return isSameSystem || (bare.codes.length === 0 && /\D/.test(given.code)) ? bare.code : undefined;
}

/** The vocabulary's concept for it, by the same code or by one that the concept maps to. */
export function conceptFor(vocabulary: Vocabulary, given: Link): string | undefined {
  const own = ownCodeIn(vocabulary, given);
  if (own !== undefined || (given.vocabulary === '' && !/\D/.test(given.code))) return own;
  const mapped = vocabulary.withCode(given.vocabulary || null, given.code);
  return mapped.length === 1 ? mapped[0] : undefined;
}

/** Whether the linker's concept is the one with this code. */
export function isSameConcept(link: Link, given: Link): boolean {
  const system = knownSystem(given.vocabulary);
  if ([given.code, prefixedCode(given)].includes(link.code)) return true;
  const prefixed = splitCode(link.code);
  return [...link.codes, ...(prefixed ? [prefixed] : [])].some(
    (own) =>
      (given.vocabulary === '' || own.system === system) && own.code === codeIn(own.system, given.code),
  );
}
