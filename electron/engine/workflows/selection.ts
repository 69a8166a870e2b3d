// Which of a corpus's documents each kind of work reads.
import { UserError } from '../../contract/errors.ts';
import type { ModelSummary } from '../../contract/learning/settings.ts';
import type { Split } from '../../contract/records.ts';
import { readAnnotations } from '../store/annotation/annotations.ts';
import { corpusId } from '../store/corpora.ts';
import { headingsOf, isTestText, textOf, type StoredHeading } from '../store/documents.ts';
import { annotationsOf, findLayer, isCovered, type LayerKey } from '../store/layers.ts';
import type { Workspace } from '../store/workspace.ts';
import type { AnnotatedText } from '../taggers/examples.ts';

export interface Annotated extends StoredHeading {
  read(): AnnotatedText;
}

export interface TrainingDocuments {
  training: Annotated[];
  dev: Annotated[];
  /** How many annotated documents in no split are left out, as copies of documents that have one. */
  unused: number;
}

export function charactersIn(documents: Iterable<{ length: number }>): number {
  return Iterator.from(documents).reduce((sum, { length }) => sum + length, 0);
}

export function runOf(corpus: number, model: ModelSummary): LayerKey {
  return { corpusId: corpus, kind: 'run', name: model.name, version: model.createdAt };
}

/** Refuses an empty selection, which is nearly always a slip. */
export function checkHasDocuments(workspace: Workspace, corpus: string, split?: Split): void {
  if (!headingsOf(workspace, corpusId(workspace, corpus), split).next().done) return;
  throw new UserError('bad-input', `"${corpus}" has no documents${split ? ` in a ${split} split` : ''}.`);
}

/** Finished or imported: a half-done note would teach that its other entities are not entities. */
export function annotatedIn(workspace: Workspace, corpus: string): Annotated[] {
  const id = corpusId(workspace, corpus);
  const layer = findLayer(workspace, annotationsOf(id));
  const annotated = headingsOf(workspace, id)
    .filter((heading) => layer !== undefined && isCovered(workspace, layer, heading.id))
    .map((heading) => ({
      ...heading,
      // Not by the layer: a note that is reopened meanwhile leaves it, and would read as having no entities.
      read: () => ({
        text: textOf(workspace, heading.id),
        spans: readAnnotations(workspace, heading.id).spans,
      }),
    }))
    .toArray();
  if (annotated.length > 0) return annotated;
  throw new UserError(
    'bad-input',
    `"${corpus}" has no annotated documents. Annotate some in the window and mark them finished, or import annotated files.`,
  );
}

/** The annotated documents of the train split, and those that are in no split. */
export function trainingDocuments(workspace: Workspace, corpus: string): TrainingDocuments {
  const annotated = annotatedIn(workspace, corpus);
  const placed = new Set(annotated.filter(({ split }) => split).map(({ textHash }) => textHash));
  const candidates = annotated.filter(({ split }) => split !== 'dev' && split !== 'test');
  const training = candidates.filter(({ split, textHash }) => split || !placed.has(textHash));
  if (training.length === 0) {
    throw new UserError(
      'bad-input',
      `All of the annotated documents of "${corpus}" are in its dev or test split, so none is left to train on.`,
    );
  }
  const dev = annotated.filter(({ split }) => split === 'dev');
  return { training, dev, unused: candidates.length - training.length };
}

/** By default the test split, or every annotated document if there is none. */
export function evaluationDocuments(workspace: Workspace, corpus: string, split?: Split): Annotated[] {
  const annotated = annotatedIn(workspace, corpus);
  const chosen = annotated.filter((document) => document.split === (split ?? 'test'));
  if (chosen.length > 0) return chosen;
  if (split) throw new UserError('bad-input', `"${corpus}" has no annotated documents in a ${split} split.`);
  return annotated;
}

/** What embeddings may learn from: no test document, nor a copy of one in another corpus. */
export function* learnableDocuments(workspace: Workspace, corpora: string[]): Generator<StoredHeading> {
  for (const id of new Set(corpora.map((name) => corpusId(workspace, name)))) {
    yield* headingsOf(workspace, id).filter(({ textHash }) => !isTestText(workspace, textHash));
  }
}
