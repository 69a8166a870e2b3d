import { UserError } from '../../../contract/errors.ts';
import type { Compute } from '../../../contract/jobs.ts';
import { withoutCurve } from '../../common/monitor.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { deleteBundle, findBundle } from '../../store/bundles.ts';
import type { OwnElmo } from './auto-embedding.ts';
import { STARTER_ELMO } from '../models/built-in.ts';
import { findEmbedding } from '../models/catalogue.ts';
import { checkpointName, trainOn } from '../embeddings/embedding-corpus.ts';
import { tunerOf } from '../embeddings/embedding-plan.ts';
import { saveEmbedding } from '../embeddings/save-embedding.ts';

/** Tunes the ELMo that `auto` reads and keeps it as an embedding, unless the workspace has it. */
export async function makeOwnElmo(
  context: JobContext,
  { name, notes }: OwnElmo,
  { corpus, ...compute }: Compute & { corpus: string },
): Promise<void> {
  const { workspace, monitor } = context;
  if (findBundle(workspace, 'embedding', name)) return;
  const tuner = await tunerOf(findEmbedding(workspace, STARTER_ELMO), { freezeTokenEncoder: false });
  const quiet = { ...context, monitor: withoutCurve(monitor) };
  const request = { ...compute, corpora: [corpus] };
  const { saved, curve, tokens, documentIds } = await trainOn(quiet, tuner, notes.values(), request);
  // The tagger has the job's one checkpoint from here on.
  workspace.write(() => deleteBundle(workspace, 'checkpoint', checkpointName(context)));
  const origin = `${STARTER_ELMO}, tuned by auto on ${tokens.toLocaleString('en')} tokens of ${corpus}.`;
  try {
    await saveEmbedding(context, name, saved, { method: 'elmo', origin, curve }, { documentIds });
  } catch (error) {
    // Another training on the same notes got there first.
    if (!(error instanceof UserError && error.code === 'already-exists')) throw error;
  }
}
