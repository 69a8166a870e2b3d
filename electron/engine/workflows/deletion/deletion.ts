import { CORE } from '../../../contract/concepts/concept.ts';
import { UserError } from '../../../contract/errors.ts';
import { isSameName } from '../../../contract/names.ts';
import { runName } from '../../../contract/records.ts';
import type { Erasable, Erasure } from '../../../contract/safekeeping/deletion.ts';
import { counted } from '../../formats/wording.ts';
import { deleteBundle, deleteCheckpoints } from '../../store/bundles.ts';
import { corpusId, deleteCorpus } from '../../store/corpora.ts';
import { deleteExperiment, getExperiment, listExperiments } from '../../store/experiments/experiments.ts';
import { experimentsRetaining } from '../../store/experiments/retained-dependencies.ts';
import { forgetExportKeys } from '../../store/export-ids.ts';
import { listWatches } from '../../store/import/watches.ts';
import { deleteJob, everyJob } from '../../store/jobs.ts';
import { deleteLayer, deleteRunsOf, emptyLayer, findLayer, suggestionsOf } from '../../store/layers.ts';
import { corporaLinkedWith } from '../../store/links/layer-linking.ts';
import { deleteChoice } from '../../store/links/wording-choices.ts';
import { findPatient } from '../../store/patients/patient-identities.ts';
import { patientsOfNotes } from '../../store/patients/patients-in.ts';
import { eraseComments } from '../../store/review/decisions.ts';
import { audit } from '../../store/safekeeping/audit.ts';
import { automaticBackups } from '../../store/safekeeping/backup-records.ts';
import {
  bundlesThatLearned,
  copiesThatStay,
  countByCorpus,
  countWithoutPatient,
  emptyLog,
  notesOfCorpus,
  notesOfPatient,
} from '../../store/safekeeping/erasure.ts';
import { updateTeaching } from '../../store/teaching/state.ts';
import { retiredVersions } from '../../store/versions/version-lists.ts';
import { newestNamed, withEarlierVersions } from '../../store/versions/versions.ts';
import { dropVocabulary, storedVocabularyId } from '../../store/vocabularies/vocabularies.ts';
import type { Workspace } from '../../store/workspace.ts';
import { deleteOrRetain } from '../experiments/dependencies.ts';
import { namedInPlans } from '../experiments/jobs.ts';
import { namedRun } from '../extraction/earlier-runs.ts';
import { definitionOf } from '../jobs/definitions.ts';
import { findEmbedding, findModel } from '../models/catalogue.ts';
import { removeLeftovers } from '../safekeeping/leftovers.ts';
import { noSuchVocabulary } from '../vocabularies/open.ts';
import { choicesOnlyIn } from './forget-choices.ts';
import { forgetPatient, forgetRecords } from './forget-notes.ts';
import { checkNoJobUnderWay, includes, isUsedBy } from './in-use.ts';

export type Deletable = 'model' | 'embedding' | 'experiment' | 'vocabulary';

/** A job that names no vocabulary uses those of its corpus's layers. */
function deleteVocabulary(workspace: Workspace, name: string): void {
  const id = storedVocabularyId(workspace, name);
  if (id === undefined) throw noSuchVocabulary(workspace, name);
  for (const corpus of corporaLinkedWith(workspace, name)) checkNoJobUnderWay(workspace, 'corpus', corpus);
  dropVocabulary(workspace, id);
}

/** A model takes its runs with it. An embedding takes nothing: each model or experiment has its own copy. */
export function deleteNamed(workspace: Workspace, kind: Deletable, name: string): void {
  workspace.write(() => {
    const find = kind === 'model' ? findModel : findEmbedding;
    const isBuiltIn =
      kind === 'vocabulary'
        ? isSameName(name, CORE)
        : kind !== 'experiment' && find(workspace, name).summary.builtIn;
    if (isBuiltIn) throw new UserError('bad-input', `"${name}" is built in, and cannot be deleted.`);
    checkNoJobUnderWay(workspace, kind, name);
    const watch = listWatches(workspace).find(({ request }) => isUsedBy(workspace, request, kind, name));
    if (watch)
      throw new UserError(
        'in-use',
        `It reads the watched folder ${watch.request.paths[0]}. Stop watching that first.`,
      );
    audit(workspace, { action: 'deleted', what: `The ${kind} ${name}` });
    if (kind === 'experiment') return deleteExperiment(workspace, name);
    if (kind === 'vocabulary') return deleteVocabulary(workspace, name);
    deleteOrRetain(workspace, kind, name);
    if (kind === 'model') deleteRunsOf(workspace, name);
  });
  emptyLog(workspace);
}

/** People's corrections belong to the notes, and stay. */
export function deleteRun(workspace: Workspace, corpus: string, name: string): void {
  workspace.write(() => {
    const run = namedRun(workspace, corpus, name);
    checkNoJobUnderWay(workspace, 'corpus', corpus);
    audit(workspace, { action: 'deleted', what: `The run of ${runName(run)} on ${corpus}` });
    deleteLayer(workspace, run.id);
  });
  emptyLog(workspace);
}

/** A patient is named as they are shown, and every version of each note is among `ids`. */
function findNotes(workspace: Workspace, target: Erasable): { name: string; ids: number[] } {
  if (target.kind === 'corpus')
    return { name: target.name, ids: notesOfCorpus(workspace, corpusId(workspace, target.name)) };
  if (target.kind === 'record') {
    const corpus = corpusId(workspace, target.corpus);
    let retired: Map<string, number> | undefined;
    const retiredNamed = (name: string): number | undefined =>
      (retired ??= new Map(
        retiredVersions(workspace, corpus).map((own) => [own.recordId, own.documentId]),
      )).get(name);
    const named = target.ids.map((id) => {
      const found =
        newestNamed(workspace, corpus, id) ?? newestNamed(workspace, corpus, id.trim()) ?? retiredNamed(id);
      if (found !== undefined) return found;
      throw new UserError(
        'not-found',
        `"${target.corpus}" has no note with the id "${id}". Nothing was deleted.`,
      );
    });
    return { name: target.corpus, ids: withEarlierVersions(workspace, named) };
  }
  const name = findPatient(workspace, target.name);
  const ids = notesOfPatient(workspace, name);
  if (ids.length > 0) return { name, ids: withEarlierVersions(workspace, ids) };
  const unnamed = countWithoutPatient(workspace);
  const passedOver =
    unnamed > 0 ? ` Passed over, for having no patient id: ${counted(unnamed, 'note')}.` : '';
  throw new UserError(
    'not-found',
    `No note has the patient id "${name}". Letter case and leading zeros count.${passedOver}`,
  );
}

function describe(
  workspace: Workspace,
  target: Erasable,
  ids: number[],
  choices = choicesOnlyIn(workspace, ids),
): Erasure {
  const notes = countByCorpus(workspace, ids);
  const corpora = notes.map(({ corpus }) => corpus);
  const learned = bundlesThatLearned(workspace, ids);
  const keepers = learned.flatMap(({ kind, name }) =>
    kind === 'ingredient' ? experimentsRetaining(workspace, Number(name)) : [],
  );
  const kept = learned.flatMap(({ kind, name }) =>
    kind === 'model' || kind === 'embedding' ? { kind, name } : [],
  );
  // An experiment keeps its arms' best models. One on a deleted corpus goes with it.
  const experiments = listExperiments(workspace).filter(({ name, corpus }) => {
    const uses = namedInPlans([getExperiment(workspace, name).design]);
    const isTouched =
      keepers.includes(name) ||
      corpora.some((other) => includes(uses, 'corpus', other)) ||
      kept.some((one) => includes(uses, one.kind, one.name));
    return (
      isTouched &&
      !(target.kind === 'corpus' && corpusId(workspace, corpus) === corpusId(workspace, target.name))
    );
  });
  const total = (of: 'versions' | 'documents' | 'annotated'): number =>
    notes.reduce((sum, own) => sum + own[of], 0);
  return {
    documents: total('documents'),
    earlierVersions: total('versions') - total('documents'),
    annotated: total('annotated'),
    corpora,
    withoutPatient: target.kind === 'patient' ? countWithoutPatient(workspace) : 0,
    copies: target.kind === 'corpus' ? [] : copiesThatStay(workspace, ids),
    learners: [...kept, ...experiments.map(({ name }) => ({ kind: 'experiment' as const, name }))],
    choices: choices.length,
    automaticBackups: automaticBackups(workspace),
  };
}

/** What `erase` would take, and what it would leave. */
export function erasureOf(workspace: Workspace, target: Erasable): Erasure {
  return describe(workspace, target, findNotes(workspace, target).ids);
}

/** Nobody sees a draft to delete it, and Teach trains another. */
function forgetDrafts(workspace: Workspace, ids: number[]): void {
  for (const { kind, name } of bundlesThatLearned(workspace, ids)) {
    if (kind !== 'draft') continue;
    deleteBundle(workspace, kind, name);
    updateTeaching(workspace, Number(name), {
      draftStamp: null,
      suggestedBy: null,
      estimate: null,
      attemptedAt: 0,
    });
    const suggestions = findLayer(workspace, suggestionsOf(Number(name)));
    if (suggestions !== undefined) emptyLayer(workspace, suggestions);
  }
}

/** Takes the notes with their annotations, entities, search entries, caches, checkpoints and drafts. */
export function erase(workspace: Workspace, target: Erasable): Erasure {
  const { kind } = target;
  const erasure = workspace.write(() => {
    const { name, ids } = findNotes(workspace, target);
    const choices = choicesOnlyIn(workspace, ids);
    const found = describe(workspace, target, ids, choices);
    const corpora = kind === 'corpus' ? [name] : found.corpora;
    for (const corpus of corpora) checkNoJobUnderWay(workspace, 'corpus', corpus);
    // A killed export's files are found by its job, which may be about to go.
    removeLeftovers(workspace);
    // A stopped job loses its checkpoints, which hold words of the notes, and can only start afresh.
    for (const { id, request } of everyJob(workspace)) {
      if (!corpora.some((corpus) => isUsedBy(workspace, request, 'corpus', corpus))) continue;
      if (kind === 'corpus' && definitionOf(request).deletedWithCorpus?.(request)) deleteJob(workspace, id);
      else deleteCheckpoints(workspace, id);
    }
    forgetDrafts(workspace, ids);
    for (const choice of choices) deleteChoice(workspace, choice);
    eraseComments(workspace, ids);
    const notes = counted(found.documents, 'note');
    if (kind === 'record') forgetRecords(workspace, corpora[0], ids);
    else if (kind === 'patient')
      forgetPatient(workspace, name, ids, `${notes}: a patient, in ${corpora.join(', ')}`);
    else {
      audit(workspace, {
        action: 'deleted',
        what: `${notes}: the corpus ${name}`,
        patients: patientsOfNotes(workspace, ids),
      });
      deleteCorpus(workspace, name);
    }
    forgetExportKeys(workspace);
    return found;
  });
  emptyLog(workspace);
  return erasure;
}
