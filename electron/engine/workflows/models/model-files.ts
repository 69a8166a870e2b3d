import { UserError } from '../../../contract/errors.ts';
import type { JobResults, RequestOf } from '../../../contract/jobs.ts';
import { MODEL_FILE_WARNING } from '../../../contract/learning/model-file.ts';
import { damagedBundle, encodeBundle, readBundleFile, type Bundle } from '../../common/bundle.ts';
import type { Monitor } from '../../common/monitor.ts';
import { writeWholeFile } from '../../formats/output/output.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { DocumentTagger } from '../../taggers/document-tagger.ts';
import { savedModelOf, type SavedModel } from '../../taggers/saved-model.ts';
import { findModel } from './catalogue.ts';
import { openModel } from '../extraction/open-model.ts';
import { saveModel } from './save-model.ts';

const TRIAL_NOTE = 'She takes aspirin 81 mg daily for chest pain.';

export async function exportModel(
  { workspace, monitor }: JobContext,
  { model, out, overwrite }: RequestOf<'model-export'>,
): Promise<JobResults['model-export']> {
  const { summary, load } = findModel(workspace, model);
  await monitor.progress('Writing', 0, null);
  const bundle = load();
  const saved = savedModelOf(bundle, `"${model}"`);
  // A record's id is often a patient's number. The hash alone lets an evaluation notice a training note.
  const learnedFrom = saved.learnedFrom.map(({ hash }) => ({ id: '', hash }));
  let bytes = 0;

  async function* chunks(): AsyncGenerator<Uint8Array> {
    for (const chunk of encodeBundle({ meta: { ...saved, learnedFrom }, arrays: bundle.arrays })) {
      await monitor.progress('Writing', 0, null);
      bytes += chunk.length;
      yield chunk;
    }
  }

  await writeWholeFile({ out, overwrite, format: 'model' }, chunks());
  if (!summary.builtIn) monitor.warn(MODEL_FILE_WARNING);
  return { path: out, bytes };
}

function checkContents({ summary, join, parts }: SavedModel, arrays: Bundle['arrays'], path: string): void {
  const { labels } = summary;
  if (labels.length === 0 || labels.includes('') || new Set(labels).size < labels.length)
    throw damagedBundle(path, 'its labels are missing or repeated');
  if (parts.length !== (join === 'alone' ? 1 : 2))
    throw damagedBundle(path, 'it has the wrong number of embeddings');
  for (const [name, values] of Object.entries(arrays)) {
    if (!values.every(Number.isFinite))
      throw damagedBundle(path, `"${name}" holds a number that is not finite`);
  }
}

/** Only the network knows the size of each of its arrays, so the model is loaded and run as extraction would. */
async function checkItRuns(bundle: Bundle, path: string, monitor: Monitor): Promise<void> {
  const entry = { summary: { name: path }, load: () => bundle };
  try {
    await using model = await openModel(entry, { threads: 1 }, monitor, TRIAL_NOTE.length);
    const tagger = new DocumentTagger(model.tagger, () => monitor.progress('Checking', 0, null));
    await Array.fromAsync(tagger.tag([{ text: TRIAL_NOTE }]));
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(
      'damaged',
      `${path} could not be run, so it may be damaged: ${(error as Error).message}`,
    );
  }
}

export async function importModel(
  { workspace, monitor }: JobContext,
  { name, path }: RequestOf<'model-import'>,
): Promise<JobResults['model-import']> {
  await monitor.progress('Reading', 0, null);
  const bundle = readBundleFile(path);
  const saved = savedModelOf(bundle, path);
  checkContents(saved, bundle.arrays, path);
  await checkItRuns(bundle, path, monitor);
  await monitor.progress('Saving', 0, null);
  saveModel(workspace, name, bundle);
  return { name, labels: saved.summary.labels };
}
