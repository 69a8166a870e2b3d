// Finds models and embeddings by name: built in, in the workspace or, for a model, in a file.
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { UserError } from '../../../contract/errors.ts';
import { NO_SOURCE, type EmbeddingSummary, type ModelSummary } from '../../../contract/learning/settings.ts';
import { MODEL_EXTENSION } from '../../../contract/learning/model-file.ts';
import { readBundleFile, type Bundle } from '../../common/bundle.ts';
import {
  checkNameIsFree,
  findBundle,
  listBundles,
  loadBundle,
  type StoredBundle,
} from '../../store/bundles.ts';
import type { Workspace } from '../../store/workspace.ts';
import { savedModelOf } from '../../taggers/saved-model.ts';
import {
  builtInModelFile,
  builtInNames,
  builtInElmoFile,
  builtInVectorsFile,
  EMBEDDINGS_MADE_AT,
  loadBuiltIn,
  STARTER,
  STARTER_ELMO,
} from './built-in.ts';

export interface Entry<Summary> {
  summary: Summary;
  /** Its id in the workspace, if it is kept there. */
  bundleId: number | null;
  load(): Bundle;
}

function modelInFile(path: string, builtIn: boolean): Entry<ModelSummary> {
  const load = (): Bundle => readBundleFile(path);
  const { summary } = savedModelOf(load(), path);
  return { summary: { ...summary, name: basename(path, MODEL_EXTENSION), builtIn }, bundleId: null, load };
}

let builtIns: Entry<ModelSummary>[] | undefined;

function builtInModels(): Entry<ModelSummary>[] {
  return (builtIns ??= builtInNames().map((name) => ({
    ...modelInFile(builtInModelFile(name), true),
    load: () => loadBuiltIn(name),
  })));
}

/** The built-in models' word vectors and an ELMo, with which a tagger can be trained before any embedding has been. */
function builtInEmbeddings(): Entry<EmbeddingSummary>[] {
  const { parts } = savedModelOf(readBundleFile(builtInModelFile(STARTER)), STARTER);
  const [{ kind, width, words }] = parts;
  const origin = 'The word vectors of the built-in models, mostly from reports of clinical trials.';
  const elmoOrigin =
    'A compact ELMo, from 6 million tokens of the reports of clinical trials that the built-in models credit.';
  const made = { builtIn: true, createdAt: EMBEDDINGS_MADE_AT };
  return [
    {
      summary: { kind, width, words, origin, name: STARTER, ...made, method: 'fasttext', curve: [] },
      bundleId: null,
      load: () => readBundleFile(builtInVectorsFile),
    },
    {
      summary: {
        name: STARTER_ELMO,
        ...made,
        curve: [],
        kind: 'elmo',
        method: 'elmo',
        width: 256,
        words: null,
        origin: elmoOrigin,
      },
      bundleId: null,
      load: () => readBundleFile(builtInElmoFile),
    },
  ];
}

export function storedEntry<Kind extends 'model' | 'embedding'>(
  workspace: Workspace,
  stored: StoredBundle<Kind>,
): Entry<StoredBundle<Kind>['summary'] & { name: string; builtIn: boolean }> {
  return {
    summary: { ...stored.summary, name: stored.name, builtIn: false },
    bundleId: stored.id,
    load: () => loadBundle(workspace, stored),
  };
}

function named<Summary extends { name: string }>(
  entries: Entry<Summary>[],
  name: string,
): Entry<Summary> | undefined {
  return entries.find(({ summary }) => summary.name === name.toLowerCase());
}

function missing(kind: string, name: string, known: { name: string }[]): never {
  throw new UserError(
    'not-found',
    `There is no ${kind} named "${name}". There is: ${known.map((other) => other.name).join(', ')}.`,
  );
}

export function listModels(workspace: Workspace | null): ModelSummary[] {
  const stored = workspace
    ? listBundles(workspace, 'model').map((model) => storedEntry(workspace, model))
    : [];
  return [...stored, ...builtInModels()].map(({ summary }) => summary);
}

export function listEmbeddings(workspace: Workspace | null): EmbeddingSummary[] {
  const stored = workspace
    ? listBundles(workspace, 'embedding').map((embedding) => storedEntry(workspace, embedding))
    : [];
  return [...stored, ...builtInEmbeddings()].map(({ summary }) => summary);
}

export function findModel(workspace: Workspace | null, name: string): Entry<ModelSummary> {
  const stored = workspace && findBundle(workspace, 'model', name);
  if (stored) return storedEntry(workspace, stored);
  return named(builtInModels(), name) ?? missing('model', name, listModels(workspace));
}

/** The hashes of the texts that a model learned from. */
export function textsLearnedBy(workspace: Workspace, name: string): string[] {
  return savedModelOf(findModel(workspace, name).load(), name).learnedFrom.map(({ hash }) => hash);
}

/** A built-in model or a model file: those that need no workspace. */
export function findLooseModel(nameOrFile: string): Entry<ModelSummary> | undefined {
  const builtIn = named(builtInModels(), nameOrFile);
  return (
    builtIn ??
    (statSync(nameOrFile, { throwIfNoEntry: false })?.isFile() ? modelInFile(nameOrFile, false) : undefined)
  );
}

export function findEmbedding(workspace: Workspace, name: string): Entry<EmbeddingSummary> {
  const stored = findBundle(workspace, 'embedding', name);
  if (stored) return storedEntry(workspace, stored);
  return named(builtInEmbeddings(), name) ?? missing('embedding', name, listEmbeddings(workspace));
}

/** Where training looks up the names in a request. */
export interface Catalogue {
  model(name: string): Entry<ModelSummary>;
  embedding(name: string): Entry<EmbeddingSummary>;
}

export function catalogueOf(workspace: Workspace): Catalogue {
  return { model: (name) => findModel(workspace, name), embedding: (name) => findEmbedding(workspace, name) };
}

export function checkNewName(workspace: Workspace, kind: 'model' | 'embedding', name: string): void {
  if (named(builtInModels(), name) ?? named(builtInEmbeddings(), name))
    throw new UserError('already-exists', `"${name}" is built in. Choose another name.`);
  if (kind === 'model' && name.toLowerCase() === NO_SOURCE)
    throw new UserError('usage', `"${name}" stands for no model at all. Choose another name.`);
  checkNameIsFree(workspace, kind, name);
}
