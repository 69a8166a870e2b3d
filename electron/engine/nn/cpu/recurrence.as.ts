// The step-by-step part of one direction of an LSTM, in AssemblyScript. Pointers are byte addresses.
//
// `sentences` lists (first row, length, place in the batch) from the longest to the shortest, so that the
// sentences still going at a step are always the first few. The kernel's own rows are padded to whole panels.
// What lies in the padding is arbitrary, and never reaches a real unit.

/** A product advances four rows by a panel of sixteen columns at a time. */
const ROWS: usize = 4;
const PANEL: usize = 16;
const GATES: usize = 4;
const CANDIDATE: usize = 2;
/** Kept of each token for the gradient: the gates, the cell and its tanh. */
const SAVED: usize = 6;

function roundUp(count: usize, unit: usize): usize {
  return ((count + unit - 1) / unit) * unit;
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

function openingSlope(gate: v128, isHard: bool): v128 {
  const slope = timesRest(gate, gate);
  return isHard ? v128.and(f32x4.gt(slope, f32x4.splat(0)), f32x4.splat(0.2)) : slope;
}

/** Lays each gate's square of weights, or its transpose, out in the order in which `multiply` reads it. */
function pack(to: usize, weights: usize, units: usize, transpose: bool): void {
  const rowBytes: usize = 4 * GATES * units;
  for (let gate: usize = 0; gate < GATES; gate++) {
    const from = weights + 4 * gate * units;
    for (let first: usize = 0; first < units; first += PANEL) {
      const columns = min(PANEL, units - first);
      if (transpose) {
        // A row of weights at a time: rows lie a power of two apart, and many at once would collide in the cache.
        for (let column: usize = 0; column < columns; column++) {
          const source = from + (first + column) * rowBytes;
          for (let row: usize = 0; row < units; row++)
            store<f32>(to + 4 * (PANEL * row + column), load<f32>(source + 4 * row));
        }
      } else {
        for (let row: usize = 0; row < units; row++)
          copy(to + 4 * PANEL * row, from + row * rowBytes + 4 * first, 4 * PANEL);
      }
      to += 4 * PANEL * units;
    }
  }
}

function storePanel(to: usize, first: v128, second: v128, third: v128, fourth: v128): void {
  v128.store(to, first);
  v128.store(to, second, 16);
  v128.store(to, third, 32);
  v128.store(to, fourth, 48);
}

/**
 * Rows of `left` and `sums` lie `stride` bytes apart. V8 turns each pair of neighbouring sums into one AVX2
 * register, but only while their loads and stores stay side by side, as here.
 */
// prettier-ignore
function multiply(sums: usize, left: usize, right: usize, rows: usize, units: usize, stride: usize): void {
  for (let column: usize = 0; column < units; column += PANEL) {
    for (let row: usize = 0; row < rows; row += ROWS) {
      let a0 = f32x4.splat(0), a1 = a0, a2 = a0, a3 = a0, b0 = a0, b1 = a0, b2 = a0, b3 = a0;
      let c0 = a0, c1 = a0, c2 = a0, c3 = a0, d0 = a0, d1 = a0, d2 = a0, d3 = a0;
      let factors = left + row * stride;
      let panel = right + 4 * column * units;
      const end = panel + 4 * PANEL * units;
      do {
        const w0 = v128.load(panel), w1 = v128.load(panel, 16), w2 = v128.load(panel, 32), w3 = v128.load(panel, 48);
        const a = v128.load32_splat(factors);
        a0 = f32x4.relaxed_madd(a, w0, a0); a1 = f32x4.relaxed_madd(a, w1, a1);
        a2 = f32x4.relaxed_madd(a, w2, a2); a3 = f32x4.relaxed_madd(a, w3, a3);
        const b = v128.load32_splat(factors + stride);
        b0 = f32x4.relaxed_madd(b, w0, b0); b1 = f32x4.relaxed_madd(b, w1, b1);
        b2 = f32x4.relaxed_madd(b, w2, b2); b3 = f32x4.relaxed_madd(b, w3, b3);
        const c = v128.load32_splat(factors + 2 * stride);
        c0 = f32x4.relaxed_madd(c, w0, c0); c1 = f32x4.relaxed_madd(c, w1, c1);
        c2 = f32x4.relaxed_madd(c, w2, c2); c3 = f32x4.relaxed_madd(c, w3, c3);
        const d = v128.load32_splat(factors + 3 * stride);
        d0 = f32x4.relaxed_madd(d, w0, d0); d1 = f32x4.relaxed_madd(d, w1, d1);
        d2 = f32x4.relaxed_madd(d, w2, d2); d3 = f32x4.relaxed_madd(d, w3, d3);
        factors += 4;
        panel += 4 * PANEL;
      } while (panel != end);
      const to = sums + row * stride + 4 * column;
      storePanel(to, a0, a1, a2, a3);
      storePanel(to + stride, b0, b1, b2, b3);
      storePanel(to + 2 * stride, c0, c1, c2, c3);
      storePanel(to + 3 * stride, d0, d1, d2, d3);
    }
  }
}

function lengthOf(sentences: usize, sentence: usize): usize {
  return load<u32>(sentences + 12 * sentence, 4);
}

/** How many sentences are longer than `step`. */
function goingAt(sentences: usize, count: usize, step: usize): usize {
  while (count > 0 && lengthOf(sentences, count - 1) <= step) count--;
  return count;
}

function tokenAt(sentences: usize, sentence: usize, step: usize, direction: usize): usize {
  const position = direction == 0 ? step : lengthOf(sentences, sentence) - 1 - step;
  return position + load<u32>(sentences + 12 * sentence);
}

function masksOf(masks: usize, sentences: usize, sentence: usize, direction: usize, units: usize): usize {
  return masks + 4 * GATES * units * (direction + 2 * load<u32>(sentences + 12 * sentence, 8));
}

/** The bytes of a padded row of units. */
function bandOf(units: usize): usize {
  return 4 * roundUp(units, PANEL);
}

/** A sentence's working row: a band of factors and one of sums for each gate, and one more for the cell. */
function strideOf(units: usize): usize {
  return (2 * GATES + 1) * bandOf(units);
}

/** Working space for one direction: the packed weights, the sentences' rows, and what is saved of each token. */
export function scratchBytes(count: usize, tokens: usize, units: usize): usize {
  return (GATES * units + SAVED * tokens) * bandOf(units) + roundUp(count, ROWS) * strideOf(units);
}

function openHard(to: usize, own: usize, offsets: usize, sums: usize, width: usize): void {
  for (let at: usize = 0; at < width; at += 16) {
    const x = f32x4.add(f32x4.add(v128.load(own + at), v128.load(offsets + at)), v128.load(sums + at));
    const line = f32x4.relaxed_madd(x, f32x4.splat(0.2), f32x4.splat(0.5));
    v128.store(to + at, f32x4.pmin(f32x4.pmax(line, f32x4.splat(0)), f32x4.splat(1)));
  }
}

/** Two vectors a turn, side by side and with no branch between them, so that V8 can join them. */
// prettier-ignore
function activate(to: usize, own: usize, offsets: usize, sums: usize, width: usize, isTanh: bool): void {
  // tanh x = 2 · sigmoid 2x − 1
  const scale = f32x4.splat(isTanh ? 2 : 1), shift = f32x4.splat(isTanh ? -1 : 0);
  for (let at: usize = 0; at < width; at += 32) {
    const a = own + at, b = offsets + at, c = sums + at, into = to + at;
    const x = f32x4.add(f32x4.add(v128.load(a), v128.load(b)), v128.load(c));
    const y = f32x4.add(f32x4.add(v128.load(a, 16), v128.load(b, 16)), v128.load(c, 16));
    const first = f32x4.relaxed_madd(inline.always(sigmoid(f32x4.mul(x, scale))), scale, shift);
    const second = f32x4.relaxed_madd(inline.always(sigmoid(f32x4.mul(y, scale))), scale, shift);
    v128.store(into, first);
    v128.store(into, second, 16);
  }
}

// prettier-ignore
function advanceCell(hidden: usize, cells: usize, kept: usize, band: usize, width: usize): void {
  for (let at: usize = 0; at < width; at += 32) {
    const input = kept + at, forget = input + band, candidate = forget + band, output = candidate + band;
    const keptCell = output + band, keptTanh = keptCell + band, cell = cells + at, to = hidden + at;
    const c0 = f32x4.relaxed_madd(v128.load(forget), v128.load(cell), f32x4.mul(v128.load(input), v128.load(candidate)));
    const c1 = f32x4.relaxed_madd(v128.load(forget, 16), v128.load(cell, 16), f32x4.mul(v128.load(input, 16), v128.load(candidate, 16)));
    const t0 = inline.always(tanh(c0)), t1 = inline.always(tanh(c1));
    const h0 = f32x4.mul(v128.load(output), t0), h1 = f32x4.mul(v128.load(output, 16), t1);
    v128.store(cell, c0); v128.store(cell, c1, 16);
    v128.store(keptCell, c0); v128.store(keptCell, c1, 16);
    v128.store(keptTanh, t0); v128.store(keptTanh, t1, 16);
    v128.store(to, h0); v128.store(to, h1, 16);
  }
}

/** `masks` is 0 where there are none. `hidden` holds both directions, and `previous` this one. */
export function forward(
  direction: usize,
  scratch: usize,
  sentences: usize,
  count: usize,
  units: usize,
  weights: usize,
  masks: usize,
  isHard: bool,
  fromInput: usize,
  bias: usize,
  hidden: usize,
  previous: usize,
): void {
  const width: usize = 4 * units;
  const band = bandOf(units);
  const stride = strideOf(units);
  const rows = scratch + GATES * units * band;
  const saved = rows + roundUp(count, ROWS) * stride;
  pack(scratch, weights + direction * GATES * units * width, units, false);
  memory.fill(rows, 0, saved - rows);

  for (let step: usize = 0; step < lengthOf(sentences, 0); step++) {
    const going = goingAt(sentences, count, step);
    for (let gate: usize = 0; gate < GATES && step > 0; gate++) {
      const factors = masks ? rows + gate * band : rows;
      multiply(rows + (GATES + gate) * band, factors, scratch + gate * units * band, going, units, stride);
    }
    for (let sentence: usize = 0; sentence < going; sentence++) {
      const token = tokenAt(sentences, sentence, step, direction);
      const row = rows + sentence * stride;
      const kept = saved + token * SAVED * band;
      for (let gate: usize = 0; gate < GATES; gate++) {
        const own = fromInput + ((2 * token + direction) * GATES + gate) * width;
        const offsets = bias + (direction * GATES + gate) * width;
        const sums = row + (GATES + gate) * band;
        if (isHard && gate != CANDIDATE) openHard(kept + gate * band, own, offsets, sums, width);
        else activate(kept + gate * band, own, offsets, sums, width, gate == CANDIDATE);
      }
      advanceCell(row, row + 8 * band, kept, band, width);
      copy(hidden + (2 * token + direction) * width, row, width);
      if (step == 0) memory.fill(previous + token * width, 0, width);
      if (step + 1 < lengthOf(sentences, sentence))
        copy(previous + tokenAt(sentences, sentence, step + 1, direction) * width, row, width);
      // The first band is masked last, since the others are made from it.
      for (let gate = GATES; masks && gate-- > 0;) {
        const mask = masksOf(masks, sentences, sentence, direction, units) + gate * width;
        for (let at: usize = 0; at < width; at += 16)
          v128.store(row + gate * band + at, f32x4.mul(v128.load(row + at), v128.load(mask + at)));
      }
    }
  }
}

/** `memory.copy` goes through the runtime, and on shared memory by single words. */
function copy(to: usize, from: usize, bytes: usize): void {
  let at: usize = 0;
  for (; at + 16 <= bytes; at += 16) v128.store(to + at, v128.load(from + at));
  for (; at < bytes; at += 4) store<f32>(to + at, load<f32>(from + at));
}

/** `scratch` is as `forward` left it. `hiddenGradient` and `gateGradient` hold both directions. */
export function backward(
  direction: usize,
  scratch: usize,
  sentences: usize,
  count: usize,
  units: usize,
  weights: usize,
  masks: usize,
  isHard: bool,
  hiddenGradient: usize,
  gateGradient: usize,
): void {
  const width: usize = 4 * units;
  const band = bandOf(units);
  const stride = strideOf(units);
  const rows = scratch + GATES * units * band;
  const saved = rows + roundUp(count, ROWS) * stride;
  const zero = f32x4.splat(0);
  pack(scratch, weights + direction * GATES * units * width, units, true);
  // A sentence's row stays zero until its last step, and so gives sums of zero until then.
  memory.fill(rows, 0, saved - rows);

  for (let step = lengthOf(sentences, 0); step-- > 0;) {
    const goingOn = goingAt(sentences, count, step + 1);
    const going = goingAt(sentences, count, step);
    for (let gate: usize = 0; gate < GATES; gate++) {
      const factors = rows + gate * band;
      multiply(factors + GATES * band, factors, scratch + gate * units * band, goingOn, units, stride);
    }
    for (let sentence: usize = 0; sentence < going; sentence++) {
      const token = tokenAt(sentences, sentence, step, direction);
      const row = rows + sentence * stride;
      const kept = saved + token * SAVED * band;
      const before = step > 0 ? saved + tokenAt(sentences, sentence, step - 1, direction) * SAVED * band : 0;
      const mask = masks ? masksOf(masks, sentences, sentence, direction, units) : 0;
      for (let at: usize = 0; at < width; at += 16) {
        let ofHidden = v128.load(hiddenGradient + (2 * token + direction) * width + at);
        for (let gate: usize = 0; gate < GATES; gate++) {
          const sum = v128.load(row + (GATES + gate) * band + at);
          ofHidden = f32x4.add(ofHidden, mask ? f32x4.mul(sum, v128.load(mask + gate * width + at)) : sum);
        }
        const input = v128.load(kept + at);
        const forget = v128.load(kept + band + at);
        const candidate = v128.load(kept + 2 * band + at);
        const output = v128.load(kept + 3 * band + at);
        const squashed = v128.load(kept + 5 * band + at);
        const earlierCell = before ? v128.load(before + 4 * band + at) : zero;
        const throughTanh = timesRest(f32x4.mul(ofHidden, output), f32x4.mul(squashed, squashed));
        const ofCell = f32x4.add(throughTanh, v128.load(row + 8 * band + at));
        const inputSlope = inline.always(openingSlope(input, isHard));
        const forgetSlope = inline.always(openingSlope(forget, isHard));
        const outputSlope = inline.always(openingSlope(output, isHard));
        v128.store(row + at, f32x4.mul(f32x4.mul(ofCell, candidate), inputSlope));
        v128.store(row + band + at, f32x4.mul(f32x4.mul(ofCell, earlierCell), forgetSlope));
        v128.store(row + 2 * band + at, timesRest(f32x4.mul(ofCell, input), f32x4.mul(candidate, candidate)));
        v128.store(row + 3 * band + at, f32x4.mul(f32x4.mul(ofHidden, squashed), outputSlope));
        v128.store(row + 8 * band + at, f32x4.mul(ofCell, forget));
      }
      for (let gate: usize = 0; gate < GATES; gate++)
        copy(gateGradient + ((2 * token + direction) * GATES + gate) * width, row + gate * band, width);
    }
  }
}
