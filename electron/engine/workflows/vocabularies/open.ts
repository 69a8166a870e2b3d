// Finding a vocabulary by its name, whether it is built in or imported.
import { CORE } from '../../../contract/concepts/concept.ts';
import type { VocabularySummary } from '../../../contract/concepts/vocabularies.ts';
import { UserError } from '../../../contract/errors.ts';
import { isSameName } from '../../../contract/names.ts';
import type { Vocabulary } from '../../linking/vocabulary.ts';
import { coreVocabulary } from '../../linking/vocabulary/core.ts';
import {
  storedSummaries,
  storedVocabulary,
  storedVocabularyId,
} from '../../store/vocabularies/vocabularies.ts';
import type { Workspace } from '../../store/workspace.ts';

export function findVocabulary(workspace: Workspace | null, name: string): Vocabulary | undefined {
  if (isSameName(name, CORE)) return coreVocabulary();
  return workspace ? storedVocabulary(workspace, name) : undefined;
}

export function noSuchVocabulary(workspace: Workspace | null, name: string): UserError {
  const names = [CORE, ...(workspace ? storedSummaries(workspace) : []).map((summary) => summary.name)];
  return new UserError('not-found', `There is no vocabulary "${name}". Choose from: ${names.join(', ')}.`);
}

export function openVocabulary(workspace: Workspace | null, name: string): Vocabulary {
  const vocabulary = findVocabulary(workspace, name);
  if (!vocabulary) throw noSuchVocabulary(workspace, name);
  return vocabulary;
}

export const importedVocabularies = (workspace: Workspace | null): Vocabulary[] =>
  workspace ? storedSummaries(workspace).map(({ name }) => openVocabulary(workspace, name)) : [];

function coreSummary(): VocabularySummary {
  const core = coreVocabulary();
  const concepts = [...core.concepts.values()];
  return {
    name: CORE,
    builtIn: true,
    description: 'Common problems, drugs, tests and procedures, written by a language model',
    concepts: concepts.length,
    names: core.size,
    links: concepts.reduce((sum, { parents }) => sum + parents.length, 0),
    systems: [...new Set(concepts.flatMap(({ codes }) => codes.map(({ system }) => system)))].sort(),
    sources: [],
    languages: [],
    leftOut: [],
    warnings: [],
    importedAt: null,
  };
}

export function listVocabularies(workspace: Workspace | null): VocabularySummary[] {
  return [coreSummary(), ...(workspace ? storedSummaries(workspace) : [])];
}

export function checkNewVocabularyName(workspace: Workspace, name: string): void {
  if (isSameName(name, CORE))
    throw new UserError('already-exists', `"${CORE}" is the built-in vocabulary. Choose another name.`);
  if (storedVocabularyId(workspace, name) !== undefined)
    throw new UserError(
      'already-exists',
      `The vocabulary "${name}" already exists. Choose another name, or delete it first.`,
    );
}
