// The draft of a corpus that is being taught: the model that its last training made.
import { UserError } from '../../../contract/errors.ts';
import type { Estimate, ModelSummary } from '../../../contract/learning/settings.ts';
import {
  deleteBundle,
  findBundle,
  listBundles,
  loadBundle,
  makeDraft,
  saveBundle,
} from '../../store/bundles.ts';
import { dismissJob } from '../../store/jobs.ts';
import { recordLearned } from '../../store/safekeeping/learned-texts.ts';
import { updateTeaching, teachingStateOf, type StoredDraftJob } from '../../store/teaching/state.ts';
import type { Workspace } from '../../store/workspace.ts';
import { checkNewName, type Entry } from '../models/catalogue.ts';

export interface StoredEstimate {
  notes: number;
  stamp: string;
  result: Estimate;
}

export function findDraft(workspace: Workspace, corpusId: number): Entry<ModelSummary> | undefined {
  const stored = findBundle(workspace, 'draft', String(corpusId));
  return (
    stored && {
      summary: { ...stored.summary, name: 'draft', builtIn: false },
      bundleId: stored.id,
      load: () => loadBundle(workspace, stored),
    }
  );
}

/** The name of the model that the draft was kept as, if it was. */
export function keptAs(workspace: Workspace, corpusId: number): string | null {
  const createdAt = findDraft(workspace, corpusId)?.summary.createdAt;
  const models = createdAt === undefined ? [] : listBundles(workspace, 'model');
  return models.find(({ summary }) => summary.createdAt === createdAt)?.name ?? null;
}

/**
 * Makes the model that a job has saved the draft. The old draft serves until then, and stays if it was kept and
 * learned from the same annotations: an estimate trains the same model over again.
 */
export function adoptDraft(workspace: Workspace, corpusId: number, { job, stamp }: StoredDraftJob): void {
  const made = findBundle(workspace, 'model', job.request.name);
  if (!made) return;
  const { estimate: result, trainingDocuments: notes } = made.summary;
  const estimate = result ? JSON.stringify({ notes, stamp, result } satisfies StoredEstimate) : undefined;
  workspace.write(() => {
    const isSame = teachingStateOf(workspace, corpusId).draftStamp === stamp;
    if (isSame && keptAs(workspace, corpusId)) deleteBundle(workspace, 'model', job.request.name);
    else makeDraft(workspace, job.request.name, corpusId);
    updateTeaching(workspace, corpusId, { draftStamp: stamp, estimate });
    dismissJob(workspace, job.id);
  });
}

/** Copies the draft to a model, which later training leaves alone. */
export function saveDraft(workspace: Workspace, corpusId: number, name: string): void {
  workspace.write(() => {
    const draft = findBundle(workspace, 'draft', String(corpusId));
    if (!draft) throw new UserError('not-found', 'There is nothing to save until it has been trained.');
    checkNewName(workspace, 'model', name);
    const id = saveBundle(workspace, 'model', name, draft.summary, loadBundle(workspace, draft));
    recordLearned(workspace, id, { baseIds: [draft.id] });
  });
}
