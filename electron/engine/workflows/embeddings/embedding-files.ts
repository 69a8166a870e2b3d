import { basename } from 'node:path';
import type { JobResults, RequestOf } from '../../../contract/jobs.ts';
import { kindFacts } from '../../../contract/learning/embedding-kinds.ts';
import { embeddingKinds, kindAt } from '../../embeddings/kinds.ts';
import { writeWholeFile, writeWholeFolder } from '../../formats/output/output.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { findEmbedding } from '../models/catalogue.ts';
import { saveEmbedding } from './save-embedding.ts';

export async function importEmbedding(
  context: JobContext,
  { name, path, maxWords }: RequestOf<'embed-import'>,
): Promise<JobResults['embed-import']> {
  const saved = await embeddingKinds[kindAt(path)].importFiles(path, { maxWords, monitor: context.monitor });
  const origin = `Imported from ${basename(path)}.`;
  return saveEmbedding(context, name, saved, { method: 'imported', origin, curve: [] });
}

export async function exportEmbedding(
  { workspace, monitor }: JobContext,
  { name, out, overwrite }: RequestOf<'embed-export'>,
): Promise<JobResults['embed-export']> {
  const { summary, load } = findEmbedding(workspace, name);
  await monitor.progress('Writing', 0, null);
  const files = await (await embeddingKinds[summary.kind].open(load())).exportFiles();
  const destination = { out, overwrite, format: kindFacts[summary.kind].files.format };

  async function* watched(chunks: Iterable<string>): AsyncGenerator<string> {
    for (const chunk of chunks) {
      await monitor.progress('Writing', 0, null);
      yield chunk;
    }
  }

  if (Array.isArray(files)) await writeWholeFolder(destination, files);
  else {
    await writeWholeFile(destination, watched(files.text));
    if (files.warning) monitor.warn(files.warning);
  }
  if (!summary.builtIn)
    monitor.warn(
      "The file is not encrypted. An embedding that learned from notes may hold patients' names and details.",
    );
  return { path: out };
}
