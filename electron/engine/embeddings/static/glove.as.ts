// AssemblyScript: GloVe's update for a batch of co-occurrence cells.
// glove.ts lays out the memory and sets these globals. Sizes and addresses are in bytes.
/* eslint-disable prefer-const -- the host assigns the exported globals */

export let rowBytes: u32 = 0; // a multiple of 64, padded with zeros
export let wordCount: u32 = 0;
// Each of these holds all the words, then all the words again as contexts.
export let vectors: usize = 0;
export let vectorSquares: usize = 0;
export let biases: usize = 0;
export let biasSquares: usize = 0;

/** The number of terms in the loss that `train` last returned. */
export let terms: u32 = 0;

const FULL_WEIGHT_COUNT: f32 = 100;

function dot(left: usize, right: usize): f32 {
  let even = f32x4.splat(0);
  let odd = even;
  for (let at: usize = 0; at < rowBytes; at += 32) {
    even = f32x4.relaxed_madd(v128.load(left + at), v128.load(right + at), even);
    odd = f32x4.relaxed_madd(v128.load(left + at, 16), v128.load(right + at, 16), odd);
  }
  const lanes = f32x4.add(even, odd);
  const halves = f32x4.add(lanes, f32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

// Unlike textbook Adagrad, the sum of squares includes the rate and is updated after use.
function moveLanes(address: usize, squaresAddress: usize, step: v128): void {
  const squares = v128.load(squaresAddress);
  v128.store(address, f32x4.sub(v128.load(address), f32x4.div(step, f32x4.sqrt(squares))));
  v128.store(squaresAddress, f32x4.relaxed_madd(step, step, squares));
}

function moveBias(row: u32, step: f32): void {
  const squares = load<f32>(biasSquares + row * 4);
  store<f32>(biases + row * 4, load<f32>(biases + row * 4) - step / sqrt(squares));
  store<f32>(biasSquares + row * 4, squares + step * step);
}

function trainCell(word: u32, context: u32, count: f32, rate: f32): f32 {
  const left = vectors + word * rowBytes;
  const right = vectors + context * rowBytes;
  const bias = load<f32>(biases + word * 4) + load<f32>(biases + context * 4);
  const residual = dot(left, right) + bias - Mathf.log(count);
  const root = sqrt(min<f32>(1, count / FULL_WEIGHT_COUNT));
  const weight = root * sqrt(root); // the power 0.75
  const step = rate * weight * residual;
  const stepLanes = f32x4.splat(step);
  const toSquares = vectorSquares - vectors;
  const size = rowBytes;
  for (let at: usize = 0; at < size; at += 16) {
    const leftStep = f32x4.mul(stepLanes, v128.load(right + at));
    const rightStep = f32x4.mul(stepLanes, v128.load(left + at));
    inline.always(moveLanes(left + at, left + at + toSquares, leftStep));
    inline.always(moveLanes(right + at, right + at + toSquares, rightStep));
  }
  moveBias(word, step);
  moveBias(context, step);
  return 0.5 * weight * residual * residual;
}

/** `batch` holds `length` numbers: a word, a context and their f32 count for each cell. Returns the summed loss. */
export function train(batch: usize, length: i32, rate: f32): f64 {
  let loss: f64 = 0;
  for (let cell = batch; cell < batch + length * 4; cell += 12) {
    loss += trainCell(load<u32>(cell), wordCount + load<u32>(cell, 4), load<f32>(cell, 8), rate);
  }
  terms = length / 3;
  return loss;
}
