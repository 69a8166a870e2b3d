// A bidirectional LSTM's steps. One dispatch does a whole step, product and gates, for both directions.
import * as tf from '@tensorflow/tfjs';
import type { Recurrence } from '../kernels.ts';
import { ACTIVATIONS, eachIndex, integers, shader, unfilled, type Dispatch } from './shader.ts';

// A workgroup takes UNITS neighbouring units, so that its reads of the weights are contiguous, for four
// sentences, so that each weight read is used four times. A step has too few outputs to occupy a GPU, so
// SLICES threads share each sum.
const UNITS = 16;
const SENTENCES = 4;
const SLICES = 8;

const numbers = { units: 'u32', step: 'u32', running: 'u32', isHard: 'u32', isMasked: 'u32' } as const;

/**
 * Both passes multiply a neighbouring step's values by a matrix for each gate; a vec4f holds the four gates.
 * Each supplies `hasNeighbour`, `neighbourAt`, `weightsAt` and `finish`.
 */
const STEP = /* wgsl */ `${ACTIVATIONS}
  struct Place {
    // Where this direction's units start, at this step and at those before and after it.
    here: u32, before: u32, after: u32,
    isFirst: bool, isLast: bool,
    mask: u32,
  }

  fn placeOf(rank: u32, direction: u32) -> Place {
    let at = 3 * min(rank, given.running - 1);
    let length = u32(sentences[at + 1]);
    let row = u32(sentences[at]) + select(given.step, length - 1 - given.step, direction == 1);
    let here = (2 * row + direction) * given.units;
    let up = here - 2 * given.units;
    let down = here + 2 * given.units;
    return Place(
      here, select(up, down, direction == 1), select(down, up, direction == 1),
      given.step == 0, given.step == length - 1,
      (2 * u32(sentences[at + 2]) + direction) * 4 * given.units);
  }

  fn gateColumns(first: u32, stride: u32) -> vec4u { return first + vec4u(0, 1, 2, 3) * stride; }

  fn maskAt(place: Place, unit: u32) -> vec4f {
    if (given.isMasked == 0) { return vec4f(1); }
    let at = gateColumns(place.mask + unit, given.units);
    return vec4f(masks[at.x], masks[at.y], masks[at.z], masks[at.w]);
  }

  var<workgroup> partSums: array<array<array<vec4f, ${UNITS}>, ${SENTENCES}>, ${SLICES}>;

  @compute @workgroup_size(${UNITS}, ${SLICES})
  fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let unit = workgroup.x * ${UNITS} + thread.x;
    let first = workgroup.y * ${SENTENCES};
    let direction = workgroup.z;
    let a = placeOf(first, direction);
    let b = placeOf(first + 1, direction);
    let c = placeOf(first + 2, direction);
    let d = placeOf(first + 3, direction);
    var sums = mat4x4f();
    // Sentences are longest first: if the first has no neighbouring step, none has.
    if (unit < given.units && hasNeighbour(a)) {
      for (var other = thread.y; other < given.units; other += ${SLICES}) {
        let at = weightsAt(direction, other, unit);
        let weight = vec4f(weights[at.x], weights[at.y], weights[at.z], weights[at.w]);
        sums += mat4x4f(
          weight * neighbourAt(a, other), weight * neighbourAt(b, other),
          weight * neighbourAt(c, other), weight * neighbourAt(d, other));
      }
    }
    partSums[thread.y][0][thread.x] = sums[0];
    partSums[thread.y][1][thread.x] = sums[1];
    partSums[thread.y][2][thread.x] = sums[2];
    partSums[thread.y][3][thread.x] = sums[3];
    workgroupBarrier();

    if (thread.y >= ${SENTENCES} || first + thread.y >= given.running || unit >= given.units) { return; }
    var sum = vec4f();
    for (var slice = 0; slice < ${SLICES}; slice++) { sum += partSums[slice][thread.y][thread.x]; }
    finish(placeOf(first + thread.y, direction), direction, unit, sum);
  }`;

const stepForward = shader({
  name: 'LSTM step',
  numbers,
  reads: { sentences: 'i32', weights: 'f32', masks: 'f32', fromInput: 'f32', bias: 'f32' },
  writes: { gates: 'vec4f', cells: 'f32', hidden: 'f32' },
  code: /* wgsl */ `${STEP}
    fn hasNeighbour(place: Place) -> bool { return !place.isFirst; }

    fn neighbourAt(place: Place, unit: u32) -> vec4f { return hidden[place.before + unit] * maskAt(place, unit); }

    fn weightsAt(direction: u32, other: u32, unit: u32) -> vec4u {
      return gateColumns((direction * given.units + other) * 4 * given.units + unit, given.units);
    }

    fn gate(x: f32) -> f32 { return select(sigmoid(x), saturate(0.2 * x + 0.5), given.isHard == 1); }

    fn finish(place: Place, direction: u32, unit: u32, recurrent: vec4f) {
      let at = gateColumns(4 * place.here + unit, given.units);
      let own = gateColumns(4 * direction * given.units + unit, given.units);
      let sum = recurrent + vec4f(fromInput[at.x], fromInput[at.y], fromInput[at.z], fromInput[at.w])
        + vec4f(bias[own.x], bias[own.y], bias[own.z], bias[own.w]);
      let open = vec4f(gate(sum.x), gate(sum.y), squash(sum.z), gate(sum.w));
      var cell = open.x * open.z;
      if (!place.isFirst) { cell += open.y * cells[place.before + unit]; }
      gates[place.here + unit] = open;
      cells[place.here + unit] = cell;
      hidden[place.here + unit] = open.w * squash(cell);
    }`,
});

/** Replaces a step's gates with their gradients, and its cells with the gradient that they pass back. */
const stepBackward = shader({
  name: 'LSTM step gradient',
  numbers,
  reads: { sentences: 'i32', weights: 'f32', masks: 'f32', hiddenGradient: 'f32' },
  writes: { gates: 'vec4f', cells: 'f32' },
  code: /* wgsl */ `${STEP}
    fn hasNeighbour(place: Place) -> bool { return !place.isLast; }

    fn neighbourAt(place: Place, unit: u32) -> vec4f {
      if (place.isLast) { return vec4f(); }
      return gates[place.after + unit];
    }

    fn weightsAt(direction: u32, other: u32, unit: u32) -> vec4u {
      let units = given.units;
      return gateColumns((direction * 4 * units + other) * units + unit, units * units);
    }

    fn slope(open: f32) -> f32 {
      return select(open * (1 - open), select(0.0, 0.2, open > 0 && open < 1), given.isHard == 1);
    }

    fn finish(place: Place, direction: u32, unit: u32, recurrent: vec4f) {
      let open = gates[place.here + unit];
      let squashed = squash(cells[place.here + unit]);
      let output = hiddenGradient[place.here + unit] + dot(recurrent, maskAt(place, unit));
      var cell = output * open.w * (1 - squashed * squashed);
      if (!place.isLast) { cell += cells[place.after + unit]; }
      var earlierCell = 0.0;
      if (!place.isFirst) { earlierCell = cells[place.before + unit]; }
      gates[place.here + unit] = vec4f(
        cell * open.z * slope(open.x), cell * earlierCell * slope(open.y),
        cell * open.x * (1 - open.z * open.z), output * squashed * slope(open.w));
      cells[place.here + unit] = cell * open.y;
    }`,
});

/** One direction's part of the results, laid out for the products that give the weights' gradients. */
const separate = eachIndex({
  name: 'LSTM direction',
  numbers: { units: 'u32', direction: 'u32' },
  reads: { earlierRows: 'i32', hidden: 'f32', gates: 'vec4f' },
  writes: { previous: 'f32', gateGradient: 'f32' },
  code: /* wgsl */ `
    fn each(index: u32) {
      let row = index / given.units;
      let unit = index % given.units;
      let earlier = earlierRows[2 * row + given.direction];
      previous[index] = 0;
      if (earlier >= 0) { previous[index] = hidden[(2 * u32(earlier) + given.direction) * given.units + unit]; }
      let gradient = gates[(2 * row + given.direction) * given.units + unit];
      for (var gate = 0u; gate < 4; gate++) { gateGradient[(4 * (2 * row + given.direction) + gate) * given.units + unit] = gradient[gate]; }
    }`,
});

export function recurrence(lengths: number[]): Recurrence {
  let tokens = 0;
  const longestFirst = lengths
    .map((length, index) => [(tokens += length) - length, length, index])
    .sort((a, b) => b[1] - a[1]);
  const runningAt = new Array<number>(longestFirst[0]?.[1] ?? 0);
  const earlier = new Int32Array(2 * tokens);
  longestFirst.forEach(([first, length], rank) => {
    runningAt.fill(rank + 1, 0, length);
    for (let row = first; row < first + length; row++) {
      earlier[2 * row] = row === first ? -1 : row - 1;
      earlier[2 * row + 1] = row === first + length - 1 ? -1 : row + 1;
    }
  });

  return ({ fromInput, bias, recurrent, hardGates, masks }) => {
    const units = recurrent.shape[1];
    const steps = runningAt.map((running, step): Dispatch<keyof typeof numbers> => ({
      workgroups: [Math.ceil(units / UNITS), Math.ceil(running / SENTENCES), 2],
      given: { units, step, running, isHard: Number(hardGates), isMasked: Number(masks !== null) },
    }));
    const rowsOf = (width: number): tf.Tensor2D => unfilled([tokens, width * units]);
    const shared = { sentences: integers(longestFirst.flat()), masks, gates: rowsOf(8), cells: rowsOf(2) };
    const hidden = rowsOf(2);
    stepForward({ ...shared, weights: recurrent, fromInput, bias, hidden }, steps);
    return {
      hidden,
      backward(hiddenGradient) {
        const weights = tf.transpose(recurrent, [0, 2, 1]);
        stepBackward({ ...shared, weights, hiddenGradient }, steps.toReversed());
        const both = { earlierRows: integers(earlier), hidden, gates: shared.gates };
        const previous = [rowsOf(1), rowsOf(1)];
        const gates = rowsOf(8);
        for (const direction of [0, 1]) {
          const own = { previous: previous[direction], gateGradient: gates };
          separate(tokens * units, { ...both, ...own }, { units, direction });
        }
        tf.dispose([weights, both.earlierRows, shared.sentences, shared.gates, shared.cells]);
        return { previous, gates };
      },
    };
  };
}
