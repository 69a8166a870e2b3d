// How many of a layer's entities pass a filter: by label, and the most frequent mentions.
import type { EntityCounts, EntityFilter } from '../../../contract/entities.ts';
import { blocksOfLayer } from '../blocks.ts';
import { digestsServe, matchesIn, type BlockMatches } from '../digests/block-matches.ts';
import { stringAt } from '../digests/columns.ts';
import { readDigests, unlessTooLarge } from '../digests/digest.ts';
import { SORTED_SLICES } from '../digests/span-digest.ts';
import { entityCondition, spanCondition } from '../span-rows.ts';
import type { Workspace } from '../workspace.ts';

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

function addMentions(counted: Counted, block: BlockMatches): void {
  const { head, kinds, slots } = block;
  const marks = block.rankMarks();
  const pieces = block.ranks.flatMap((stretch) => SORTED_SLICES.over(stretch));
  for (const { slice, from, to } of pieces) {
    const own = block.spans.part(`by text ${slice}`);
    let [mention, ofLabels] = [-1, [] as Mention[]];
    for (let at = from; at < to; at++) {
      if (!kinds[own.kinds[at]] || !slots[own.slots[at]]) continue;
      if (marks && !marks[slice * SORTED_SLICES.size + at]) continue;
      if (own.mentions[at] !== mention) [mention, ofLabels] = [own.mentions[at], []];
      const label = head.kinds.label[own.kinds[at]];
      if (!ofLabels[label]) {
        ofLabels[label] = { text: stringAt(own.texts, mention), label: head.labels[label], count: 0 };
        counted.mentions.push(ofLabels[label]);
      }
      ofLabels[label].count++;
    }
  }
  counted.readings += new Set(pieces.map(({ slice }) => slice)).size;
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
  if (block.seeksText || totalOf(labels) > block.size / SORTED_SLICES.size) {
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

function countRows(workspace: Workspace, layerId: number, filter: EntityFilter): EntityCounts {
  const { sql, values } = entityCondition(layerId, filter);
  const mentions = mentionsWhere(workspace, sql, values);
  return resultOf([
    { labels: mentions.map(({ label, count }) => ({ label, count })), mentions, readings: 0 },
  ]);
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
  if (!digestsServe(filter)) return countRows(workspace, layerId, filter);
  const counted: Counted[] = [];
  let readings = 0;
  for (const number of blocksOfLayer(workspace, layerId).sort((a, b) => scattered(a) - scattered(b))) {
    const fromDigests = (): Counted[] =>
      Array.from(matchesIn(workspace, layerId, filter, [number]), (block) =>
        countBlock(workspace, layerId, filter, block, readings < MOST_READINGS),
      );
    const own = readDigests(workspace, () => unlessTooLarge(fromDigests));
    if (!own) return countRows(workspace, layerId, filter);
    counted.push(...own);
    readings += own[0]?.readings ?? 0;
    await pause();
  }
  return resultOf(counted);
}
