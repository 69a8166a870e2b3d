// `npm run starter -- DATA WORK`: makes the built-in models with the product's own workflows.
// DATA holds the public sets. WORK is a scratch folder; a run that is stopped goes on from what it finds there.
import { mkdirSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Evaluation } from '../electron/contract/learning/settings.ts';
import { encodeBundle } from '../electron/engine/common/bundle.ts';
import { savedModelOf } from '../electron/engine/taggers/saved-model.ts';
import { builtInModelFile, STARTER } from '../electron/engine/workflows/models/built-in.ts';
import { findModel } from '../electron/engine/workflows/models/catalogue.ts';
import { setUpEngine } from './setup/engine.ts';
import { medicationCard, starterCard } from './starter/cards.ts';
import { compactWeights } from './starter/compact.ts';
import { Corpora } from './starter/corpora.ts';
import { remakeEmbeddings } from './starter/embeddings.ts';
import { ModelBuilder } from './starter/model-builder.ts';

const LARGE_CORPUS = {
  mentionSwap: 0.2,
  wordDropout: 0.06,
  upperCasing: 0.03,
  separators: 0.05,
  selfTraining: 0,
  tuneVectors: true,
  refit: false,
  leastConfidence: 0.3,
  patience: 6,
};

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { threads: { type: 'string' }, embeddings: { type: 'boolean' } },
});
const [data, work] = positionals;
if (!work) {
  console.error('Usage: npm run starter -- DATA_FOLDER SCRATCH_FOLDER [--threads COUNT] [--embeddings]');
  process.exit(2);
}
await setUpEngine();
mkdirSync(work, { recursive: true });
const corpora = new Corpora(data, work);
const builder = new ModelBuilder(
  join(work, 'workspace'),
  values.threads ? Number(values.threads) : undefined,
);
using workspace = builder.workspace;

await builder.corpus('clinical notes', corpora.clinical, corpora.clinicalDev);
await builder.corpus('clinical drugs', corpora.clinicalDrugs);
await builder.corpus('MACCROBAT', corpora.repeatedHeads);
await builder.corpus('MACCROBAT phrases', corpora.phrases);
await builder.corpus('Chia', corpora.criteria);
await builder.corpus('BC5CDR', corpora.chemicals);
await builder.corpus('dosing', corpora.dosing);
if (values.embeddings) await remakeEmbeddings(builder, corpora);

await builder.model('concepts', {
  corpus: 'clinical notes',
  from: 'none',
  embedding: STARTER,
  // The first is the one that gives medications.
  alongside: ['clinical drugs', 'MACCROBAT', 'MACCROBAT phrases', 'Chia', 'BC5CDR', 'dosing'],
  settings: { ...LARGE_CORPUS, outerDropout: 0.4, learningRate: 0.003, batchSize: 32, epochs: 20 },
});
await ship(STARTER, 'concepts', corpora.clinicalTest, starterCard);

await builder.corpus('clinical drugs and MACCROBAT', corpora.medication, corpora.medicationDev);
await builder.model('medications', {
  corpus: 'clinical drugs and MACCROBAT',
  from: 'concepts',
  settings: { ...LARGE_CORPUS, batchSize: 16, epochs: 4 },
});
await ship('starter-medication', 'medications', corpora.medicationTest, medicationCard);

async function ship(
  name: string,
  trained: string,
  test: () => string[],
  card: (scores: Evaluation) => string,
): Promise<void> {
  await builder.corpus(`${name} test`, test);
  const scores = await builder.evaluate(trained, `${name} test`);
  const bundle = findModel(workspace, trained).load();
  const meta = savedModelOf(bundle, trained);
  const { from } = meta.summary;
  meta.givesMedications = name === STARTER;
  meta.summary = { ...meta.summary, from: from && { ...from, model: STARTER }, card: card(scores) };
  await writeFile(builtInModelFile(name), encodeBundle({ meta, arrays: compactWeights(bundle) }));
  console.log(`Wrote ${name}.`);
}
