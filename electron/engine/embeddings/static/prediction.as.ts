// AssemblyScript: negative sampling for word2vec and fastText, as CBOW or skip-gram.
// prediction.ts lays out the memory and sets these globals. Sizes and addresses are in bytes.
/* eslint-disable prefer-const -- the host assigns the exported globals */

export let rowBytes: u32 = 0; // a multiple of 64, padded with zeros
export let wordCount: u32 = 0;
export let widestRadius: u32 = 0;
export let isSkipGram: bool = false;
export let redrawsTarget: bool = false;
export let inputs: usize = 0;
export let outputs: usize = 0;
export let partStarts: usize = 0; // u32 for each word: where its input rows are listed in `parts`
export let parts: usize = 0;
export let gains: usize = 0; // f32 for each word: how far its mean moves when each of its parts moves by 1
export let keepBelow: usize = 0; // u32 for each word: the subsampling threshold
export let aliases: usize = 0; // two u32 for each word: Walker's threshold and alias

// Each thread has its own.
export let hidden: usize = 0;
export let error: usize = 0;
export let sentence: usize = 0;
export let gathered: usize = 0; // addresses of the input rows that make up `hidden`
export let targets: usize = 0; // addresses of the output rows of the target and its negatives
export let steps: usize = 0; // f32 for each of those: first its score, then its step

/** The number of terms in the loss that `train` last returned. */
export let terms: u32 = 0;

const TARGETS: usize = 6;
const SCORE_LIMIT: f32 = 30;

let randomState: u32 = 0;
let loss: f64 = 0;
let likelihood: f64 = 1; // multiplied up, so that a logarithm is seldom needed

/** Mulberry32, as in common/random.ts. */
function randomBits(): u32 {
  randomState += 0x6d2b79f5;
  let mixed = (randomState ^ (randomState >> 15)) * (randomState | 1);
  mixed ^= mixed + (mixed ^ (mixed >> 7)) * (mixed | 61);
  return mixed ^ (mixed >> 14);
}

function drawNegative(): u32 {
  const scaled = u64(inline.always(randomBits())) * wordCount;
  const word = u32(scaled >> 32);
  const entry = aliases + word * 8;
  return select<u32>(word, load<u32>(entry, 4), u32(scaled) < load<u32>(entry));
}

function sumOfLanes(lanes: v128): f32 {
  const halves = f32x4.add(lanes, f32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

function hiddenSquared(): f32 {
  let sum = f32x4.splat(0);
  for (let at = hidden; at < hidden + rowBytes; at += 16) {
    sum = f32x4.relaxed_madd(v128.load(at), v128.load(at), sum);
  }
  return sumOfLanes(sum);
}

/** Appends the addresses of a word's input rows at `end`, and returns the new end. */
function gather(word: u32, end: usize): usize {
  const last = load<u32>(partStarts + word * 4, 4);
  for (let part = load<u32>(partStarts + word * 4); part < last; part++, end += 4) {
    store<usize>(end, inputs + load<u32>(parts + part * 4) * rowBytes);
  }
  return end;
}

/** Sets `hidden` to the mean of the gathered rows, and `error` to zero. */
function averageGathered(end: usize): void {
  const first = gathered;
  const zero = f32x4.splat(0);
  const share = f32x4.splat(4 / f32(end - first));
  for (let at: usize = 0; at < rowBytes; at += 64) {
    let a = zero;
    let b = zero;
    let c = zero;
    let d = zero;
    for (let entry = first; entry < end; entry += 4) {
      const row = load<usize>(entry) + at;
      a = f32x4.add(a, v128.load(row));
      b = f32x4.add(b, v128.load(row, 16));
      c = f32x4.add(c, v128.load(row, 32));
      d = f32x4.add(d, v128.load(row, 48));
    }
    v128.store(hidden + at, f32x4.mul(a, share));
    v128.store(hidden + at, f32x4.mul(b, share), 16);
    v128.store(hidden + at, f32x4.mul(c, share), 32);
    v128.store(hidden + at, f32x4.mul(d, share), 48);
  }
  memory.fill(error, 0, rowBytes);
}

function addErrorToGathered(end: usize): void {
  const first = gathered;
  for (let at: usize = 0; at < rowBytes; at += 64) {
    const a = v128.load(error + at);
    const b = v128.load(error + at, 16);
    const c = v128.load(error + at, 32);
    const d = v128.load(error + at, 48);
    for (let entry = first; entry < end; entry += 4) {
      const row = load<usize>(entry) + at;
      v128.store(row, f32x4.add(v128.load(row), a));
      v128.store(row, f32x4.add(v128.load(row, 16), b), 16);
      v128.store(row, f32x4.add(v128.load(row, 32), c), 32);
      v128.store(row, f32x4.add(v128.load(row, 48), d), 48);
    }
  }
}

function drawTargets(target: u32): void {
  store<usize>(targets, outputs + target * rowBytes);
  for (let slot: usize = 4; slot < TARGETS * 4; slot += 4) {
    let negative = inline.always(drawNegative());
    while (redrawsTarget && negative == target) negative = drawNegative();
    store<usize>(targets + slot, outputs + negative * rowBytes);
  }
}

/** All six dot products in one pass over `hidden`. */
function scoreTargets(): void {
  const row0 = load<usize>(targets);
  const row1 = load<usize>(targets, 4);
  const row2 = load<usize>(targets, 8);
  const row3 = load<usize>(targets, 12);
  const row4 = load<usize>(targets, 16);
  const row5 = load<usize>(targets, 20);
  const zero = f32x4.splat(0);
  let sum0 = zero;
  let sum1 = zero;
  let sum2 = zero;
  let sum3 = zero;
  let sum4 = zero;
  let sum5 = zero;
  const source = hidden;
  const size = rowBytes;
  for (let at: usize = 0; at < size; at += 16) {
    const h = v128.load(source + at);
    sum0 = f32x4.relaxed_madd(h, v128.load(row0 + at), sum0);
    sum1 = f32x4.relaxed_madd(h, v128.load(row1 + at), sum1);
    sum2 = f32x4.relaxed_madd(h, v128.load(row2 + at), sum2);
    sum3 = f32x4.relaxed_madd(h, v128.load(row3 + at), sum3);
    sum4 = f32x4.relaxed_madd(h, v128.load(row4 + at), sum4);
    sum5 = f32x4.relaxed_madd(h, v128.load(row5 + at), sum5);
  }
  store<f32>(steps, sumOfLanes(sum0));
  store<f32>(steps, sumOfLanes(sum1), 4);
  store<f32>(steps, sumOfLanes(sum2), 8);
  store<f32>(steps, sumOfLanes(sum3), 12);
  store<f32>(steps, sumOfLanes(sum4), 16);
  store<f32>(steps, sumOfLanes(sum5), 20);
}

function turnScoresIntoSteps(rate: f32): void {
  for (let slot: usize = 0; slot < TARGETS * 4; slot += 4) {
    const row = load<usize>(targets + slot);
    if (slot > 0 && row == load<usize>(targets)) {
      store<f32>(steps + slot, 0);
      continue;
    }
    let score = load<f32>(steps + slot);
    // A negative that was drawn twice is scored as if its first update had been made.
    for (let earlier: usize = 4; earlier < slot; earlier += 4) {
      if (load<usize>(targets + earlier) == row) score += load<f32>(steps + earlier) * hiddenSquared();
    }
    const sign = select<f32>(1, -1, slot == 0);
    if (abs(score) > SCORE_LIMIT) score = copysign(SCORE_LIMIT, score);
    const oddsAgainst = Mathf.exp(-sign * score);
    const right: f32 = 1 / (1 + oddsAgainst);
    likelihood *= right;
    store<f32>(steps + slot, sign * rate * oddsAgainst * right);
  }
  terms++;
  if (likelihood > 1e-200) return;
  loss -= Math.log(likelihood);
  likelihood = 1;
}

/** Moves four numbers of an output row, and returns `sum` with their share of the error. */
function moveOutput(address: usize, step: v128, h: v128, sum: v128): v128 {
  const output = v128.load(address);
  v128.store(address, f32x4.relaxed_madd(step, h, output));
  return f32x4.relaxed_madd(step, output, sum);
}

/**
 * Updates the six output rows and adds to `error`. `hidden` moves to where the input rows' mean would be
 * had they taken this error already, so skip-gram reads and writes them once for each centre word.
 */
function applySteps(gain: f32): void {
  const row0 = load<usize>(targets);
  const row1 = load<usize>(targets, 4);
  const row2 = load<usize>(targets, 8);
  const row3 = load<usize>(targets, 12);
  const row4 = load<usize>(targets, 16);
  const row5 = load<usize>(targets, 20);
  const step0 = v128.load32_splat(steps);
  const step1 = v128.load32_splat(steps, 4);
  const step2 = v128.load32_splat(steps, 8);
  const step3 = v128.load32_splat(steps, 12);
  const step4 = v128.load32_splat(steps, 16);
  const step5 = v128.load32_splat(steps, 20);
  const gainLanes = f32x4.splat(gain);
  const source = hidden;
  const total = error;
  const size = rowBytes;
  for (let at: usize = 0; at < size; at += 16) {
    const h = v128.load(source + at);
    let sum = inline.always(moveOutput(row0 + at, step0, h, f32x4.splat(0)));
    sum = inline.always(moveOutput(row1 + at, step1, h, sum));
    sum = inline.always(moveOutput(row2 + at, step2, h, sum));
    sum = inline.always(moveOutput(row3 + at, step3, h, sum));
    sum = inline.always(moveOutput(row4 + at, step4, h, sum));
    sum = inline.always(moveOutput(row5 + at, step5, h, sum));
    v128.store(total + at, f32x4.add(v128.load(total + at), sum));
    v128.store(source + at, f32x4.relaxed_madd(gainLanes, sum, h));
  }
}

function predict(target: u32, rate: f32, gain: f32): void {
  drawTargets(target);
  scoreTargets();
  turnScoresIntoSteps(rate);
  applySteps(gain);
}

function wordAt(position: i32): u32 {
  return load<u32>(sentence + position * 4);
}

function trainSentence(length: i32, rate: f32): void {
  for (let centre = 0; centre < length; centre++) {
    const radius = 1 + i32((u64(randomBits()) * widestRadius) >> 32);
    const first = max(0, centre - radius);
    const last = min(length - 1, centre + radius);
    const word = wordAt(centre);
    let end = gathered;
    if (isSkipGram) {
      end = gather(word, end);
      averageGathered(end);
      for (let other = first; other <= last; other++) {
        if (other != centre) predict(wordAt(other), rate, load<f32>(gains + word * 4));
      }
    } else {
      for (let other = first; other <= last; other++) {
        if (other != centre) end = gather(wordAt(other), end);
      }
      averageGathered(end);
      predict(word, rate, 0);
    }
    addErrorToGathered(end);
  }
}

/** `batch` holds `length` word numbers, with -1 after each sentence. Returns the summed loss. */
export function train(batch: usize, length: i32, firstRate: f32, lastRate: f32, seed: u32): f64 {
  randomState = seed;
  loss = 0;
  likelihood = 1;
  terms = 0;
  let kept = 0;
  for (let at = 0; at < length; at++) {
    const word = load<i32>(batch + at * 4);
    if (word < 0) {
      if (kept > 1) trainSentence(kept, firstRate + ((lastRate - firstRate) * f32(at)) / f32(length));
      kept = 0;
    } else if (randomBits() <= load<u32>(keepBelow + word * 4)) {
      store<i32>(sentence + kept++ * 4, word);
    }
  }
  return loss - Math.log(likelihood);
}
