import { UserError } from '../../contract/errors.ts';
import type { Job, JobRequest } from '../../contract/jobs.ts';
import { runName } from '../../contract/records.ts';
import { trainsDraft } from '../../contract/teaching.ts';
import type { Erasable, Erasure } from '../../contract/workspace.ts';
import { counted } from '../formats/wording.ts';
import { audit } from '../store/audit.ts';
import { automaticBackups } from '../store/backup-records.ts';
import { deleteBundle, deleteCheckpoints } from '../store/bundles.ts';
import { corpusId, deleteCorpus } from '../store/corpora.ts';
import { changeCourse } from '../store/courses.ts';
import { bundlesThatLearned, deletePatientNotes, emptyLog, notesToErase } from '../store/erasure.ts';
import { deleteExperiment, getExperiment, listExperiments } from '../store/experiments.ts';
import { deleteJob, everyJob, isUnderWay, listJobs } from '../store/jobs.ts';
import { deleteLayer, deleteRunsOf, emptyLayer, findLayer, suggestionsOf } from '../store/layers.ts';
import { listWatches } from '../store/watches.ts';
import type { Workspace } from '../store/workspace.ts';
import { findEmbedding, findModel } from './catalogue.ts';
import { namedRun } from './earlier-runs.ts';
import { uses, type Named } from './names-in-use.ts';

export type Deletable = Exclude<Named, 'corpus'>;

function checkUnused(workspace: Workspace, kind: Named, name: string): void {
  const user = listJobs(workspace).find((job) => isUnderWay(job) && uses(job.request, kind, name));
  if (user)
    throw new UserError('in-use', `The job "${user.title}" is using it. Cancel that job, or wait for it.`);
}

/** A model takes its runs with it. An embedding takes nothing: each model has its own copy. */
export function deleteNamed(workspace: Workspace, kind: Deletable, name: string): void {
  workspace.write(() => {
    checkUnused(workspace, kind, name);
    audit(workspace, { action: 'deleted', what: `The ${kind} ${name}` });
    if (kind === 'experiment') return deleteExperiment(workspace, name);
    const { summary } = (kind === 'model' ? findModel : findEmbedding)(workspace, name);
    if (summary.builtIn) throw new UserError('bad-input', `"${name}" is built in, and cannot be deleted.`);
    const watch = listWatches(workspace).find(({ request }) => uses(request, kind, name));
    if (watch)
      throw new UserError(
        'in-use',
        `It reads the watched folder ${watch.request.paths[0]}. Stop watching that first.`,
      );
    deleteBundle(workspace, kind, name);
    if (kind === 'model') deleteRunsOf(workspace, name);
  });
  emptyLog(workspace);
}

/** People's corrections belong to the notes, and stay. */
export function deleteRun(workspace: Workspace, corpus: string, name: string): void {
  workspace.write(() => {
    const run = namedRun(workspace, corpus, name);
    checkUnused(workspace, 'corpus', corpus);
    audit(workspace, { action: 'deleted', what: `The run of ${runName(run)} on ${corpus}` });
    deleteLayer(workspace, run.id);
  });
  emptyLog(workspace);
}

/** What `erase` would take, and what it would leave. */
export function erasureOf(workspace: Workspace, target: Erasable): Erasure {
  if (target.kind === 'corpus') corpusId(workspace, target.name);
  const notes = notesToErase(workspace, target);
  if (target.kind === 'patient' && notes.length === 0)
    throw new UserError(
      'not-found',
      `No note has the patient id "${target.name}". Letter case and leading zeros count.`,
    );
  const corpora = notes.map(({ corpus }) => corpus);
  const kept = bundlesThatLearned(workspace, target).flatMap(({ kind, name }) =>
    kind === 'model' || kind === 'embedding' ? { kind, name } : [],
  );
  // An experiment keeps its arms' best models. One on a deleted corpus goes with it.
  const experiments = listExperiments(workspace).filter(({ name, corpus }) => {
    const request: JobRequest = { kind: 'experiment', plan: getExperiment(workspace, name).design };
    const isTouched =
      corpora.some((other) => uses(request, 'corpus', other)) ||
      kept.some((one) => uses(request, one.kind, one.name));
    return (
      isTouched &&
      !(target.kind === 'corpus' && corpusId(workspace, corpus) === corpusId(workspace, target.name))
    );
  });
  return {
    documents: notes.reduce((sum, { documents }) => sum + documents, 0),
    annotated: notes.reduce((sum, { annotated }) => sum + annotated, 0),
    corpora,
    learners: [...kept, ...experiments.map(({ name }) => ({ kind: 'experiment' as const, name }))],
    automaticBackups: automaticBackups(workspace),
  };
}

/** Nobody sees a draft to delete it, and the course trains another. */
function forgetDrafts(workspace: Workspace, target: Erasable): void {
  for (const { kind, name } of bundlesThatLearned(workspace, target)) {
    if (kind !== 'draft') continue;
    deleteBundle(workspace, kind, name);
    changeCourse(workspace, Number(name), {
      draftStamp: null,
      suggestedBy: null,
      estimate: null,
      attemptedAt: 0,
    });
    const suggestions = findLayer(workspace, suggestionsOf(Number(name)));
    if (suggestions !== undefined) emptyLayer(workspace, suggestions);
  }
}

/** A job's report and request can name files, records and a patient. */
function isAbout(job: Job, { kind, name }: Erasable): boolean {
  if (kind === 'patient') return job.kind === 'export' && job.request.filter?.patient === name;
  return ['import', 'ingest', 'export'].includes(job.kind) || trainsDraft(job);
}

/** Takes the notes with their annotations, entities, search entries, caches, checkpoints and drafts. */
export function erase(workspace: Workspace, target: Erasable): Erasure {
  const { kind, name } = target;
  const erasure = workspace.write(() => {
    const found = erasureOf(workspace, target);
    const corpora = kind === 'corpus' ? [name] : found.corpora;
    for (const corpus of corpora) checkUnused(workspace, 'corpus', corpus);
    for (const job of everyJob(workspace)) {
      if (!corpora.some((corpus) => uses(job.request, 'corpus', corpus))) continue;
      if (isAbout(job, target)) deleteJob(workspace, job.id);
      else deleteCheckpoints(workspace, job.id);
    }
    forgetDrafts(workspace, target);
    if (kind === 'corpus') deleteCorpus(workspace, name);
    else deletePatientNotes(workspace, name);
    const what = `${counted(found.documents, 'note')}: ${kind === 'corpus' ? 'the corpus' : 'a patient, in'} ${corpora.join(', ')}`;
    audit(workspace, { action: 'deleted', what, patient: kind === 'patient' ? name : null });
    return found;
  });
  emptyLog(workspace);
  return erasure;
}
