// What a layer has to filter by.
import type { EntityFacets, EntityFilter } from '../../../contract/entities.ts';
import { statuses } from '../../../contract/records.ts';
import { mentionOf } from '../../text/document.ts';
import { BLOCK_SIZE, blocksOfCorpus, blocksOfLayer } from '../blocks.ts';
import { matchesIn } from '../digests/block-matches.ts';
import { folded } from '../digests/columns.ts';
import { Digest, readDigests, unlessTooLarge } from '../digests/digest.ts';
import { headingsIn } from '../digests/heading-index.ts';
import { noteDigest, type NoteParts } from '../digests/note-digest.ts';
import type { Head } from '../digests/span-digest.ts';
import { layerWithId } from '../layers.ts';
import { currentEdition } from '../rules.ts';
import type { SpanFilter } from '../span-rows.ts';
import type { Workspace } from '../workspace.ts';

const MOST_TYPES = 500;
const MOST_HEADINGS = 200;
/** Headings are only suggested, so those of a few blocks will do. */
const BLOCKS_FOR_HEADINGS = 8;

const distinct = (values: string[]): string[] => [...new Set(values)].filter(Boolean).sort();

type SpanHead = Pick<Head, 'labels' | 'sections' | 'statuses'> &
  Record<'hasHistorical' | 'marksDrugs', boolean>;

function spanHeads(workspace: Workspace, layerId: number): SpanHead[] {
  const fromDigests = (): SpanHead[] =>
    Array.from(matchesIn(workspace, layerId, {}), ({ head: { kinds, ...names } }) => ({
      ...names,
      hasHistorical: kinds.historical.includes(1),
      marksDrugs: kinds.isDrug.includes(1),
    }));
  return (
    readDigests(workspace, () => unlessTooLarge(fromDigests)) ??
    workspace
      .sql<[string, string, string, number, number]>(
        `SELECT DISTINCT label, coalesce(section, ''), coalesce(status, ''), historical, is_drug
         FROM spans WHERE layer_id = ?`,
      )
      .raw()
      .all(layerId)
      .map(([label, section, status, historical, isDrug]) => ({
        labels: [label],
        sections: [section],
        statuses: [status],
        hasHistorical: historical === 1,
        marksDrugs: isDrug === 1,
      }))
  );
}

function frequentHeadings(workspace: Workspace, layerId: number): string[] {
  const all = blocksOfLayer(workspace, layerId);
  const blocks = all.filter((_, at) => at % Math.ceil(all.length / BLOCKS_FOR_HEADINGS) === 0);
  const fromDigests = (): [string, number][] =>
    [...matchesIn(workspace, layerId, {}, blocks)].flatMap(({ spans }) => headingsIn(spans));
  const counted =
    readDigests(workspace, () => unlessTooLarge(fromDigests)) ??
    workspace
      .sql<[string, number]>(
        `SELECT heading, count(*) FROM spans WHERE layer_id = ? AND heading != ''
         AND document_id / ${BLOCK_SIZE} IN (SELECT value FROM json_each(?)) GROUP BY heading`,
      )
      .raw()
      .all(layerId, JSON.stringify(blocks));
  const counts = new Map<string, number>();
  for (const [heading, count] of counted) {
    const name = mentionOf(heading).replace(/[ :]+$/, '');
    counts.set(name, (counts.get(name) ?? 0) + count);
  }
  return distinct([...counts.keys()])
    .sort((a, b) => counts.get(b)! - counts.get(a)!)
    .slice(0, MOST_HEADINGS)
    .sort();
}

function noteHeads(workspace: Workspace, layerId: number): NoteParts['head'][] {
  return readDigests(workspace, () => {
    const corpusId = layerWithId(workspace, layerId)?.corpusId ?? 0;
    return blocksOfCorpus(workspace, corpusId).map(({ block }) =>
      new Digest(workspace, noteDigest, corpusId, block).part('head'),
    );
  });
}

const labelsIn = (heads: SpanHead[]): string[] => distinct(heads.flatMap(({ labels }) => labels));

export const labelsOf = (workspace: Workspace, layerId: number): string[] =>
  labelsIn(spanHeads(workspace, layerId));

function drugLabelsIn(workspace: Workspace, heads: SpanHead[]): string[] {
  const { kindOf } = currentEdition(workspace).rulebook;
  return labelsIn(heads).filter((label) => kindOf(label) === 'drug');
}

/** The filter, narrowed to what a model took for drugs and to the labels that stand for them. */
export function onlyDrugs(workspace: Workspace, layerId: number, filter: EntityFilter): SpanFilter {
  return { ...filter, drugs: { labels: drugLabelsIn(workspace, spanHeads(workspace, layerId)) } };
}

/** One spelling of each. */
function typesIn(heads: NoteParts['head'][]): string[] {
  const spellings = Map.groupBy(distinct(heads.flatMap(({ types }) => types)), folded);
  return [...spellings.keys()].sort().map((type) => spellings.get(type)![0]);
}

export const typesOf = (workspace: Workspace, layerId: number): string[] =>
  typesIn(noteHeads(workspace, layerId));

export function facetsOf(workspace: Workspace, layerId: number): EntityFacets {
  const [spans, notes] = [spanHeads(workspace, layerId), noteHeads(workspace, layerId)];
  return {
    sections: distinct(spans.flatMap(({ sections }) => sections)),
    headings: frequentHeadings(workspace, layerId),
    statuses: statuses.filter((status) => spans.some((head) => head.statuses.includes(status))),
    types: typesIn(notes).slice(0, MOST_TYPES),
    hasDates: notes.some(({ hasDates }) => hasDates),
    hasPatients: notes.some(({ hasPatients }) => hasPatients),
    hasHistorical: spans.some(({ hasHistorical }) => hasHistorical),
    hasDrugs: spans.some(({ marksDrugs }) => marksDrugs) || drugLabelsIn(workspace, spans).length > 0,
  };
}
