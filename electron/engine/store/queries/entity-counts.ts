// How many of a layer's entities pass a filter: by label, and the most frequent mentions.
import type { EntityCounts, EntityFilter } from '../../../contract/entities.ts';
import { readIndexes } from '../block-index/block-index.ts';
import type { Workspace } from '../workspace.ts';
import type { SpanFilter } from './filter.ts';
import { findMatches } from './find-matches.ts';

type Mention = EntityCounts['mentions'][number];

const TOP_MENTIONS = 15;
/** Slices or notes read to count mentions: enough for a million entities. Time and memory then stop growing. */
const MOST_READS = 1000;

const alphabetically = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

export const totalOf = (items: { count: number }[]): number =>
  items.reduce((sum, { count }) => sum + count, 0);

function addTo<Item extends { count: number }>(sums: Map<string, Item>, key: string, item: Item): void {
  const sum = sums.getOrInsert(key, item);
  if (sum !== item) sum.count += item.count;
}

function resultOf(labels: EntityCounts['labels'], mentions: Mention[]): EntityCounts {
  const total = totalOf(labels);
  const mentionsAmong = totalOf(mentions);
  const least =
    Uint32Array.from(mentions, ({ count }) => count)
      .sort()
      .at(-TOP_MENTIONS) ?? 0;
  return {
    total,
    labels: labels.sort((a, b) => b.count - a.count || alphabetically(a.label, b.label)),
    mentions: mentions
      .filter(({ count }) => count >= least)
      .sort((a, b) => b.count - a.count || alphabetically(a.text, b.text) || alphabetically(a.label, b.label))
      .slice(0, TOP_MENTIONS),
    ...(mentionsAmong < total && { mentionsAmong }),
  };
}

/** The first few in this order are spread over the whole layer. */
const scattered = (block: number): number => Math.imul(block, 0x9e3779b1) >>> 0;

/** A count can take seconds, so it awaits `pause` between blocks, when other calls can be answered. */
export async function countEntities(
  workspace: Workspace,
  layerId: number,
  filter: EntityFilter,
  pause: () => Promise<void> = async () => {},
): Promise<EntityCounts> {
  const labels = new Map<string, EntityCounts['labels'][number]>();
  const mentions = new Map<string, Mention>();
  const { blocks, inBlock } = findMatches(workspace, layerId, filter);
  let reads = 0;
  for (const block of blocks.sort((a, b) => scattered(a) - scattered(b))) {
    const countsMentions = reads < MOST_READS || Boolean(filter.patient);
    const counted = readIndexes(workspace, () =>
      inBlock(block).map((matches) => {
        const byLabel = matches.byLabel().filter(({ count }) => count > 0);
        return { byLabel, byMention: countsMentions && byLabel.length > 0 ? matches.byMention() : undefined };
      }),
    );
    for (const { byLabel, byMention } of counted) {
      for (const own of byLabel) addTo(labels, own.label, own);
      for (const own of byMention?.mentions ?? []) addTo(mentions, `${own.label}\0${own.text}`, own);
      reads += byMention?.reads ?? 0;
    }
    await pause();
  }
  return resultOf([...labels.values()], [...mentions.values()]);
}

/** Every mention that passes, which may come more than once. Of a very large layer, only a sample is read. */
export async function countMentions(
  workspace: Workspace,
  layerId: number,
  filter: SpanFilter,
  pause: () => Promise<void> = async () => {},
): Promise<{ mentions: Mention[]; isSample: boolean }> {
  const counted: Mention[][] = [];
  const { blocks, inBlock } = findMatches(workspace, layerId, filter);
  let reads = 0;
  for (const block of blocks.sort((a, b) => scattered(a) - scattered(b))) {
    if (reads >= MOST_READS) return { mentions: counted.flat(), isSample: true };
    for (const own of readIndexes(workspace, () => inBlock(block).map((matches) => matches.byMention()))) {
      counted.push(own.mentions);
      reads += own.reads;
    }
    await pause();
  }
  return { mentions: counted.flat(), isSample: false };
}
