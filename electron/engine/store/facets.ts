// What a layer has to filter by.
import type { EntityFacets } from '../../contract/entities.ts';
import { blocksOfCorpus } from './blocks.ts';
import { matchesIn } from './digests/block-matches.ts';
import { folded } from './digests/columns.ts';
import { Digest, readDigests, unlessTooLarge } from './digests/digest.ts';
import { noteDigest, type NoteParts } from './digests/note-digest.ts';
import type { Head } from './digests/span-digest.ts';
import { layerWithId } from './layers.ts';
import { currentEdition } from './rules.ts';
import type { Workspace } from './workspace.ts';

const MOST_TYPES = 500;

const distinct = (values: string[]): string[] => [...new Set(values)].filter(Boolean).sort();

function spanHeads(workspace: Workspace, layerId: number): Pick<Head, 'labels' | 'sections'>[] {
  const fromDigests = (): Head[] => Array.from(matchesIn(workspace, layerId, {}), ({ head }) => head);
  return (
    readDigests(workspace, () => unlessTooLarge(fromDigests)) ??
    workspace
      .sql<[string, string]>("SELECT DISTINCT label, coalesce(section, '') FROM spans WHERE layer_id = ?")
      .raw()
      .all(layerId)
      .map(([label, section]) => ({ labels: [label], sections: [section] }))
  );
}

function noteHeads(workspace: Workspace, layerId: number): NoteParts['head'][] {
  return readDigests(workspace, () => {
    const corpusId = layerWithId(workspace, layerId)?.corpusId ?? 0;
    return blocksOfCorpus(workspace, corpusId).map(({ block }) =>
      new Digest(workspace, noteDigest, corpusId, block).part('head'),
    );
  });
}

export function drugLabelsOf(
  workspace: Workspace,
  layerId: number,
  heads = spanHeads(workspace, layerId),
): string[] {
  const { kindOf } = currentEdition(workspace).rulebook;
  return distinct(heads.flatMap(({ labels }) => labels)).filter((label) => kindOf(label) === 'drug');
}

export function facetsOf(workspace: Workspace, layerId: number): EntityFacets {
  const [spans, notes] = [spanHeads(workspace, layerId), noteHeads(workspace, layerId)];
  const spellings = Map.groupBy(distinct(notes.flatMap(({ types }) => types)), folded);
  return {
    sections: distinct(spans.flatMap(({ sections }) => sections)),
    types: [...spellings.keys()]
      .sort()
      .slice(0, MOST_TYPES)
      .map((type) => spellings.get(type)![0]),
    hasDates: notes.some(({ hasDates }) => hasDates),
    hasPatients: notes.some(({ hasPatients }) => hasPatients),
    drugLabels: drugLabelsOf(workspace, layerId, spans),
  };
}
