// What the command line and the window both say of linking.
import { plural } from '../quantities.ts';
import type { LinkScore, LinkSummary } from './links.ts';

const entities = (count: number): string => plural(count, 'entity', 'entities');

export const linkScoreText = ({ mentions, linked, right, accuracy }: LinkScore): string =>
  `Against the codes of ${plural(mentions, 'annotation')}, the linker is right for ${accuracy.toFixed(1)}%. It gives another concept to ${linked - right}, and none to ${mentions - linked}.`;

export function linkLines({
  entities: all,
  linked,
  given,
  matched,
  vocabularies,
  score,
}: LinkSummary): string[] {
  return [
    `Linked to ${vocabularies.join(', ')}: ${linked.toLocaleString('en')} of ${entities(all)}.`,
    given > 0 && `Kept with the code that a file or a person gave: ${entities(given)}.`,
    matched > 0 && `Found by name where the model had marked nothing: ${entities(matched)}.`,
    score && linkScoreText(score),
  ].filter((line) => typeof line === 'string');
}
