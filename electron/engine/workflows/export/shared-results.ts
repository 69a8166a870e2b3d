// Carries a model's entities from the workstations that shared a batch to the one that gathers them.
import { z } from 'zod';
import { UserError } from '../../../contract/errors.ts';
import type { JobResults, RequestOf } from '../../../contract/jobs.ts';
import type { ModelSummary } from '../../../contract/learning/settings.ts';
import { findNamed, isSameName } from '../../../contract/names.ts';
import { fieldKinds } from '../../../contract/rules.ts';
import type { MergeSummary } from '../../../contract/safekeeping/ingest.ts';
import {
  readResults,
  writeResults,
  type NoteResults,
  type ResultsHeading,
} from '../../formats/results-file.ts';
import { counted } from '../../formats/wording.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { corpusId } from '../../store/corpora.ts';
import { documentsWithText, headingsOf, noteOf } from '../../store/documents.ts';
import { ensureLayer, isCovered, layerWithId } from '../../store/layers.ts';
import { fieldsOf } from '../../store/medication-fields.ts';
import { prepareIndexes } from '../../store/queries/find-matches.ts';
import { deletionFinder } from '../../store/safekeeping/deletions.ts';
import { entitiesOf } from '../../store/spans.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Span } from '../../text/document.ts';
import { resultsMark } from '../deletion/deletion-marks.ts';
import { runToRead, versionWarnings } from '../extraction/earlier-runs.ts';
import { listModels } from '../models/catalogue.ts';
import { addSpans } from '../pipeline/stored-notes.ts';
import { runOf } from '../selection.ts';

/** Each commit waits for the disk. */
const NOTES_A_COMMIT = 200;

export async function exportResults(
  { workspace, monitor }: JobContext,
  request: RequestOf<'results-export'>,
): Promise<JobResults['results-export']> {
  const layerId = runToRead(workspace, request.corpus, request.model).id;
  const { name, version: createdAt } = layerWithId(workspace, layerId)!;
  for (const warning of versionWarnings(workspace, request.corpus, layerId)) monitor.warn(warning);
  const result = { path: request.out, documents: 0, entities: 0 };

  async function* notes(): AsyncGenerator<NoteResults> {
    for (const { id, textHash } of headingsOf(workspace, corpusId(workspace, request.corpus))) {
      await monitor.progress('Writing', result.documents, null);
      if (!isCovered(workspace, layerId, id)) continue;
      const spans = entitiesOf(workspace, layerId, id).filter(({ isTerm }) => !isTerm);
      result.documents++;
      result.entities += spans.length;
      yield {
        hash: textHash,
        spans: spans.map(({ start, end, label, confidence }) => [start, end, label, confidence ?? null]),
        drugs: spans.flatMap(({ isDrug }, at) => (isDrug ? [at] : [])),
        fields: fieldsOf(workspace, layerId, id).map(({ start, end, label }) => [start, end, label]),
      };
    }
  }

  await writeResults(request, { model: name, modelMadeAt: createdAt }, notes());
  return result;
}

function modelOf(workspace: Workspace, path: string, { model, modelMadeAt }: ResultsHeading): ModelSummary {
  const same = listModels(workspace).filter(({ createdAt }) => createdAt === modelMadeAt);
  const found = same.find(({ name }) => isSameName(name, model)) ?? same.at(0);
  if (found) return found;
  // An earlier version of a built-in model had the same labels. Its own date keeps its results in a run of their own.
  const successor = findNamed(listModels(null), model);
  if (successor && z.iso.datetime().safeParse(modelMadeAt).success && modelMadeAt < successor.createdAt)
    return { ...successor, createdAt: modelMadeAt };
  throw new UserError(
    'not-found',
    `${path} is from the model "${model}" of ${modelMadeAt.slice(0, 10)}, which this workspace does not have. Import that model or, if it is built in, use the same Chartmark on both workstations.`,
  );
}

/** Reads every file to its checksum, so that no span is stored from one that turns out to be damaged. */
async function checkFiles(
  { workspace, monitor }: JobContext,
  paths: string[],
): Promise<{ model: ModelSummary; notes: number }> {
  let model: ModelSummary | undefined = undefined;
  let notes = 0;
  for (const path of paths) {
    for await (const line of readResults(path)) {
      await monitor.progress('Checking', notes, null);
      if ('hash' in line) notes++;
      else if (
        modelOf(workspace, path, line).createdAt !== (model ??= modelOf(workspace, path, line)).createdAt
      )
        throw new UserError(
          'bad-input',
          `${path} and ${paths[0]} are from different models. Merge them one at a time.`,
        );
    }
  }
  return { model: model!, notes };
}

const fit = (spans: Span[], length: number, labels: readonly string[]): boolean =>
  spans.every(({ start, end, label }) => start < end && end <= length && labels.includes(label));

/** Notes are matched by their exact text, and get their assertions from this workspace's rules. */
export async function mergeResults(
  context: JobContext,
  request: RequestOf<'results-merge'>,
): Promise<MergeSummary> {
  const { workspace, monitor } = context;
  const corpus = corpusId(workspace, request.corpus);
  const { model, notes } = await checkFiles(context, request.paths);
  const layerId = ensureLayer(workspace, runOf(corpus, model));
  const summary = {
    model: model.name,
    merged: 0,
    alreadyDone: 0,
    missing: 0,
    unknown: 0,
    skippedAsDeleted: 0,
  };
  const findDeletions = deletionFinder(workspace);

  function merge(results: NoteResults): void {
    const copies = documentsWithText(workspace, results.hash).filter(({ corpusId }) => corpusId === corpus);
    if (copies.length === 0)
      summary[findDeletions?.([resultsMark(results.hash)]).length ? 'skippedAsDeleted' : 'unknown']++;
    const drugs = new Set(results.drugs);
    const spans = results.spans.map(([start, end, label, confidence], at): Span => ({
      start,
      end,
      label,
      confidence: confidence ?? undefined,
      isDrug: drugs.has(at) || undefined,
    }));
    const fields = results.fields.map(([start, end, label]): Span => ({ start, end, label }));
    for (const { id, recordId, length } of copies) {
      if (
        !fit(spans, length, model.labels) ||
        !fit(fields, length, fieldKinds) ||
        results.drugs.some((at) => at >= spans.length)
      )
        throw new UserError('damaged', `The results for "${recordId}" do not fit that note and model.`);
      if (addSpans(workspace, layerId, noteOf(workspace, id), spans, fields)) summary.merged++;
    }
  }

  const group: NoteResults[] = [];
  const save = (): void => workspace.write(() => group.splice(0).forEach(merge));
  let done = 0;
  for (const path of request.paths) {
    for await (const line of readResults(path)) {
      if (!('hash' in line)) continue;
      await monitor.progress('Merging', done++, notes);
      if (group.push(line) === NOTES_A_COMMIT) save();
    }
  }
  save();
  prepareIndexes(workspace, layerId);

  for (const { id } of headingsOf(workspace, corpus))
    summary[isCovered(workspace, layerId, id) ? 'alreadyDone' : 'missing']++;
  summary.alreadyDone -= summary.merged;
  for (const warning of versionWarnings(workspace, request.corpus, layerId)) monitor.warn(warning);
  if (summary.unknown > 0)
    monitor.warn(
      `Left out, because "${request.corpus}" has no note with that very text: ${counted(summary.unknown, 'note')}.`,
    );
  if (summary.missing > 0)
    monitor.warn(
      `Still without results: ${counted(summary.missing, 'note')}. Merge the other shards, or extract them here.`,
    );
  return summary;
}
