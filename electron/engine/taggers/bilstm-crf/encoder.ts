import type * as tf from '@tensorflow/tfjs';
import type { BilstmSettings, InputSettings } from '../../../contract/learning/settings.ts';
import type { Random } from '../../common/random.ts';
import type { Strategy } from '../../embeddings/expression.ts';
import { embeddingInputs, withDropout } from '../../embeddings/inputs/build-input.ts';
import { sideBySide } from '../../embeddings/inputs/concat-input.ts';
import type { InputPart } from '../../embeddings/inputs/input.ts';
import { BatchNorm } from '../../nn/batch-norm.ts';
import { dropout } from '../../nn/dropout.ts';
import { kernels } from '../../nn/kernels.ts';
import { BiLstm } from '../../nn/lstm.ts';
import type { Layer } from '../../nn/pass.ts';
import type { Encoder } from '../architecture.ts';
import { casingInput, characterInput } from './spelling-input.ts';

export function bilstmEncoder(
  embeddings: Strategy<InputPart>,
  settings: BilstmSettings & InputSettings,
  random: Random,
): Encoder {
  const inputs = embeddingInputs(embeddings, settings, random);
  if (settings.characterFilters > 0)
    inputs.push(casingInput, withDropout(characterInput(settings, random), settings.outerDropout));
  const input = sideBySide(inputs);
  const width = 2 * settings.units;
  const norms = settings.batchNorm ? [new BatchNorm('norm', input.width)] : [];
  const lstms = Array.from(
    { length: settings.depth },
    (_, level) => new BiLstm(`lstm.${level}`, level === 0 ? input.width : width, settings, random),
  );
  return {
    input,
    width,
    parameters: [...norms, ...lstms].flatMap((layer): Encoder['parameters'] => layer.parameters),
    layers(lengths, random) {
      const sequences = { lengths, recurrence: kernels().recurrence(lengths), random };
      return [
        ...norms.map((norm) => (rows: tf.Tensor2D) => norm.forward(rows, random !== null)),
        ...lstms.flatMap((lstm, level): Layer[] => [
          (rows) => dropout(rows, level === 0 ? 0 : settings.dropout, random),
          (rows) => lstm.forward(rows, sequences),
        ]),
        (rows) => dropout(rows, settings.outerDropout, random),
      ];
    },
  };
}
