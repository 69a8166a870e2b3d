// Looking through a vocabulary, for the window and the command line.
import type { Concept, FoundConcept, ListedConcept } from '../../../contract/concepts/concept.ts';
import type { ConceptView } from '../../../contract/concepts/vocabularies.ts';
import { UserError } from '../../../contract/errors.ts';
import { equivalentsIn } from '../../linking/vocabulary/join.ts';
import { conceptsWithCode, searchConcepts } from '../../linking/vocabulary/search.ts';
import type { Workspace } from '../../store/workspace.ts';
import { listVocabularies, openVocabulary } from './open.ts';

const MOST_CHILDREN = 500;

const listed = ({ code, name, kind, omop, codes }: Concept): ListedConcept => ({
  code,
  name,
  kind,
  source: omop && codes.at(0),
});

export function searchVocabulary(
  workspace: Workspace | null,
  { name, words, limit }: { name: string; words: string; limit: number },
): FoundConcept[] {
  const vocabulary = openVocabulary(workspace, name);
  const found: { code: string; matched?: string }[] =
    words.trim() === ''
      ? vocabulary.roots(limit).map((code) => ({ code }))
      : searchConcepts(vocabulary, words, limit);
  return found.map(({ code, matched }) => {
    const concept = vocabulary.concept(code)!;
    return { ...listed(concept), matched: matched ?? concept.name };
  });
}

export function viewConcept(
  workspace: Workspace | null,
  { name, code }: { name: string; code: string },
): ConceptView {
  const vocabulary = openVocabulary(workspace, name);
  const concept = vocabulary.concept(conceptsWithCode(vocabulary, code)[0] ?? code);
  if (!concept)
    throw new UserError('not-found', `The vocabulary "${vocabulary.name}" has no code "${code}".`);
  const byName = (codes: string[]): ListedConcept[] =>
    codes
      .flatMap((each) => vocabulary.concept(each) ?? [])
      .map(listed)
      .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  const children = vocabulary.childrenOf(concept.code);
  const others = listVocabularies(workspace).filter((other) => other.name !== vocabulary.name);
  return {
    ...concept,
    parents: byName(concept.parents),
    children: byName(children.slice(0, MOST_CHILDREN)),
    childCount: children.length,
    equivalents: others.flatMap((other) =>
      equivalentsIn(openVocabulary(workspace, other.name), concept).map((same) => ({
        vocabulary: other.name,
        ...listed(same),
      })),
    ),
  };
}
