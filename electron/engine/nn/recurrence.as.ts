// The step-by-step part of one direction of an LSTM, in AssemblyScript. Arguments are byte addresses.
//
// A row of `gates` holds both directions' input, forget, candidate and output gates; a row of any other
// matrix holds both directions' states. `sentences` lists (first row, length) from the longest to the
// shortest, so that the sentences still going at a step are always the first few.

/** A product advances four rows by eight columns at a time: as many sums as there are spare registers. */
const ROWS: usize = 4;
const COLUMNS: usize = 8;

function roundUp(count: usize, unit: usize): usize {
  return ((count + unit - 1) / unit) * unit;
}

/** Stores the first `count` lanes. Loads may run past the end of a row, but stores must not. */
function storeLanes(to: usize, values: v128, count: usize): void {
  if (count >= 4) {
    v128.store(to, values);
    return;
  }
  store<f32>(to, f32x4.extract_lane(values, 0));
  if (count > 1) store<f32>(to, f32x4.extract_lane(values, 1), 4);
  if (count > 2) store<f32>(to, f32x4.extract_lane(values, 2), 8);
}

function sigmoid(x: v128): v128 {
  // Past ±30 nothing changes in float32, and smaller results would be slow subnormal numbers.
  const power = f32x4.pmin(f32x4.pmax(f32x4.neg(x), f32x4.splat(-30)), f32x4.splat(30));
  // e^power = 2^whole · e^rest. Adding 1.5 · 2²³ leaves `whole`, rounded, in the lowest bits.
  const shifted = f32x4.relaxed_madd(power, f32x4.splat(1.442695), f32x4.splat(12582912));
  const rest = f32x4.relaxed_madd(f32x4.sub(shifted, f32x4.splat(12582912)), f32x4.splat(-0.6931472), power);
  let series = f32x4.relaxed_madd(rest, f32x4.splat(1.0 / 720), f32x4.splat(1.0 / 120));
  series = f32x4.relaxed_madd(series, rest, f32x4.splat(1.0 / 24));
  series = f32x4.relaxed_madd(series, rest, f32x4.splat(1.0 / 6));
  series = f32x4.relaxed_madd(series, rest, f32x4.splat(0.5));
  series = f32x4.relaxed_madd(series, rest, f32x4.splat(1));
  series = f32x4.relaxed_madd(series, rest, f32x4.splat(1));
  const twoToWhole = i32x4.shl(i32x4.add(shifted, i32x4.splat(127)), 23);
  return f32x4.div(f32x4.splat(1), f32x4.relaxed_madd(series, twoToWhole, f32x4.splat(1)));
}

function tanh(x: v128): v128 {
  return f32x4.relaxed_madd(inline.always(sigmoid(f32x4.add(x, x))), f32x4.splat(2), f32x4.splat(-1));
}

/** value × (1 − factor) */
function timesRest(value: v128, factor: v128): v128 {
  return f32x4.relaxed_nmadd(value, factor, value);
}

/** Lays a depth × width matrix out in panels of eight columns, in the order in which `multiply` reads it. */
function packRight(
  to: usize,
  from: usize,
  depth: usize,
  width: usize,
  rowStep: usize,
  columnStep: usize,
): void {
  for (let first: usize = 0; first < width; first += COLUMNS) {
    for (let row: usize = 0; row < depth; row++) {
      for (let column = first; column < first + COLUMNS; column++, to += 4) {
        store<f32>(to, column < width ? load<f32>(from + 4 * (row * rowStep + column * columnStep)) : 0);
      }
    }
  }
}

/** Puts one row of the left matrix among the other three of its group. */
function packLeft(left: usize, row: usize, from: usize, depth: usize): void {
  const to = left + 4 * ((row / ROWS) * ROWS * depth + (row % ROWS));
  for (let at: usize = 0; at < depth; at++) store<f32>(to + 4 * ROWS * at, load<f32>(from + 4 * at));
}

/** `width` is a multiple of eight. Rows that only fill up the last group give sums that nobody reads. */
function multiply(sums: usize, left: usize, right: usize, rows: usize, depth: usize, width: usize): void {
  for (let column: usize = 0; column < width; column += COLUMNS) {
    for (let row: usize = 0; row < rows; row += ROWS) {
      let low0 = f32x4.splat(0), low1 = low0, low2 = low0, low3 = low0, high0 = low0, high1 = low0, high2 = low0, high3 = low0; // prettier-ignore
      let factors = left + 4 * row * depth;
      let panel = right + 4 * column * depth;
      const end = panel + 4 * COLUMNS * depth;
      do {
        const low = v128.load(panel);
        const high = v128.load(panel, 16);
        let factor = v128.load32_splat(factors);
        low0 = f32x4.relaxed_madd(factor, low, low0);
        high0 = f32x4.relaxed_madd(factor, high, high0);
        factor = v128.load32_splat(factors, 4);
        low1 = f32x4.relaxed_madd(factor, low, low1);
        high1 = f32x4.relaxed_madd(factor, high, high1);
        factor = v128.load32_splat(factors, 8);
        low2 = f32x4.relaxed_madd(factor, low, low2);
        high2 = f32x4.relaxed_madd(factor, high, high2);
        factor = v128.load32_splat(factors, 12);
        low3 = f32x4.relaxed_madd(factor, low, low3);
        high3 = f32x4.relaxed_madd(factor, high, high3);
        factors += 4 * ROWS;
        panel += 4 * COLUMNS;
      } while (panel != end);
      const to = sums + 4 * (row * width + column);
      storePair(to, low0, high0);
      storePair(to + 4 * width, low1, high1);
      storePair(to + 8 * width, low2, high2);
      storePair(to + 12 * width, low3, high3);
    }
  }
}

function storePair(to: usize, low: v128, high: v128): void {
  v128.store(to, low);
  v128.store(to, high, 16);
}

function lengthOf(sentences: usize, sentence: usize): usize {
  return load<u32>(sentences + 8 * sentence, 4);
}

/** How many sentences are longer than `step`. */
function goingAt(sentences: usize, count: usize, step: usize): usize {
  while (count > 0 && lengthOf(sentences, count - 1) <= step) count--;
  return count;
}

/** The byte offset, in a matrix of states, of what a sentence holds at a step of one direction. */
function offsetOf(sentences: usize, sentence: usize, step: usize, direction: usize, units: usize): usize {
  const position = direction == 0 ? step : lengthOf(sentences, sentence) - 1 - step;
  return 4 * units * (2 * (position + load<u32>(sentences + 8 * sentence)) + direction);
}

/** Bytes of working space for one direction: packed weights, then packed rows, sums and carried gradients. */
export function scratchBytes(count: usize, units: usize): usize {
  const width: usize = 4 * roundUp(units, COLUMNS);
  return width * width + 12 * roundUp(count, ROWS) * width;
}

/** `gates` come as the input's share of each gate, and leave as the gates' values. */
export function forward(
  direction: usize,
  scratch: usize,
  sentences: usize,
  count: usize,
  units: usize,
  weights: usize,
  gates: usize,
  cells: usize,
  hidden: usize,
  previous: usize,
): void {
  const room: usize = 4 * roundUp(units, COLUMNS);
  const left = scratch + room * room;
  const sums = left + 4 * roundUp(count, ROWS) * room;
  const width = roundUp(4 * units, COLUMNS);
  const gate: usize = 4 * units;
  const zero = f32x4.splat(0);
  packRight(scratch, weights + 16 * direction * units * units, units, 4 * units, 4 * units, 1);

  for (let step: usize = 0; step < lengthOf(sentences, 0); step++) {
    const going = goingAt(sentences, count, step);
    if (step > 0) multiply(sums, left, scratch, going, units, width);
    for (let sentence: usize = 0; sentence < going; sentence++) {
      const here = offsetOf(sentences, sentence, step, direction, units);
      const before = step > 0 ? offsetOf(sentences, sentence, step - 1, direction, units) : 0;
      for (let at: usize = 0; at < gate; at += 16) {
        const lanes = (gate - at) / 4;
        const own = gates + 4 * here + at;
        const sum = sums + 4 * sentence * width + at;
        const input = inline.always(sigmoid(f32x4.add(v128.load(own), step > 0 ? v128.load(sum) : zero)));
        const forget = inline.always(
          sigmoid(f32x4.add(v128.load(own + gate), step > 0 ? v128.load(sum + gate) : zero)),
        );
        const candidate = inline.always(
          tanh(f32x4.add(v128.load(own + 2 * gate), step > 0 ? v128.load(sum + 2 * gate) : zero)),
        );
        const output = inline.always(
          sigmoid(f32x4.add(v128.load(own + 3 * gate), step > 0 ? v128.load(sum + 3 * gate) : zero)),
        );
        const cell = f32x4.relaxed_madd(
          forget,
          step > 0 ? v128.load(cells + before + at) : zero,
          f32x4.mul(input, candidate),
        );
        storeLanes(own, input, lanes);
        storeLanes(own + gate, forget, lanes);
        storeLanes(own + 2 * gate, candidate, lanes);
        storeLanes(own + 3 * gate, output, lanes);
        storeLanes(cells + here + at, cell, lanes);
        storeLanes(previous + here + at, step > 0 ? v128.load(hidden + before + at) : zero, lanes);
        storeLanes(hidden + here + at, f32x4.mul(output, inline.always(tanh(cell))), lanes);
      }
      packLeft(left, sentence, hidden + here, units);
    }
  }
}

/** `gates` come as `forward` left them, and leave as the gradient of the gates before their activations. */
export function backward(
  direction: usize,
  scratch: usize,
  sentences: usize,
  count: usize,
  units: usize,
  weights: usize,
  gates: usize,
  cells: usize,
  hiddenGradient: usize,
): void {
  const width = roundUp(units, COLUMNS);
  const left = scratch + 16 * width * width;
  const sums = left + 16 * roundUp(count, ROWS) * width;
  const carried = sums + 16 * roundUp(count, ROWS) * width;
  const gate: usize = 4 * units;
  const zero = f32x4.splat(0);
  packRight(scratch, weights + 16 * direction * units * units, 4 * units, units, 1, 4 * units);

  for (let step = lengthOf(sentences, 0); step-- > 0;) {
    const goingOn = goingAt(sentences, count, step + 1);
    const going = goingAt(sentences, count, step);
    multiply(sums, left, scratch, goingOn, 4 * units, width);
    for (let sentence: usize = 0; sentence < going; sentence++) {
      const here = offsetOf(sentences, sentence, step, direction, units);
      const before = step > 0 ? offsetOf(sentences, sentence, step - 1, direction, units) : 0;
      const hasLater = sentence < goingOn;
      for (let at: usize = 0; at < gate; at += 16) {
        const lanes = (gate - at) / 4;
        const own = gates + 4 * here + at;
        const slot: usize = 4 * sentence * width + at;
        const input = v128.load(own);
        const forget = v128.load(own + gate);
        const candidate = v128.load(own + 2 * gate);
        const output = v128.load(own + 3 * gate);
        const squashed = inline.always(tanh(v128.load(cells + here + at)));
        const ofHidden = f32x4.add(
          v128.load(hiddenGradient + here + at),
          hasLater ? v128.load(sums + slot) : zero,
        );
        const emitted = f32x4.mul(ofHidden, output);
        const ofCell = f32x4.add(
          timesRest(emitted, f32x4.mul(squashed, squashed)),
          hasLater ? v128.load(carried + slot) : zero,
        );
        const admitted = f32x4.mul(ofCell, input);
        const kept = f32x4.mul(ofCell, forget);
        storeLanes(own, timesRest(f32x4.mul(admitted, candidate), input), lanes);
        storeLanes(
          own + gate,
          step > 0 ? timesRest(f32x4.mul(kept, v128.load(cells + before + at)), forget) : zero,
          lanes,
        );
        storeLanes(own + 2 * gate, timesRest(admitted, f32x4.mul(candidate, candidate)), lanes);
        storeLanes(own + 3 * gate, timesRest(f32x4.mul(emitted, squashed), output), lanes);
        storeLanes(carried + slot, kept, lanes);
      }
      packLeft(left, sentence, gates + 4 * here, 4 * units);
    }
  }
}
