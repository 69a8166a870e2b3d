import type { EntityFilter } from '../../electron/contract/entities.ts';
import { statusNames } from '../../electron/contract/records.ts';
import { assertionNames } from '../../electron/contract/rules.ts';
import { confidence } from '../common/words.ts';

const quoted = (texts: string | string[]): string =>
  [texts]
    .flat()
    .map((text) => `“${text}”`)
    .join(' or ');

/** Each completes "Only entities …". */
export function conditionsOf(filter: EntityFilter): string[] {
  const { labels, assertions, statuses, affirmed, historical, minConfidence } = filter;
  const { text, headings, sections, notSections, types, from, to, patient } = filter;
  return [
    labels && `labelled ${labels.join(' or ')}`,
    text && `with the words ${quoted(text)}${filter.exactText ? '' : ' (or a concept so named)'}`,
    filter.concepts && 'with the chosen concept',
    assertions && `that are ${assertions.map((own) => assertionNames[own].toLowerCase()).join(' or ')}`,
    statuses && `with the status ${quoted(statuses.map((own) => statusNames[own].toLowerCase()))}`,
    affirmed && 'that are present and, if they have a status, active',
    historical !== undefined && `that are ${historical ? '' : 'not '}historical`,
    filter.doubtful && 'that rest on a doubtful word of a scan',
    headings && `under a heading with the words ${quoted(headings)}`,
    sections && `in ${sections.join(' or ')}`,
    notSections && `not in ${notSections.join(' or ')}`,
    minConfidence && `with at least ${confidence(minConfidence)} confidence`,
    types && `in notes of the type ${types.join(' or ')}`,
    from && `from ${from}`,
    to && `up to ${to}`,
    patient && `of patient ${patient}`,
  ].filter((condition) => typeof condition === 'string' && condition !== '') as string[];
}
