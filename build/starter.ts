// `npm run starter -- DATA WORK`: makes the built-in models with the product's own workflows.
// DATA holds the public sets. WORK is a scratch folder; a run that is stopped goes on from what it finds there.
import { mkdirSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Evaluation } from '../electron/contract/learning.ts';
import { encodeBundle } from '../electron/engine/common/bundle.ts';
import { savedModelOf } from '../electron/engine/taggers/saved-model.ts';
import {
  builtInElmoFile,
  builtInModelFile,
  builtInNames,
  builtInVectorsFile,
  STARTER,
} from '../electron/engine/workflows/built-in.ts';
import { findEmbedding, findModel } from '../electron/engine/workflows/catalogue.ts';
import { setUpEngine } from './setup/engine.ts';
import { medicationCard, starterCard } from './starter/cards.ts';
import { compactVectors, compactWeights, inSixteenBits } from './starter/compact.ts';
import { Corpora } from './starter/corpora.ts';
import { Workshop } from './starter/workshop.ts';

const LARGE_CORPUS = {
  mentionSwap: 0.2,
  wordDropout: 0.06,
  upperCasing: 0.03,
  separators: 0.05,
  patience: 6,
};

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { threads: { type: 'string' } },
});
const [data, work] = positionals;
if (!work) {
  console.error('Usage: npm run starter -- DATA_FOLDER SCRATCH_FOLDER [--threads COUNT]');
  process.exit(2);
}
await setUpEngine();
// The old models may be in a form that this engine no longer reads.
for (const name of builtInNames()) rmSync(builtInModelFile(name));
mkdirSync(work, { recursive: true });
const corpora = new Corpora(data, work);
const workshop = new Workshop(join(work, 'workspace'), values.threads ? Number(values.threads) : undefined);
using workspace = workshop.workspace;

// The visit notes have no labels. Self-training on them brings the model nearer to how clinicians write.
await workshop.corpus('MACCROBAT', () => [...corpora.concepts(), ...corpora.visits()]);
await workshop.corpus('Chia', corpora.criteria);
await workshop.corpus('BC5CDR', corpora.chemicals);
await workshop.corpus('trials', corpora.trials);
await workshop.embedding('vectors', {
  method: 'fasttext',
  corpora: ['trials', 'MACCROBAT', 'Chia', 'BC5CDR'],
  settings: { width: 128, minCount: 3, epochs: 10, window: 3, learningRate: 0.05 },
});
// The networks learn from the vectors as they will be shipped.
workshop.derivedEmbedding('compact', 'vectors', compactVectors);

await workshop.embedding('elmo', { method: 'elmo', corpora: ['trials'] });

await workshop.corpus('dosing', corpora.dosing);
await workshop.corpus('orders', corpora.orders);
await workshop.model('concepts', {
  corpus: 'MACCROBAT',
  from: 'none',
  embedding: 'compact',
  alongside: ['Chia', 'BC5CDR', 'dosing', 'orders'],
  settings: {
    ...LARGE_CORPUS,
    outerDropout: 0.4,
    learningRate: 0.003,
    batchSize: 32,
    selfTraining: 0.7,
    epochs: 22,
  },
});
// Invented lists are easy, so they are kept out of validation.
await workshop.corpus(
  'MACCROBAT and invented lists',
  () => [...corpora.medication(), ...corpora.visits()],
  corpora.medicationDev,
);
await workshop.model('medications', {
  corpus: 'MACCROBAT and invented lists',
  from: 'concepts',
  settings: { ...LARGE_CORPUS, batchSize: 16, selfTraining: 0.3, epochs: 10 },
});

async function ship(
  name: string,
  trained: string,
  test: () => string[],
  card: (scores: Evaluation) => string,
): Promise<void> {
  await workshop.corpus(`${name} test`, test);
  const scores = await workshop.evaluate(trained, `${name} test`);
  const bundle = findModel(workspace, trained).load();
  const meta = savedModelOf(bundle, trained);
  const { from } = meta.summary;
  meta.summary = {
    ...meta.summary,
    embedding: STARTER,
    from: from && { ...from, model: STARTER },
    card: card(scores),
  };
  await writeFile(builtInModelFile(name), encodeBundle({ meta, arrays: compactWeights(bundle) }));
  console.log(`Wrote ${name}. Test F1: ${scores.f1.toFixed(2)}.`);
}

await writeFile(builtInVectorsFile, encodeBundle(findEmbedding(workspace, 'compact').load()));
await writeFile(builtInElmoFile, encodeBundle(inSixteenBits(findEmbedding(workspace, 'elmo').load())));
await ship(STARTER, 'concepts', corpora.conceptsTest, starterCard);
await ship('starter-medication', 'medications', corpora.medicationTest, medicationCard);
