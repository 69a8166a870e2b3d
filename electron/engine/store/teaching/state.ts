// What is kept of a corpus that is being taught, and of the jobs that train its draft.
import type { JobOf } from '../../../contract/jobs.ts';
import { getJob } from '../jobs.ts';
import type { Workspace } from '../workspace.ts';

export interface TeachingState {
  corpusId: number;
  corpus: string;
  retrains: 0 | 1;
  epochs: number | null;
  /** How many notes were finished when training last began, however it ended. Null until teaching begins. */
  attemptedAt: number | null;
  /** Names the annotations and settings that the draft learned from. */
  draftStamp: string | null;
  /** Names the models behind the stored suggestions. */
  suggestedBy: string | null;
  /** A `StoredEstimate`, as JSON. */
  estimate: string | null;
}

/** A job that trains a draft, and how things stood when it was queued. */
export interface StoredDraftJob {
  job: JobOf<'train'>;
  stamp: string;
  background: boolean;
}

// The table `courses` holds the teaching states, and `lessons` the draft jobs.
const COLUMNS = {
  retrains: 'retrains',
  epochs: 'epochs',
  attemptedAt: 'attempted_at',
  draftStamp: 'draft_stamp',
  suggestedBy: 'suggested_by',
  estimate: 'estimate',
};

const SELECT = `SELECT id AS corpusId, name AS corpus, ${Object.entries(COLUMNS)
  .map(([field, column]) => `${column} AS ${field}`)
  .join(', ')} FROM corpora LEFT JOIN courses ON id = corpus_id`;

/** Of the corpora whose teaching has begun. */
export function listTeachingStates(workspace: Workspace): TeachingState[] {
  return workspace.sql<TeachingState>(`${SELECT} WHERE attempted_at IS NOT NULL`).all();
}

/** Every corpus has one, which is stored from its first change. */
export function teachingStateOf(workspace: Workspace, corpusId: number): TeachingState {
  const [state] = workspace.sql<TeachingState>(`${SELECT} WHERE id = ?`).all(corpusId);
  return { ...state, retrains: state.retrains ?? 1 };
}

export function updateTeaching(
  workspace: Workspace,
  corpusId: number,
  changes: Partial<Pick<TeachingState, keyof typeof COLUMNS>>,
): void {
  workspace.write(() => {
    workspace.sql('INSERT OR IGNORE INTO courses (corpus_id) VALUES (?)').run(corpusId);
    for (const [field, column] of Object.entries(COLUMNS)) {
      const value = changes[field as keyof typeof COLUMNS];
      if (value !== undefined)
        workspace.sql(`UPDATE courses SET ${column} = ? WHERE corpus_id = ?`).run(value, corpusId);
    }
  });
}

export function addDraftJob(
  workspace: Workspace,
  corpusId: number,
  jobId: number,
  { stamp, background }: Omit<StoredDraftJob, 'job'>,
): void {
  workspace
    .sql('INSERT INTO lessons (job_id, corpus_id, stamp, background) VALUES (?, ?, ?, ?)')
    .run(jobId, corpusId, stamp, Number(background));
}

/** Newest first. */
export function listDraftJobs(workspace: Workspace, corpusId: number): StoredDraftJob[] {
  return workspace
    .sql<{ jobId: number; stamp: string; background: number }>(
      'SELECT job_id AS jobId, stamp, background FROM lessons WHERE corpus_id = ? ORDER BY job_id DESC',
    )
    .all(corpusId)
    .map(({ jobId, background, ...rest }) => ({
      ...rest,
      job: getJob(workspace, jobId) as JobOf<'train'>,
      background: background === 1,
    }));
}
