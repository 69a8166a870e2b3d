// How many of a layer's entities pass a filter: by label, and the most frequent mentions.
import type { EntityCounts, EntityFilter } from '../../contract/entities.ts';
import { blocksOfLayer } from './blocks.ts';
import { digestsServe, matchesIn, type BlockMatches } from './digests/block-matches.ts';
import { SLICE, stringAt } from './digests/columns.ts';
import { readDigests } from './digests/digest.ts';
import { entityCondition, spanCondition } from './span-rows.ts';
import type { Workspace } from './workspace.ts';

type Mention = EntityCounts['mentions'][number];

const TOP_MENTIONS = 15;
/** Slices or notes read to count mentions: enough for a million entities. Time and memory then stop growing. */
const MOST_READINGS = 1000;

const alphabetically = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

function mentionsWhere(workspace: Workspace, sql: string, values: object): Mention[] {
  return workspace
    .sql<Mention>(
      `SELECT mention AS text, label, count(*) AS count FROM spans WHERE ${sql} GROUP BY mention, label`,
    )
    .all(values);
}

/** A label or a mention may come more than once. */
interface Counted {
  labels: EntityCounts['labels'];
  mentions: Mention[];
  readings: number;
}

function summed<Item extends { count: number }>(items: Item[], keyOf: (item: Item) => string): Item[] {
  const sums = new Map<string, Item>();
  for (const item of items) {
    const sum = sums.getOrInsert(keyOf(item), item);
    if (sum !== item) sum.count += item.count;
  }
  return [...sums.values()];
}

const totalOf = (items: { count: number }[]): number => items.reduce((sum, { count }) => sum + count, 0);

function resultOf(counted: Counted[]): EntityCounts {
  const labels = summed(
    counted.flatMap((own) => own.labels),
    ({ label }) => label,
  ).filter(({ count }) => count > 0);
  const mentions = summed(
    counted.flatMap((own) => own.mentions),
    ({ text, label }) => `${label}\0${text}`,
  );
  const [total, mentionsAmong] = [totalOf(labels), totalOf(mentions)];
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

/** For each slice of the spans in the order of their texts, the places in it of those that may pass. */
function* placesIn(block: BlockMatches): Generator<[slice: number, places: number[]]> {
  if (block.text) {
    for (const [slice, ranks] of Map.groupBy(block.withText.ranks, (rank) => Math.floor(rank / SLICE)))
      yield [slice, ranks.map((rank) => rank % SLICE)];
    return;
  }
  const [spans, all] = [block.countOf(), Array.from({ length: SLICE }, (_, at) => at)];
  for (let start = 0; start < spans; start += SLICE) yield [start / SLICE, all.slice(0, spans - start)];
}

function addMentions(counted: Counted, block: BlockMatches): void {
  const [{ labels, kinds }, passingKinds, passingSlots] = [block.head, block.kinds, block.slots];
  for (const [slice, places] of placesIn(block)) {
    const own = block.spans.part(`by text ${slice}`);
    const counts = new Map<number, number>();
    for (const at of places) {
      if (!passingKinds[own.kinds[at]] || !passingSlots[own.slots[at]]) continue;
      const key = kinds.label[own.kinds[at]] * SLICE + own.mentions[at];
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    for (const [key, count] of counts)
      counted.mentions.push({
        text: stringAt(own.texts, key % SLICE),
        label: labels[Math.floor(key / SLICE)],
        count,
      });
    counted.readings++;
  }
}

function countBlock(
  workspace: Workspace,
  layerId: number,
  filter: EntityFilter,
  block: BlockMatches,
  withMentions: boolean,
): Counted {
  const labels = block.byLabel().map((count, label) => ({ label: block.head.labels[label], count }));
  const counted: Counted = { labels, mentions: [], readings: 0 };
  if (!withMentions || totalOf(labels) === 0) return counted;
  if (block.text || totalOf(labels) > block.countOf() / SLICE) {
    addMentions(counted, block);
    return counted;
  }
  // So few are sooner read from their rows.
  const { sql, values } = spanCondition(layerId, filter);
  const ids = block.documentIds();
  const mentions = ids.flatMap((documentId) =>
    mentionsWhere(workspace, `document_id = @documentId AND ${sql}`, { ...values, documentId }),
  );
  return { labels, mentions, readings: ids.length };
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
  if (!digestsServe(filter)) {
    const { sql, values } = entityCondition(layerId, filter);
    const mentions = mentionsWhere(workspace, sql, values);
    return resultOf([
      { labels: mentions.map(({ label, count }) => ({ label, count })), mentions, readings: 0 },
    ]);
  }
  const counted: Counted[] = [];
  let readings = 0;
  for (const number of blocksOfLayer(workspace, layerId).sort((a, b) => scattered(a) - scattered(b))) {
    const own = readDigests(workspace, () =>
      matchesIn(workspace, layerId, filter, [number])
        .map((block) => countBlock(workspace, layerId, filter, block, readings < MOST_READINGS))
        .toArray(),
    );
    counted.push(...own);
    readings += own[0]?.readings ?? 0;
    await pause();
  }
  return resultOf(counted);
}
