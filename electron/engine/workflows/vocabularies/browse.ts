// Looking through a vocabulary, for the window and the command line.
import type { ConceptHeading, FoundConcept } from '../../../contract/concepts/concept.ts';
import type { ConceptView } from '../../../contract/concepts/vocabularies.ts';
import { UserError } from '../../../contract/errors.ts';
import { equivalentsIn } from '../../linking/vocabulary/join.ts';
import { conceptsWithCode, searchConcepts } from '../../linking/vocabulary/search.ts';
import type { Workspace } from '../../store/workspace.ts';
import { listVocabularies, openVocabulary } from './open.ts';

const MOST_CHILDREN = 500;

export function searchVocabulary(
  workspace: Workspace | null,
  { name, words, limit }: { name: string; words: string; limit: number },
): FoundConcept[] {
  const vocabulary = openVocabulary(workspace, name);
  if (words.trim() !== '') return searchConcepts(vocabulary, words, limit);
  return vocabulary
    .roots(limit)
    .map((code) => vocabulary.heading(code)!)
    .map((heading) => ({ ...heading, matched: heading.name }));
}

export function viewConcept(
  workspace: Workspace | null,
  { name, code }: { name: string; code: string },
): ConceptView {
  const vocabulary = openVocabulary(workspace, name);
  const concept = vocabulary.concept(conceptsWithCode(vocabulary, code)[0] ?? code);
  if (!concept)
    throw new UserError('not-found', `The vocabulary "${vocabulary.name}" has no code "${code}".`);
  const headings = (codes: string[]): ConceptHeading[] =>
    codes
      .flatMap((each) => vocabulary.heading(each) ?? [])
      .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  const children = vocabulary.childrenOf(concept.code);
  const others = listVocabularies(workspace).filter((other) => other.name !== vocabulary.name);
  return {
    ...concept,
    parents: headings(concept.parents),
    children: headings(children.slice(0, MOST_CHILDREN)),
    childCount: children.length,
    equivalents: others.flatMap((other) =>
      equivalentsIn(openVocabulary(workspace, other.name), concept).map((same) => ({
        vocabulary: other.name,
        code: same.code,
        name: same.name,
        kind: same.kind,
      })),
    ),
  };
}
