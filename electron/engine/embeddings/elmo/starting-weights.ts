import type { Random } from '../../common/random.ts';
import { arrayShapes, sizeOf, type ElmoArrays, type ElmoOptions } from './options.ts';

const FILTER_LIMIT = 0.05;
/** Highway gates start mostly shut, so that features pass straight through. */
const GATE_BIAS = -2;

function startingArray(name: string, shape: number[], random: Random): Float32Array {
  const size = sizeOf(shape);
  if (name === 'char_embed') return random.uniformArray(size, 1);
  if (shape.length === 1) return new Float32Array(size).fill(name.endsWith('b_carry') ? GATE_BIAS : 0);
  if (name.startsWith('CNN/')) return random.uniformArray(size, FILTER_LIMIT);
  if (name.startsWith('CNN_')) return random.normalArray(size, shape[0] ** -0.5);
  return random.uniformArray(size, Math.sqrt(6 / (shape[0] + shape[1])));
}

/** Random weights, drawn as ELMo's own training draws them. */
export function startingWeights(options: ElmoOptions, random: Random): ElmoArrays {
  return Object.fromEntries(
    Object.entries(arrayShapes(options)).map(([name, shape]) => [name, startingArray(name, shape, random)]),
  );
}
