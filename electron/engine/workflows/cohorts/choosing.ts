// Helps someone who is building a cohort to choose its concepts.
import type { CallOutput, CheckedInput } from '../../../contract/calls.ts';
import type { ConceptMeaning } from '../../../contract/cohorts/cohorts.ts';
import { searchConcepts } from '../../linking/vocabulary/search.ts';
import { unitsOf } from '../../measurements/filter.ts';
import type { Workspace } from '../../store/workspace.ts';
import { linkingOfLayer } from '../linking/open-linker.ts';
import { resolveConcept } from './concepts.ts';
import { layerOfCohort } from './plan.ts';

const MOST_OFFERED = 8;
const MOST_NAMED_BELOW = 12;

export function offeredConcepts(
  workspace: Workspace,
  { words, ...source }: CheckedInput<'cohorts.search'>,
): CallOutput<'cohorts.search'> {
  const { vocabularies } = linkingOfLayer(workspace, layerOfCohort(workspace, source));
  // The best of each vocabulary come first.
  return vocabularies
    .flatMap((vocabulary) =>
      searchConcepts(vocabulary, words, MOST_OFFERED).map((found, rank) => ({
        rank,
        concept: { ...found, vocabulary: vocabulary.name },
      })),
    )
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_OFFERED)
    .map(({ concept }) => concept);
}

export function meaningOf(workspace: Workspace, sought: CheckedInput<'cohorts.concept'>): ConceptMeaning {
  const { vocabulary, concept, below } = resolveConcept(workspace, layerOfCohort(workspace, sought), sought);
  const { code, name, kind } = concept;
  const names = below.slice(0, MOST_NAMED_BELOW).flatMap((own) => vocabulary.heading(own)?.name ?? []);
  return {
    vocabulary: vocabulary.name,
    code,
    name,
    kind,
    below: { count: below.length, names },
    units: unitsOf(concept),
  };
}
