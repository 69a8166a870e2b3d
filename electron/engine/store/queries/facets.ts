// What a layer has to filter by.
import type { EntityFacets, EntityFilter } from '../../../contract/entities.ts';
import { statuses } from '../../../contract/records.ts';
import { kindsOfLabels } from '../../clinical/entry-fields.ts';
import { mentionOf } from '../../text/document.ts';
import { BlockIndex, readIndexes } from '../block-index/block-index.ts';
import { noteIndex, type NoteParts } from '../block-index/note-index.ts';
import { blocksOfCorpus, blocksOfLayer } from '../blocks.ts';
import { layerWithId } from '../layers.ts';
import { rulesOf } from '../rules.ts';
import { hasDoubtsIn } from '../scans/doubtful-words.ts';
import type { Workspace } from '../workspace.ts';
import { lowerAscii, type KindColumn, type SpanFilter, type Value } from './filter.ts';
import { findMatches } from './find-matches.ts';

const MOST_TYPES = 500;
const MOST_HEADINGS = 200;
/** Headings are only suggested, so those of a few blocks will do. */
const BLOCKS_FOR_HEADINGS = 8;

const distinct = (values: Iterable<Value>): string[] =>
  [...new Set(values)].filter(Boolean).map(String).sort();

function valuesIn<Name extends KindColumn>(
  workspace: Workspace,
  layerId: number,
  columns: Name[],
): Record<Name, Set<Value>> {
  const found = Object.fromEntries(columns.map((column) => [column, new Set()])) as Record<Name, Set<Value>>;
  readIndexes(workspace, () => {
    const { blocks, inBlock } = findMatches(workspace, layerId, {});
    for (const matches of blocks.values().flatMap(inBlock))
      for (const column of columns) for (const value of matches.valuesOf(column)) found[column].add(value);
  });
  return found;
}

function frequentHeadings(workspace: Workspace, layerId: number): string[] {
  const { blocks, inBlock } = findMatches(workspace, layerId, {});
  const sample = blocks.filter((_, at) => at % Math.ceil(blocks.length / BLOCKS_FOR_HEADINGS) === 0);
  const counted = readIndexes(workspace, () =>
    sample.flatMap(inBlock).flatMap((matches) => matches.byHeading()),
  );
  const counts = new Map<string, number>();
  for (const { heading, count } of counted) {
    const name = mentionOf(heading).replace(/[ :]+$/, '');
    counts.set(name, (counts.get(name) ?? 0) + count);
  }
  return distinct(counts.keys())
    .sort((a, b) => counts.get(b)! - counts.get(a)!)
    .slice(0, MOST_HEADINGS)
    .sort();
}

function noteHeads(workspace: Workspace, layerId: number): NoteParts['head'][] {
  return readIndexes(workspace, () => {
    const corpusId = layerWithId(workspace, layerId)?.corpusId ?? 0;
    return blocksOfCorpus(workspace, corpusId).map(({ block }) =>
      new BlockIndex(workspace, noteIndex, corpusId, block).part('head'),
    );
  });
}

export const labelsOf = (workspace: Workspace, layerId: number): string[] =>
  distinct(valuesIn(workspace, layerId, ['label']).label);

function drugLabelsIn(workspace: Workspace, labels: string[]): string[] {
  const kindOf = kindsOfLabels(rulesOf(workspace));
  return labels.filter((label) => kindOf(label) === 'drug');
}

/** The filter, narrowed to what a model took for drugs and to the labels that stand for them. */
export function onlyDrugs(workspace: Workspace, layerId: number, filter: EntityFilter): SpanFilter {
  return { ...filter, drugs: { labels: drugLabelsIn(workspace, labelsOf(workspace, layerId)) } };
}

/** One spelling of each. */
function typesIn(heads: NoteParts['head'][]): string[] {
  const spellings = Map.groupBy(distinct(heads.flatMap(({ types }) => types)), lowerAscii);
  return [...spellings.keys()].sort().map((type) => spellings.get(type)![0]);
}

export const typesOf = (workspace: Workspace, layerId: number): string[] =>
  typesIn(noteHeads(workspace, layerId));

export function facetsOf(workspace: Workspace, layerId: number): EntityFacets {
  const spans = valuesIn(workspace, layerId, ['label', 'section', 'status', 'historical', 'isDrug']);
  const notes = noteHeads(workspace, layerId);
  return {
    sections: distinct(spans.section),
    headings: frequentHeadings(workspace, layerId),
    statuses: statuses.filter((status) => spans.status.has(status)),
    types: typesIn(notes).slice(0, MOST_TYPES),
    hasDates: notes.some(({ hasDates }) => hasDates),
    hasPatients: notes.some(({ hasPatients }) => hasPatients),
    hasHistorical: spans.historical.has(1),
    hasDoubtful: blocksOfLayer(workspace, layerId).some((block) => hasDoubtsIn(workspace, layerId, block)),
    hasDrugs: spans.isDrug.has(1) || drugLabelsIn(workspace, distinct(spans.label)).length > 0,
  };
}
