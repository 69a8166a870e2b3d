// Helps someone who is building a cohort to choose its concepts.
import type { CallOutput, CheckedInput } from '../../../contract/calls.ts';
import type { ConceptMeaning } from '../../../contract/cohorts/cohorts.ts';
import { conceptKey } from '../../../contract/concepts/links.ts';
import { nameKey } from '../../linking/name-key.ts';
import { searchConcepts } from '../../linking/vocabulary/search.ts';
import { impliedUnit, unitsOf } from '../../measurements/filter.ts';
import { sampledMentions } from '../../store/cohorts/sample.ts';
import type { Workspace } from '../../store/workspace.ts';
import { linkingOfLayer } from '../linking/open-linker.ts';
import { resolveConcept } from '../vocabularies/resolve-concept.ts';
import { layerOfCohort } from './plan.ts';

const MOST_OFFERED = 8;
const MOST_CONSIDERED = 60;
const MOST_NAMED_BELOW = 8;

/** What was typed in full comes first, and then what the notes mention most, which one block of them shows. */
export function offeredConcepts(
  workspace: Workspace,
  { words, ...source }: CheckedInput<'cohorts.search'>,
): CallOutput<'cohorts.search'> {
  const layerId = layerOfCohort(workspace, source);
  const candidates = linkingOfLayer(workspace, layerId).vocabularies.flatMap((vocabulary) =>
    searchConcepts(vocabulary, words, MOST_CONSIDERED).map((found, rank) => {
      const codes = [found.code, ...vocabulary.childrenOf(found.code).slice(0, MOST_CONSIDERED)];
      return {
        concept: { ...found, vocabulary: vocabulary.name },
        keys: codes.map((code) => conceptKey({ vocabulary: vocabulary.name, code })),
        isExact: nameKey(found.matched) === nameKey(words),
        rank,
      };
    }),
  );
  const mentions = sampledMentions(
    workspace,
    layerId,
    candidates.map(({ keys }) => ({ concepts: keys })),
  );
  return candidates
    .map((own, at) => ({ ...own, mentions: own.isExact ? 0 : mentions[at] }))
    .sort((a, b) => Number(b.isExact) - Number(a.isExact) || b.mentions - a.mentions || a.rank - b.rank)
    .slice(0, MOST_OFFERED)
    .map(({ concept }) => concept);
}

export function meaningOf(workspace: Workspace, sought: CheckedInput<'cohorts.concept'>): ConceptMeaning {
  const { vocabulary, concept, below } = resolveConcept(workspace, layerOfCohort(workspace, sought), sought);
  const { code, name, kind } = concept;
  const implied = impliedUnit(concept, sought);
  const names = below.slice(0, MOST_NAMED_BELOW).flatMap((own) => vocabulary.heading(own)?.name ?? []);
  return {
    vocabulary: vocabulary.name,
    code,
    name,
    kind,
    below: { count: below.length, names },
    units: unitsOf(concept).toSorted((a, b) => Number(b === implied) - Number(a === implied)),
  };
}
