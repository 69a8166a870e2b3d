// The wordings that the linker left unlinked or doubtful, and what a person needs in order to decide them.
import type {
  Candidate,
  Listed,
  QueuedWording,
  Wording,
  WordingQueue,
  WordingUses,
} from '../../../contract/concepts/choices.ts';
import { conceptKey, isUnsettled } from '../../../contract/concepts/links.ts';
import { fitsKind, likeliestConcepts } from '../../linking/candidates.ts';
import { searchConcepts } from '../../linking/vocabulary/search.ts';
import { listChoices } from '../../store/links/wording-choices.ts';
import { spansWithWording, type WordingRow } from '../../store/links/wording-notes.ts';
import { countMentions } from '../../store/queries/entity-counts.ts';
import { inContext } from '../../store/queries/entity-list.ts';
import { toSpan } from '../../store/span-rows.ts';
import type { Workspace } from '../../store/workspace.ts';
import { conceptsOf, mentionOf } from '../../text/document.ts';
import { currentRulebook } from '../pipeline/pipeline.ts';
import { choiceFor, kindOfWording } from './chosen.ts';
import { linkingOfLayer, openLinker } from './open-linker.ts';

const MOST_USES_READ = 500;
const EXAMPLES = 3;
/** Each candidate is chosen with a key from 1 to 9. */
const MOST_CANDIDATES = 9;
const MOST_FOUND = 50;

export async function queueOf(
  workspace: Workspace,
  { layerId, filter, limit }: Listed,
  pause?: () => Promise<void>,
): Promise<WordingQueue> {
  const { mentions, isSample } = await countMentions(
    workspace,
    layerId,
    { ...filter, unsettled: true },
    pause,
  );
  const { kindOf } = currentRulebook(workspace);
  // A decided wording's notes may be waiting to be linked again.
  const decided = new Set(listChoices(workspace).map(({ wording }) => wording));
  const queued = new Map<string, QueuedWording>();
  for (const { text: wording, label, count } of mentions) {
    const kind = kindOfWording(label, kindOf);
    if (!kind || !wording.trim() || (decided.has(wording) && choiceFor(workspace, { wording, kind })))
      continue;
    queued.getOrInsert(`${wording}\t${kind}`, { wording, kind, mentions: 0 }).mentions += count;
  }
  const rows = [...queued]
    .sort(([a, one], [b, other]) => other.mentions - one.mentions || (a < b ? -1 : 1))
    .slice(0, limit)
    .map(([, row]) => row);
  return { total: queued.size, rows, isSample };
}

export function usesOf(workspace: Workspace, layerId: number, { wording, kind }: Wording): WordingUses {
  const { kindOf } = currentRulebook(workspace);
  const isOfKind = ({ label }: WordingRow): boolean => {
    const own = kindOfWording(label, kindOf);
    return own !== undefined && (own === kind || kind === 'any');
  };
  return workspace.read(() => {
    const read = spansWithWording(workspace, layerId, mentionOf(wording))
      .filter(isOfKind)
      .take(MOST_USES_READ + 1)
      .map((row) => ({ row, span: toSpan(row) }))
      .toArray();
    const uses = read.slice(0, MOST_USES_READ);
    const alike = Map.groupBy(uses, ({ span }) => `${isUnsettled(span)} ${conceptsOf(span).map(conceptKey)}`);
    const links = Array.from(alike.values(), (own) => ({
      concepts: conceptsOf(own[0].span),
      mentions: own.length,
      isSure: !isUnsettled(own[0].span),
    })).sort((a, b) => b.mentions - a.mentions);
    const openFirst = uses.toSorted((a, b) => Number(isUnsettled(b.span)) - Number(isUnsettled(a.span)));
    const examples = [...Map.groupBy(openFirst, ({ row }) => row.documentId).values()]
      .slice(0, EXAMPLES)
      .map(([{ row }]) => row);
    return { links, atLeast: read.length > uses.length, examples: inContext(workspace, examples) };
  });
}

/** What the linker makes of the wording alone comes first. */
export function suggestConcepts(
  workspace: Workspace,
  layerId: number,
  { wording, kind, words = '' }: Wording & { words?: string },
): Candidate[] {
  const linking = linkingOfLayer(workspace, layerId);
  const { vocabularies } = linking;
  if (words.trim() !== '') {
    const found = vocabularies.flatMap((own) =>
      searchConcepts(own, words, MOST_FOUND).map((concept) => ({ ...concept, vocabulary: own.name })),
    );
    return found.sort((a, b) => Number(fitsKind(b.kind, kind)) - Number(fitsKind(a.kind, kind)));
  }
  const span = { start: 0, end: wording.length, label: kind };
  const [links] = openLinker(workspace, linking).link(wording, [span], () =>
    kind === 'any' ? undefined : kind,
  );
  const linked = links.flatMap(({ vocabulary, code }) => {
    const heading = vocabularies.find(({ name }) => name === vocabulary)?.heading(code);
    return heading ? { ...heading, vocabulary, matched: heading.name } : [];
  });
  const all = [...linked, ...likeliestConcepts(vocabularies, wording, kind, MOST_CANDIDATES)];
  return Array.from(Map.groupBy(all, conceptKey).values(), ([first]) => first).slice(0, MOST_CANDIDATES);
}
