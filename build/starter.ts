// `npm run starter -- ANNOTATED TEXT`: trains the built-in model with the product's own workflows.
// ANNOTATED is a brat folder of MACCROBAT case reports; TEXT is a folder of open-access trial reports.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { requestOf } from '../electron/cli/options.ts';
import { ProgressDisplay } from '../electron/cli/progress.ts';
import type { JobKind } from '../electron/contract/jobs.ts';
import { MODEL_EXTENSION } from '../electron/contract/model-file.ts';
import { encodeBundle, nestArrays, nestedArrays } from '../electron/engine/common/bundle.ts';
import { WordVectors } from '../electron/engine/embeddings/static/word-vectors.ts';
import { Workspace } from '../electron/engine/store/workspace.ts';
import { savedModelOf } from '../electron/engine/taggers/saved-model.ts';
import { builtInFolder, findEmbedding, findModel, STARTER } from '../electron/engine/workflows/catalogue.ts';
import { performHere } from '../electron/engine/workflows/perform.ts';
import { setUpEngine } from './setup/engine.ts';

const CARD = `Finds problems, treatments and tests.

It learned from published case reports, not from hospital notes. Check it against annotated notes of your own before you rely on it. It does not say whether a finding is present or denied.

Labels: 120 case reports of MACCROBAT 2020, by Caufield and colleagues (CC BY 4.0), with their labels merged into these three.

Word vectors: open-access reports of clinical trials from PubMed Central (CC BY, by their authors), as extracted by Lehman and colleagues.`;

const [annotated, text] = process.argv.slice(2);
if (!text) {
  console.error('Usage: npm run starter -- ANNOTATED_FOLDER TEXT_FOLDER');
  process.exit(2);
}
await setUpEngine();

using cleanUp = new DisposableStack();
const folder = cleanUp.adopt(mkdtempSync(join(tmpdir(), 'chartmark-')), (path) =>
  rmSync(path, { recursive: true }),
);
const workspace = cleanUp.use(Workspace.create(folder, null));

async function run(kind: JobKind, fields: Record<string, unknown>): Promise<void> {
  using display = new ProgressDisplay();
  const { status, error } = await performHere(workspace, requestOf(kind, fields), display);
  if (status !== 'done') throw new Error(error?.message ?? status);
}

await run('import', { paths: [annotated], corpus: 'MACCROBAT' });
await run('import', { paths: [text], corpus: 'trials' });
await run('embed-train', {
  name: 'trials',
  method: 'word2vec',
  preset: 'skip-gram',
  corpora: ['trials'],
  settings: { width: 200, minCount: 3, epochs: 5 },
});
await run('train', { name: 'new', corpus: 'MACCROBAT', embedding: 'trials', from: 'none' });

const bundle = findModel(workspace, 'new').load();
const model = savedModelOf(bundle, 'The new model');
const vectors = WordVectors.fromBundle(findEmbedding(workspace, 'trials').load()).toBundle('int8');
const weights = Object.entries(nestedArrays('weights', bundle.arrays)).map(([name, values]) => [
  `weights/${name}`,
  new Float16Array(values),
]);
const arrays = { ...Object.fromEntries(weights), ...nestArrays('embedding.0', vectors.arrays) };
model.summary = { ...model.summary, embedding: STARTER, card: CARD };
mkdirSync(builtInFolder, { recursive: true });
await writeFile(join(builtInFolder, STARTER + MODEL_EXTENSION), encodeBundle({ meta: model, arrays }));
console.log(`Wrote ${STARTER}. Validation F1: ${model.summary.validationF1?.toFixed(2)}.`);
