// Makes the built-in word vectors and ELMo. Released experiments rely on these files, so it is done only when asked.
import { writeFile } from 'node:fs/promises';
import { encodeBundle } from '../../electron/engine/common/bundle.ts';
import { builtInElmoFile, builtInVectorsFile } from '../../electron/engine/workflows/models/built-in.ts';
import { findEmbedding } from '../../electron/engine/workflows/models/catalogue.ts';
import { compactVectors, inSixteenBits } from './compact.ts';
import type { Corpora } from './corpora.ts';
import type { ModelBuilder } from './model-builder.ts';

export async function remakeEmbeddings(builder: ModelBuilder, corpora: Corpora): Promise<void> {
  await builder.corpus('trials', corpora.trials);
  await builder.corpus('case reports', corpora.heads);
  await builder.corpus('visits', corpora.visits);
  await builder.embedding('vectors', {
    method: 'fasttext',
    corpora: ['trials', 'case reports', 'visits', 'Chia', 'BC5CDR'],
    settings: { width: 128, minCount: 3, epochs: 10, window: 3, learningRate: 0.05 },
  });
  await builder.embedding('elmo', { method: 'elmo', corpora: ['trials'] });
  const [vectors, elmo] = ['vectors', 'elmo'].map((name) => findEmbedding(builder.workspace, name).load());
  await writeFile(builtInVectorsFile, encodeBundle(compactVectors(vectors)));
  await writeFile(builtInElmoFile, encodeBundle(inSixteenBits(elmo)));
}
