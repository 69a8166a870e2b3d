// Runs random weights of both published ELMo shapes through import, export, training and tagging.
// Takes a new scratch folder.
import { deepStrictEqual } from 'node:assert';
import { join } from 'node:path';
import { Random } from '../../electron/engine/common/random.ts';
import { resourcesFolder } from '../../electron/engine/common/paths.ts';
import { Elmo } from '../../electron/engine/embeddings/elmo/elmo.ts';
import { elmoFiles } from '../../electron/engine/embeddings/elmo/files.ts';
import { writeWholeFolder } from '../../electron/engine/formats/output/output.ts';
import { presetOptions } from '../../electron/engine/embeddings/elmo/presets.ts';
import { startingWeights } from '../../electron/engine/embeddings/elmo/starting-weights.ts';
import { useDevice } from '../../electron/engine/nn/device.ts';
import { chartmark, report, scratch } from './commands.js';

const samples = join(resourcesFolder, 'samples');
await useDevice();
chartmark('init');
chartmark('import --corpus samples', samples);

for (const shape of ['small', 'original']) {
  const [made, exported] = ['made', 'exported'].map((name) => join(scratch, `${shape}-${name}`));
  const options = presetOptions(shape);
  const elmo = new Elmo(options, startingWeights(options, new Random(1)));
  await writeWholeFolder({ out: made, format: 'elmo' }, await elmoFiles(elmo));
  elmo.dispose();

  report(`embed import --name ${shape}`, made);
  report(`embed export ${shape} --out`, exported);
  chartmark(`embed import --name ${shape}-again`, exported);
  const [before, after] = [shape, `${shape}-again`].map(
    (name) => chartmark(`embed show ${name} --text fever`).result,
  );
  deepStrictEqual(after, before);
  report(`train --corpus samples --name ${shape} --embedding ${shape} --epochs 1`);
  report(`tag --model ${shape} --out`, join(scratch, `${shape}.jsonl`), samples);
}
