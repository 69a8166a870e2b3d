// A patient's evidence in the order that the keys step through it.
import type { CriterionEvidence, Mention, Mentions } from '../../electron/contract/cohorts/cohorts.ts';
import type { Chart } from '../../electron/contract/cohorts/review.ts';
import { conceptKey } from '../../electron/contract/concepts/links.ts';
import type { Span } from '../../electron/contract/records.ts';

export interface EvidenceGroup {
  criterion: CriterionEvidence;
  /** Those that have a mention. The mentions that count come first, and have no title. */
  parts: { title?: string; mentions: Mentions }[];
}

const NO_ENTITY = 'Its words, with no such entity';

export function groupsOf({ criteria, missedWords }: Chart): EvidenceGroup[] {
  return criteria.map((criterion) => {
    const rows = missedWords
      .filter((own) => own.criterion === criterion.name)
      .map((own) => ({ ...own, label: '' }));
    const parts = [
      { mentions: criterion.counted },
      ...(criterion.otherEvent ? [{ title: 'The other event', mentions: criterion.otherEvent }] : []),
      { title: NO_ENTITY, mentions: { total: rows.length, rows } },
      { title: 'Mentions that do not count', mentions: criterion.notCounted },
    ];
    return { criterion, parts: parts.filter(({ mentions }) => mentions.total > 0) };
  });
}

export const mentionsIn = (groups: EvidenceGroup[]): Mention[] =>
  groups.flatMap(({ parts }) => parts.flatMap(({ mentions }) => mentions.rows));

/** Whether an entity of a note is evidence, or lies on missed words. A chart lists only the latest of many mentions, hence their concepts. */
export function evidenceIn(allMentions: Mention[], documentId: number): (span: Span) => boolean {
  const concepts = new Set(allMentions.flatMap(({ concept }) => (concept ? conceptKey(concept) : [])));
  const here = allMentions.filter((own) => own.documentId === documentId);
  return ({ start, end, concept }) =>
    here.some((own) => own.start < end && start < own.end) ||
    (concept !== undefined && concepts.has(conceptKey(concept)));
}

/** For a possible miss, the words of the criterion that it is about. */
export function firstMention(groups: EvidenceGroup[], missed?: string): Mention | undefined {
  const own = groups.find(({ criterion }) => criterion.name === missed);
  return own?.parts.find(({ title }) => title === NO_ENTITY)?.mentions.rows[0] ?? mentionsIn(groups).at(0);
}
