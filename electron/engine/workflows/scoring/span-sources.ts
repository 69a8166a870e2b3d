// A layer, or an experiment's arm, as something that has spans for some notes.
import { UserError } from '../../../contract/errors.ts';
import type { SpanSource } from '../../../contract/learning/comparison.ts';
import { findNamed } from '../../../contract/names.ts';
import type { Span } from '../../../contract/records.ts';
import { readAnnotations } from '../../store/annotation/annotations.ts';
import type { Naming } from '../../store/annotation/label-renames.ts';
import { corpusId } from '../../store/corpora.ts';
import {
  corpusOf,
  documentsWithText,
  hasDocument,
  headingOf,
  textOf,
  type StoredHeading,
} from '../../store/documents.ts';
import { getExperiment } from '../../store/experiments/experiments.ts';
import { isDone, listRuns, spansOfRun } from '../../store/experiments/runs.ts';
import { coveredDocuments, isCovered, layerWithId, type LayerKey } from '../../store/layers.ts';
import { spansOf } from '../../store/spans.ts';
import type { Workspace } from '../../store/workspace.ts';
import { mentionOf, spanText } from '../../text/document.ts';
import { armNamed, bestRunOf } from '../experiments/adopt.ts';
import { drawnNotes } from '../experiments/division.ts';
import { listModels, textsLearnedBy } from '../models/catalogue.ts';
import { namingOfModel, namingOfPerson, relabelled } from './label-naming.ts';

export interface OpenSource {
  /** Gives its labels the names that they have in a corpus today. `spansFor` has them as they were stored. */
  namingIn(corpusId: number): Naming;
  documentIds(): number[];
  /** For this note or, failing that, for one with the same text. Null if it has neither. */
  spansFor(document: StoredHeading): Span[] | null;
  /** The hashes of the texts that a model learned from. */
  learnedFrom(): string[];
  /** The mentions that this note's model was trained on. Null for people, or if those notes are not in the workspace. */
  seenMentions(documentId: number): Set<string> | null;
}

function mentionsIn(workspace: Workspace, documentIds: number[]): Set<string> | null {
  const mentions = documentIds.flatMap((id) => {
    const text = textOf(workspace, id);
    return readAnnotations(workspace, id).spans.map((span) => mentionOf(spanText(text, span)));
  });
  return mentions.length > 0 ? new Set(mentions) : null;
}

function coveredCopyOf(
  workspace: Workspace,
  document: StoredHeading,
  covers: (id: number) => boolean,
): number | undefined {
  if (covers(document.id)) return document.id;
  const copies = documentsWithText(workspace, document.textHash).filter(({ id }) => covers(id));
  return (copies.find(({ recordId }) => recordId === document.recordId) ?? copies.at(0))?.id;
}

function getLayer(workspace: Workspace, layerId: number): LayerKey {
  const layer = layerWithId(workspace, layerId);
  if (!layer) throw new UserError('not-found', 'Those entities have been deleted.');
  return layer;
}

function openLayer(workspace: Workspace, layerId: number): OpenSource {
  const layer = getLayer(workspace, layerId);
  let seen: Set<string> | null | undefined;
  function learnedFrom(): string[] {
    const model = layer.kind === 'run' ? findNamed(listModels(workspace), layer.name) : undefined;
    return model?.createdAt === layer.version ? textsLearnedBy(workspace, model.name) : [];
  }
  return {
    namingIn: (corpus) =>
      layer.kind === 'run'
        ? namingOfModel(workspace, corpus, layer.version)
        : namingOfPerson(workspace, corpus, layer.corpusId),
    documentIds: () => coveredDocuments(workspace, layerId),
    spansFor(document) {
      const id = coveredCopyOf(workspace, document, (other) => isCovered(workspace, layerId, other));
      return id === undefined ? null : spansOf(workspace, layerId, id);
    },
    learnedFrom,
    seenMentions() {
      if (seen !== undefined) return seen;
      const notes = learnedFrom().flatMap((hash) => documentsWithText(workspace, hash));
      const trainedOn = notes.filter(({ split }) => split !== 'dev').map(({ id }) => id);
      return (seen = mentionsIn(workspace, trainedOn));
    },
  };
}

/** Under cross-validation the folds of the best run's seed cover every note between them, each unseen by its own model. */
function openArm(workspace: Workspace, source: Record<'experiment' | 'arm', string>): OpenSource {
  const experiment = getExperiment(workspace, source.experiment);
  const { arm, seed } = bestRunOf(workspace, source);
  const runs = listRuns(workspace, experiment.id, arm)
    .filter(isDone)
    .filter((run) => run.seed === seed);
  const isThere = (id: number): boolean => hasDocument(workspace, id);
  const spans = new Map(runs.flatMap((run) => [...spansOfRun(workspace, run)].filter(([id]) => isThere(id))));
  const folds = experiment.division.folds;
  const trainedOn = (fold: number): number[] =>
    drawnNotes(folds[fold], armNamed(experiment, arm).notes, seed).filter(isThere);
  const seenByFold = new Map<number, Set<string> | null>();
  const foldOf = new Map(folds.flatMap(({ test }, fold) => test.map((id) => [id, fold])));
  return {
    namingIn: (corpus) => namingOfModel(workspace, corpus, experiment.createdAt),
    documentIds: () => [...spans.keys()].sort((a, b) => a - b),
    spansFor: (document) =>
      spans.get(coveredCopyOf(workspace, document, (id) => spans.has(id)) ?? NaN) ?? null,
    learnedFrom: () => [],
    seenMentions(documentId) {
      const fold = foldOf.get(documentId) ?? 0;
      return seenByFold.getOrInsertComputed(fold, () => mentionsIn(workspace, trainedOn(fold)));
    },
  };
}

export function openSource(workspace: Workspace, source: SpanSource): OpenSource {
  return 'layerId' in source ? openLayer(workspace, source.layerId) : openArm(workspace, source);
}

export function corpusOfSource(workspace: Workspace, source: SpanSource): number {
  if ('layerId' in source) return getLayer(workspace, source.layerId).corpusId;
  return corpusId(workspace, getExperiment(workspace, source.experiment).design.corpus);
}

export function spansOfSource(workspace: Workspace, source: SpanSource, documentId: number): Span[] | null {
  const opened = openSource(workspace, source);
  const spans = opened.spansFor(headingOf(workspace, documentId));
  return spans && relabelled(spans, opened.namingIn(corpusOf(workspace, documentId)));
}
