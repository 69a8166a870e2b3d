// Whether a concept, or a code's title, would say more than a mention does.
import { isMinorWord, stemsOf } from '../../linking/name-key.ts';
import type { Code, Concept } from '../../linking/vocabulary.ts';
import { MANNERS, MODIFIERS, SALTS, stemSet, TRAILING } from '../../linking/word-lists.ts';
import type { Span } from '../../text/document.ts';

/** With or without these, a denial denies the same thing. */
const IDLE = stemSet(`
  a any her his their your my our this that these those other further or nor history hx evidence sign symptom complaint
  episode known diagnosis disease disorder problem issue therapy treatment tablet pill procedure`);
const ALTERNATIVES = stemSet('or versus vs');

/** Such a code is for the cases that no other code of its classification takes. */
const RESIDUAL = /\b(?:unspecified|unsp|nos|nec|other|not otherwise|not elsewhere)\b/i;
/** A classification assumes these where a record is silent. */
const ASSUMED = /\b(?:without|uncomplicated|not intractable|initial|subsequent|sequela|other)\b/gi;

export const isClassification = ({ system }: Code): boolean => system.startsWith('ICD');

export const wordsOfConcept = ({ name, synonyms }: Concept): Set<string> =>
  new Set([name, ...synonyms.map(({ text }) => text)].flatMap(stemsOf));

/** The words of a mention that no name of its concepts has, as the "left" of "left knee pain". */
export const wordsLeftOut = (mention: string, named: Set<string>[]): string[] =>
  stemsOf(mention).filter((stem) => !isMinorWord(stem) && !named.some((words) => words.has(stem)));

const isNarrower = (leftOut: string[]): boolean =>
  leftOut.some((stem) => !IDLE.has(stem) && !SALTS.has(stem) && !TRAILING.test.has(stem));

/** A "repeat potassium" is the same test, and a "pleural glucose" is not. */
export const isAnotherTest = (leftOut: string[]): boolean =>
  isNarrower(leftOut.filter((stem) => !MODIFIERS.has(stem) && !MANNERS.test.has(stem)));

/** "No left knee pain" does not deny knee pain, and "atelectasis or pneumonia" affirms neither. */
export function overstates({ assertion, status = 'active' }: Span, leftOut: string[]): boolean {
  if (assertion === 'absent' || (status !== 'active' && status !== 'planned')) return isNarrower(leftOut);
  return assertion === 'present' && leftOut.some((stem) => ALTERNATIVES.has(stem));
}

export const assumesMore = (title: string, mention: string): boolean =>
  (title.match(ASSUMED) ?? []).some((words) => !mention.toLowerCase().includes(words.toLowerCase()));

/** "Unspecified" is untrue of a mention that specifies. A code whose title is not known may be such a one. */
export function classifies(title: string | undefined, mention: string, leftOut: string[]): boolean {
  if (title !== undefined && assumesMore(title, mention)) return false;
  return !isNarrower(leftOut) || (title !== undefined && !RESIDUAL.test(title));
}
