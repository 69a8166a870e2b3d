import type { EntityFilter } from '../../electron/contract/entities.ts';
import { assertionNames } from '../../electron/contract/rules.ts';
import { confidence } from '../common/words.ts';

/** Each completes "Only entities …". */
export function conditionsOf(filter: EntityFilter): string[] {
  const { labels, text, minConfidence, assertions, sections, notSections, types, from, to, patient } = filter;
  return [
    labels && `labelled ${labels.join(' or ')}`,
    text && `containing “${text}”`,
    assertions && `that are ${assertions.map((own) => assertionNames[own].toLowerCase()).join(' or ')}`,
    sections && `in ${sections.join(' or ')}`,
    notSections && `not in ${notSections.join(' or ')}`,
    minConfidence && `with at least ${confidence(minConfidence)} confidence`,
    types && `in notes of the type ${types.join(' or ')}`,
    from && `from ${from}`,
    to && `up to ${to}`,
    patient && `of patient ${patient}`,
  ].filter((condition) => typeof condition === 'string' && condition !== '') as string[];
}
