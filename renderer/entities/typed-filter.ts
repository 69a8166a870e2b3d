import { conceptKey, type Link } from '../../electron/contract/concepts/links.ts';
import type { EntityFilter } from '../../electron/contract/entities.ts';

/** A filter as its fields hold it, with the words still as they were typed. */
export type TypedFilter = Omit<EntityFilter, 'text' | 'headings' | 'concepts'> & {
  text?: string;
  heading?: string;
  concept?: Pick<Link, 'vocabulary' | 'code' | 'name'>;
};

/** A comma separates alternatives, unless it is inside a number. */
const BETWEEN = /(?<!\d),|,(?!\d)/g;

function alternativesIn(typed = ''): string[] | undefined {
  const texts = typed
    .split(BETWEEN)
    .map((text) => text.trim())
    .filter(Boolean);
  return texts.length > 0 ? texts : undefined;
}

/** What to type to find a mention, with its own commas removed so that they do not split it. */
export const typedFor = (mention: string): string => mention.replace(BETWEEN, ' ').replace(/ +/g, ' ');

export function filterOf({ text, exactText, heading, concept, ...rest }: TypedFilter): EntityFilter {
  const texts = alternativesIn(text);
  return {
    ...rest,
    text: texts,
    exactText: texts && exactText,
    headings: alternativesIn(heading),
    concepts: concept && [conceptKey(concept)],
  };
}

/** Whether it names an assertion or a status that is not the patient's own present care. */
export function asksForUnaffirmed({ assertions = [], statuses = [] }: EntityFilter): boolean {
  return assertions.some((own) => own !== 'present') || statuses.some((own) => own !== 'active');
}
