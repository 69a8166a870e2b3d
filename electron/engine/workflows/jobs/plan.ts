// Checks a request before it becomes a job, so that a slip is refused at once and not after a wait.
import { existsSync } from 'node:fs';
import { UserError } from '../../../contract/errors.ts';
import type { JobRequest, RequestOf } from '../../../contract/jobs.ts';
import { checkRulesSize } from '../../clinical/rules-size.ts';
import { checkEncoding } from '../../formats/decode.ts';
import { realPlace } from '../../formats/output/destination.ts';
import { checkDestination } from '../../formats/write.ts';
import { corpusId } from '../../store/corpora.ts';
import { getExperiment } from '../../store/experiments/experiments.ts';
import { findLayer, listLayers, annotationsOf } from '../../store/layers.ts';
import type { Workspace } from '../../store/workspace.ts';
import { checkBackupPlace } from '../safekeeping/backup.ts';
import { checkNewName, findEmbedding, findLooseModel, findModel } from '../models/catalogue.ts';
import { checkOutputFile } from '../export/destinations.ts';
import { runToRead } from '../extraction/earlier-runs.ts';
import { checkLearnable, elmoToTune, embeddingPlan } from '../embeddings/embedding-plan.ts';
import { bestRunOf } from '../experiments/adopt.ts';
import { checkedDesign } from '../experiments/check.ts';
import { checkedFilter } from '../export/export-filter.ts';
import { checkJobAllowed } from '../safekeeping/restrictions.ts';
import { checkHasDocuments, evaluationDocuments, trainingDocuments } from '../selection.ts';
import { trainingPlan } from '../training/training-plan.ts';

function checkPaths(paths: string[], encoding?: string): void {
  const missing = paths.find((path) => !existsSync(path));
  if (missing !== undefined) throw new UserError('not-found', `${missing} does not exist.`);
  if (encoding !== undefined) checkEncoding(encoding);
}

export function checkTagging(request: RequestOf<'tag'>): void {
  const { paths, encoding, format, out } = request;
  checkDestination(format, request, out === '-' ? null : out);
  checkPaths(paths, encoding);
  if (paths.some((path) => realPlace(path) === realPlace(out))) {
    throw new UserError('usage', `${out} is being tagged, and would be overwritten. Write somewhere else.`);
  }
  if (out !== '-') checkOutputFile(null, request, format);
}

/** Undefined for the annotations of a corpus that has none. */
export function layerToExport(
  workspace: Workspace,
  { corpus, model, layerId }: Pick<RequestOf<'export'>, 'corpus' | 'model' | 'layerId'>,
): number | undefined {
  const id = corpusId(workspace, corpus);
  if (layerId !== undefined) {
    if (listLayers(workspace, id).some((layer) => layer.id === layerId)) return layerId;
    throw new UserError('not-found', `"${corpus}" has no layer ${layerId}.`);
  }
  if (model === undefined) return findLayer(workspace, annotationsOf(id));
  return runToRead(workspace, corpus, model).id;
}

/** Throws if the request cannot work; otherwise returns the job's title. */
export function planJob(workspace: Workspace, request: JobRequest): string {
  checkJobAllowed(workspace, request);
  switch (request.kind) {
    case 'import':
      checkPaths(request.paths, request.encoding);
      return `Import into ${request.corpus}`;
    case 'embed-train':
      embeddingPlan(request);
      checkNewName(workspace, 'embedding', request.name);
      checkLearnable(workspace, request.corpora);
      return `Train the embedding ${request.name}`;
    case 'embed-tune':
      elmoToTune(workspace, request.elmo);
      checkNewName(workspace, 'embedding', request.name);
      checkLearnable(workspace, request.corpora);
      return `Tune ${request.elmo} as ${request.name}`;
    case 'embed-import':
      checkPaths([request.path]);
      checkNewName(workspace, 'embedding', request.name);
      return `Import the embedding ${request.name}`;
    case 'embed-export':
      if (findEmbedding(workspace, request.name).summary.kind !== 'elmo')
        checkOutputFile(workspace, request, 'vectors');
      return `Export the embedding ${request.name}`;
    case 'model-import':
      checkPaths([request.path]);
      checkNewName(workspace, 'model', request.name);
      return `Import the model ${request.name}`;
    case 'model-export':
      findModel(workspace, request.model);
      checkOutputFile(workspace, request, 'model');
      return `Export the model ${request.model}`;
    case 'train':
      checkNewName(workspace, 'model', request.name);
      trainingPlan(workspace, request);
      for (const corpus of [request.corpus, ...request.pretrain, ...request.alongside])
        trainingDocuments(workspace, corpus);
      return `Train ${request.name}`;
    case 'extract':
      findModel(workspace, request.model);
      checkHasDocuments(workspace, request.corpus, request.split);
      return `Extract from ${request.corpus} with ${request.model}`;
    case 'evaluate':
      findModel(workspace, request.model);
      evaluationDocuments(workspace, request.corpus, request.split);
      return `Evaluate ${request.model} on ${request.corpus}`;
    case 'experiment':
      checkedDesign(workspace, request.plan);
      return `Run the experiment ${request.plan.name}`;
    case 'experiment-adopt':
      checkNewName(workspace, 'model', request.name);
      bestRunOf(workspace, request);
      return `Keep ${request.name} from ${request.experiment}`;
    case 'experiment-report':
      getExperiment(workspace, request.experiment);
      if (request.format === 'html') checkOutputFile(workspace, request, 'report-html');
      if (request.withText && request.format !== 'html')
        throw new UserError('usage', 'Only an HTML report can quote the notes.');
      return `Report on ${request.experiment}`;
    case 'rules':
      if (request.rules) checkRulesSize(request.rules);
      return 'Apply the rules';
    case 'export':
      checkDestination(request.format, request, request.out);
      checkedFilter(workspace, layerToExport(workspace, request), request);
      checkHasDocuments(workspace, request.corpus, request.split);
      checkOutputFile(workspace, request, request.format);
      return `Export ${request.corpus}`;
    case 'tag':
      checkTagging(request);
      if (!findLooseModel(request.model)) findModel(workspace, request.model);
      return `Tag files with ${request.model}`;
    case 'ingest':
      checkPaths(request.paths, request.encoding);
      for (const model of request.models) findModel(workspace, model);
      return `Take new files into ${request.corpus}`;
    case 'results-export':
      layerToExport(workspace, request);
      checkOutputFile(workspace, request, 'results');
      return `Save what ${request.model} found in ${request.corpus}`;
    case 'results-merge':
      checkPaths(request.paths);
      checkHasDocuments(workspace, request.corpus);
      return `Merge results into ${request.corpus}`;
    case 'backup':
      checkBackupPlace(request);
      return 'Back up the workspace';
    case 'check':
      return 'Check the workspace';
    case 'audit-export':
      checkOutputFile(workspace, request, `audit-${request.format}`);
      return 'Export the audit log';
  }
}
