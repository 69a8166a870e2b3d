// `options.json` as bilm-tf and AllenNLP write it, and the arrays that it implies.
import { z } from 'zod';
import { allFinite } from '../../common/floats.ts';
import { UserError } from '../../../contract/errors.ts';

const CHARACTER_COUNT = 261;
export const DIRECTIONS = 2;
export const LSTM_LAYERS = 2;
/** The largest published model has 94 million. */
const MAX_PARAMETERS = 250_000_000;

const size = z.number().int().min(1);
const clip = z.number().positive().nullable().default(null);

const elmoOptions = z.object({
  lstm: z.object({
    dim: size,
    projection_dim: size,
    n_layers: z.literal(LSTM_LAYERS),
    cell_clip: clip,
    proj_clip: clip,
    use_skip_connections: z.literal(true),
  }),
  char_cnn: z
    .object({
      activation: z.enum(['relu', 'tanh']),
      embedding: z.object({ dim: size.max(256) }),
      filters: z
        .array(z.tuple([size, size]))
        .min(1)
        .max(64),
      n_highway: z.number().int().min(0).max(16),
      // Options meant for inference count a padding character, which has no row in the file.
      n_characters: z.literal([CHARACTER_COUNT, CHARACTER_COUNT + 1]).default(262),
      max_characters_per_token: z.number().int().min(3).max(256),
    })
    .refine((cnn) => cnn.filters.every(([width]) => width <= cnn.max_characters_per_token), {
      path: ['filters'],
      message: 'a filter is wider than max_characters_per_token',
    }),
});
export type ElmoOptions = z.infer<typeof elmoOptions>;

/** Weights under the names, and in the layout, of the HDF5 file. */
export type ElmoArrays = Record<string, Float32Array>;

export function filterCount(options: ElmoOptions): number {
  return options.char_cnn.filters.reduce((sum, [, count]) => sum + count, 0);
}

export function cellPath(direction: number, layer: number): string {
  return `RNN_${direction}/RNN/MultiRNNCell/Cell${layer}/LSTMCell`;
}

export function sizeOf(shape: number[]): number {
  return shape.reduce((total, length) => total * length, 1);
}

export function arrayShapes(options: ElmoOptions): Record<string, number[]> {
  const { dim: cells, projection_dim: width } = options.lstm;
  const { embedding, filters, n_highway: highways } = options.char_cnn;
  const features = filterCount(options);
  const shapes: Record<string, number[]> = { char_embed: [CHARACTER_COUNT, embedding.dim] };
  filters.forEach(([filterWidth, count], bank) => {
    shapes[`CNN/W_cnn_${bank}`] = [1, filterWidth, embedding.dim, count];
    shapes[`CNN/b_cnn_${bank}`] = [count];
  });
  for (let layer = 0; layer < highways; layer++) {
    for (const part of ['carry', 'transform']) {
      shapes[`CNN_high_${layer}/W_${part}`] = [features, features];
      shapes[`CNN_high_${layer}/b_${part}`] = [features];
    }
  }
  shapes['CNN_proj/W_proj'] = [features, width];
  shapes['CNN_proj/b_proj'] = [width];
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    for (let layer = 0; layer < LSTM_LAYERS; layer++) {
      shapes[`${cellPath(direction, layer)}/W_0`] = [2 * width, 4 * cells];
      shapes[`${cellPath(direction, layer)}/B`] = [4 * cells];
      shapes[`${cellPath(direction, layer)}/W_P_0`] = [cells, width];
    }
  }
  return shapes;
}

export function parameterCount(options: ElmoOptions): number {
  return Object.values(arrayShapes(options)).reduce((sum, shape) => sum + sizeOf(shape), 0);
}

export function parseOptions(value: unknown, source: string): ElmoOptions {
  const parsed = elmoOptions.safeParse(value);
  if (!parsed.success) {
    const { path, message } = parsed.error.issues[0];
    const place = path.length > 0 ? ` at "${path.join('.')}"` : '';
    throw new UserError('bad-input', `${source} has ELMo options that cannot be used${place}: ${message}.`);
  }
  if (parameterCount(parsed.data) > MAX_PARAMETERS) {
    const limit = `${MAX_PARAMETERS / 1e6} million`;
    throw new UserError('bad-input', `${source} describes a model of more than ${limit} weights, the limit.`);
  }
  return parsed.data;
}

export function checkFinite(array: Float32Array, name: string, source: string): void {
  if (!allFinite(array))
    throw new UserError('bad-input', `${source} holds a number that is not finite, in "${name}".`);
}
