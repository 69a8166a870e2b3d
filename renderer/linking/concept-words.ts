// How concepts, and the choices of them, read in the window.
import type { MentionConcept, Wording, WordingKind } from '../../electron/contract/concepts/choices.ts';
import { SURE_SCORE, type Link } from '../../electron/contract/concepts/links.ts';
import { confidence } from '../common/words.ts';

export const kindNames: Record<WordingKind, string> = {
  problem: 'Problem',
  treatment: 'Treatment',
  test: 'Test',
  any: 'Any label',
};

export const keyOfWording = ({ wording, kind }: Wording): string => `${wording}\t${kind}`;

export const conceptNames = (concepts: Pick<Link, 'name'>[]): string =>
  concepts.map(({ name }) => name).join('; ') || 'No concept';

/** Completes "every mention of …". */
export const wordingText = ({ wording, kind }: Wording): string =>
  `“${wording}”${kind === 'any' ? '' : ` as a ${kind}`}`;

export function causeOfConcept({ concepts: [first], source }: MentionConcept): string {
  if (source === 'mention') return 'Chosen for this mention';
  if (source === 'wording') return 'Chosen for all like it';
  if (source === 'file') return 'From the imported file';
  if (!first) return 'Nothing was close enough';
  return `${first.score < SURE_SCORE ? 'Doubtful, ' : ''}${confidence(first.score)} match in ${first.vocabulary}`;
}
