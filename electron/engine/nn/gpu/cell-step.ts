// The gates of ELMo's LSTM, between its two products.
import type { CellCall, CellPass } from '../kernels.ts';
import { ACTIVATIONS, eachIndex, unfilled } from './shader.ts';

const numbers = { cells: 'u32', limit: 'f32' } as const;
const NO_LIMIT = 3e38;

const COLUMNS = /* wgsl */ `${ACTIVATIONS}
  fn gateColumns(index: u32) -> vec4u {
    return (4 * (index / given.cells) + vec4u(0, 1, 2, 3)) * given.cells + index % given.cells;
  }`;

const forward = eachIndex({
  name: 'cell step',
  numbers,
  reads: { fromInput: 'f32', fromOutput: 'f32', earlierCell: 'f32' },
  writes: { gates: 'vec4f', cell: 'f32', hidden: 'f32' },
  code: /* wgsl */ `${COLUMNS}
    fn sumAt(at: u32) -> f32 { return fromInput[at] + fromOutput[at]; }

    fn each(index: u32) {
      let at = gateColumns(index);
      let open = vec4f(sigmoid(sumAt(at.x)), squash(sumAt(at.y)), sigmoid(sumAt(at.z) + 1), sigmoid(sumAt(at.w)));
      let kept = clamp(open.z * earlierCell[index] + open.x * open.y, -given.limit, given.limit);
      gates[index] = open;
      cell[index] = kept;
      hidden[index] = open.w * squash(kept);
    }`,
});

const backward = eachIndex({
  name: 'cell step gradient',
  numbers,
  reads: { gates: 'vec4f', earlierCell: 'f32', cell: 'f32', hiddenGradient: 'f32', cellGradient: 'f32' },
  writes: { sums: 'f32', earlierGradient: 'f32' },
  code: /* wgsl */ `${COLUMNS}
    fn each(index: u32) {
      let open = gates[index];
      let squashed = squash(cell[index]);
      let emitted = hiddenGradient[index] * open.w;
      let total = emitted * (1 - squashed * squashed) + cellGradient[index];
      let inner = select(0.0, total, abs(cell[index]) < given.limit);
      let at = gateColumns(index);
      sums[at.x] = inner * open.y * open.x * (1 - open.x);
      sums[at.y] = inner * open.x * (1 - open.y * open.y);
      sums[at.z] = inner * earlierCell[index] * open.z * (1 - open.z);
      sums[at.w] = emitted * squashed * (1 - open.w);
      earlierGradient[index] = inner * open.z;
    }`,
});

export function cellStep({ fromInput, fromOutput, cell: earlierCell, clip }: CellCall): CellPass {
  const { shape, size } = earlierCell;
  const given = { cells: shape.at(-1)!, limit: clip ?? NO_LIMIT };
  const [gates, cell, hidden] = [fromInput.shape, shape, shape].map(unfilled);
  forward(size, { fromInput, fromOutput, earlierCell, gates, cell, hidden }, given);
  return {
    cell,
    hidden,
    saved: [gates],
    backward(hiddenGradient, cellGradient) {
      const [sums, earlierGradient] = [gates.shape, shape].map(unfilled);
      backward(
        size,
        { gates, earlierCell, cell, hiddenGradient, cellGradient, sums, earlierGradient },
        given,
      );
      return { sums, cell: earlierGradient };
    },
  };
}
