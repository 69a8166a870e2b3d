// The three methods written as directly as possible, in float64, for the kernels to be compared with.
// They draw random numbers in the same order as the engine.
import { Random } from '../../../../electron/engine/common/random.ts';
import { Cooccurrences } from '../../../../electron/engine/embeddings/static/cooccurrence.ts';
import { ngramBuckets } from '../../../../electron/engine/embeddings/static/ngrams.ts';
import { aliasTable, keepThresholds } from '../../../../electron/engine/embeddings/static/sampling.ts';

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
const addScaled = (target, scale, source) => source.forEach((value, at) => (target[at] += scale * value));
const filled = (length, value) => Array.from({ length }, value);
const meanOf = (rows) => rows[0].map((_, at) => rows.reduce((sum, row) => sum + row[at], 0) / rows.length);

export function plainPrediction(method, corpus, settings) {
  const { width, window, epochs, learningRate, architecture } = settings;
  const isFastText = method === 'fasttext';
  const seeds = new Random(settings.seed);
  const spread = (isFastText ? 1 : 0.5) / width;
  const newRow = () => filled(width, () => seeds.uniform(-spread, spread));
  const scheme = { shortest: 3, longest: 6, buckets: 2_000_000 };
  const buckets = corpus.words.map((word) => (isFastText ? ngramBuckets(word, scheme) : []));
  const ownRows = corpus.words.map(newRow);
  const used = [...new Set(buckets.flat())].sort((a, b) => a - b);
  const bucketRows = new Map(used.map((bucket) => [bucket, newRow()]));
  const rowsOf = (word) => [ownRows[word], ...buckets[word].map((bucket) => bucketRows.get(bucket))];
  const outputs = corpus.words.map(() => filled(width, () => 0));
  const keep = keepThresholds(corpus.counts, isFastText ? 1e-4 : 1e-3);
  const aliases = aliasTable(corpus.counts.map((count) => count ** (isFastText ? 0.5 : 0.75)));
  const losses = [];
  let random, loss, terms;

  function drawNegative(target) {
    const scaled = random.bits() * corpus.words.length;
    const slot = Math.floor(scaled / 2 ** 32);
    const word = scaled % 2 ** 32 < aliases[slot * 2] ? slot : aliases[slot * 2 + 1];
    return isFastText && word === target ? drawNegative(target) : word;
  }

  function update(rows, target, rate) {
    const hidden = meanOf(rows);
    const error = filled(width, () => 0);
    const negatives = filled(5, () => drawNegative(target)).filter((word) => word !== target);
    for (const word of [target, ...negatives]) {
      const label = Number(word === target);
      const probability = 1 / (1 + Math.exp(-dot(hidden, outputs[word])));
      loss -= Math.log(label ? probability : 1 - probability);
      addScaled(error, rate * (label - probability), outputs[word]);
      addScaled(outputs[word], rate * (label - probability), hidden);
    }
    for (const row of rows) addScaled(row, 1, error);
    terms++;
  }

  function trainSentence(sentence, rate) {
    for (const [centre, word] of sentence.entries()) {
      const radius = 1 + random.below(window);
      const context = sentence.filter((_, at) => at !== centre && Math.abs(at - centre) <= radius);
      if (architecture === 'cbow') update(context.flatMap(rowsOf), word, rate);
      else for (const other of context) update(rowsOf(word), other, rate);
    }
  }

  let read = 0;
  for (let epoch = 0; epoch < epochs; epoch++) {
    [loss, terms] = [0, 0];
    for (const batch of corpus.batches()) {
      random = new Random(seeds.bits());
      let sentence = [];
      for (const word of batch) {
        if (word >= 0 && random.bits() <= keep[word]) sentence.push(word);
        if (word < 0 && sentence.length > 1) {
          trainSentence(sentence, learningRate * Math.max(1e-4, 1 - read / (epochs * corpus.length)));
        }
        if (word < 0) sentence = [];
        read++;
      }
    }
    losses.push(loss / terms);
  }
  return { vectors: corpus.words.flatMap((_, word) => meanOf(rowsOf(word))), losses };
}

export function plainGlove(corpus, { width, window, epochs, learningRate, seed }) {
  const size = corpus.words.length;
  const random = new Random(seed);
  const start = () => random.uniform(-0.5 / (width + 1), 0.5 / (width + 1));
  // The bias is each row's last number.
  const rows = filled(size * 2, () => filled(width, start));
  for (const row of rows) row.push(start());
  const squares = rows.map((row) => row.map(() => 1));

  const counts = filled(size, () => filled(size, () => 0));
  const order = new Cooccurrences();
  for (const batch of corpus.batches()) {
    order.addBatch(batch, window);
    for (const [at, word] of batch.entries()) {
      for (let gap = 1; word >= 0 && gap <= window && batch[at + gap] >= 0; gap++) {
        counts[word][batch[at + gap]] += 1 / gap;
        counts[batch[at + gap]][word] += 1 / gap;
      }
    }
  }
  const cells = order.readCells(order.shuffledCells(random));

  function move(row, steps) {
    for (const [at, step] of steps.entries()) {
      rows[row][at] -= step / Math.sqrt(squares[row][at]);
      squares[row][at] += step ** 2;
    }
  }

  const losses = filled(epochs, () => {
    let loss = 0;
    for (let at = 0; at < cells.length; at += 3) {
      const [word, context, count] = [cells[at], size + cells[at + 1], counts[cells[at]][cells[at + 1]]];
      const [left, right] = [rows[word].slice(0, width), rows[context].slice(0, width)];
      const residual = dot(left, right) + rows[word][width] + rows[context][width] - Math.log(count);
      const weight = Math.min(1, (count / 100) ** 0.75);
      const stepsFrom = (other) => [...other, 1].map((value) => learningRate * weight * residual * value);
      move(word, stepsFrom(right));
      move(context, stepsFrom(left));
      loss += (weight * residual ** 2) / 2;
    }
    return loss / counts.flat().filter(Boolean).length;
  });
  const vectorOf = (word) => filled(width, (_, at) => rows[word][at] + rows[size + word][at]);
  return { vectors: corpus.words.flatMap((_, word) => vectorOf(word)), losses };
}
