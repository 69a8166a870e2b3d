import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { UserError } from '../../../contract/errors.ts';
import type { JobResults, RequestOf } from '../../../contract/jobs.ts';
import { disposeEmbedding, embeddingFromBundle, type Embedding } from '../../embeddings/embedding.ts';
import { readVectorFile } from '../../embeddings/vector-files/read.ts';
import { word2vecText } from '../../embeddings/vector-files/write.ts';
import { writeWholeFile, writeWholeFolder } from '../../formats/output/output.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { findEmbedding } from '../models/catalogue.ts';
import { saveEmbedding } from './save-embedding.ts';

async function read(
  { monitor }: JobContext,
  { path, maxWords }: RequestOf<'embed-import'>,
): Promise<Embedding> {
  const isElmo = statSync(path).isDirectory() || /\.(json|hdf5|h5)$/i.test(path);
  if (!isElmo) return { kind: 'static', vectors: await readVectorFile(path, { maxWords, monitor }) };
  if (maxWords !== undefined) throw new UserError('usage', 'An ELMo has no list of words to shorten.');
  await monitor.progress('Reading', 0, null);
  return { kind: 'elmo', elmo: await (await import('../../embeddings/elmo/files.ts')).readElmoFolder(path) };
}

export async function importEmbedding(
  context: JobContext,
  request: RequestOf<'embed-import'>,
): Promise<JobResults['embed-import']> {
  const origin = `Imported from ${basename(request.path)}.`;
  return saveEmbedding(context, request.name, await read(context, request), {
    method: 'imported',
    origin,
    curve: [],
  });
}

export async function exportEmbedding(
  { workspace, monitor }: JobContext,
  { name, out, overwrite }: RequestOf<'embed-export'>,
): Promise<JobResults['embed-export']> {
  const { summary, load } = findEmbedding(workspace, name);
  await monitor.progress('Writing', 0, null);
  using cleanUp = new DisposableStack();
  const embedding = cleanUp.adopt(await embeddingFromBundle(summary.kind, load()), disposeEmbedding);

  async function* watched(chunks: Iterable<string>): AsyncGenerator<string> {
    for (const chunk of chunks) {
      await monitor.progress('Writing', 0, null);
      yield chunk;
    }
  }

  if (embedding.kind === 'elmo') {
    const { elmoFiles } = await import('../../embeddings/elmo/files.ts');
    await writeWholeFolder({ out, overwrite, format: 'elmo' }, await elmoFiles(embedding.elmo));
  } else {
    await writeWholeFile({ out, overwrite, format: 'vectors' }, watched(word2vecText(embedding.vectors)));
    if (embedding.vectors.ngrams)
      monitor.warn('A word2vec file holds no n-grams, so it has no vectors for unknown words.');
  }
  if (!summary.builtIn)
    monitor.warn(
      "The file is not encrypted. An embedding that learned from notes may hold patients' names and details.",
    );
  return { path: out };
}
