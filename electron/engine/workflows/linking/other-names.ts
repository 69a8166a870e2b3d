// A search for one of a concept's names also finds the entities that are linked to it, or to a concept below it.
import { conceptKey } from '../../../contract/concepts/links.ts';
import type { EntityFilter, NamedConcept } from '../../../contract/entities.ts';
import { UserError } from '../../../contract/errors.ts';
import { nameKey } from '../../linking/name-key.ts';
import { coreVocabulary } from '../../linking/vocabulary/core.ts';
import type { SpanFilter } from '../../store/queries/filter.ts';
import type { Workspace } from '../../store/workspace.ts';
import { soughtTexts } from '../../text/word-search.ts';
import { resolveConcept } from '../vocabularies/resolve-concept.ts';
import { linkingOfLayer } from './open-linker.ts';

type Found = NamedConcept & { keys: string[] };

/** An abbreviation stands for its usual senses alone, and words with a star name nothing. */
function conceptsNamed(workspace: Workspace, layerId: number, { text, exactText }: EntityFilter): Found[] {
  const keys = exactText
    ? []
    : soughtTexts(text).flatMap((typed) => (typed.includes('*') ? [] : nameKey(typed)));
  if (keys.length === 0) return [];
  const vocabularies = new Set([...linkingOfLayer(workspace, layerId).vocabularies, coreVocabulary()]);
  const named = [...vocabularies].flatMap((vocabulary) =>
    keys
      .flatMap((key) => (key ? vocabulary.named(key) : []))
      .filter(({ role, kind }) => role !== 'ambiguous' && role !== 'related' && kind !== 'other')
      .map(({ code }) => ({ vocabulary: vocabulary.name, code })),
  );
  return [...Map.groupBy(named, conceptKey).values()].flatMap(([{ vocabulary, code }]) => {
    try {
      const sought = { concept: code, vocabulary, isBounded: false };
      const { concept, below, keys: all } = resolveConcept(workspace, layerId, sought);
      return { vocabulary, code, name: concept.name, below: below.length, keys: all };
    } catch (error) {
      // The layer's vocabularies have no counterpart of a built-in concept, so only the words are sought.
      if (error instanceof UserError && error.code === 'not-found') return [];
      throw error;
    }
  });
}

/** The concepts that a filter's words are taken to name. */
export const listNamedConcepts = (
  workspace: Workspace,
  layerId: number,
  filter: EntityFilter,
): NamedConcept[] =>
  conceptsNamed(workspace, layerId, filter).map(({ vocabulary, code, name, below }) => ({
    vocabulary,
    code,
    name,
    below,
  }));

export function withOtherNames(workspace: Workspace, layerId: number, filter: EntityFilter): SpanFilter {
  const keys = new Set(conceptsNamed(workspace, layerId, filter).flatMap((found) => found.keys));
  return keys.size > 0 ? { ...filter, orConcepts: [...keys] } : filter;
}
