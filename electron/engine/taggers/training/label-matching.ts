// Starts each label that the source lacks from the source's label that marks most nearly the same words.
import { concatenated } from '../../common/floats.ts';
import { UserError } from '../../../contract/errors.ts';
import { floatsOf } from '../../common/bundle.ts';
import { Linear } from '../../nn/linear.ts';
import { cutIntoBatches } from '../batches.ts';
import { beginTag, insideTag, tagCount } from '../bio.ts';
import type { Example, Network } from '../network.ts';
import { headPrefix, type Source } from '../weights.ts';
import { sourceLabel, copyOutputLayer } from './transfer.ts';

const SENTENCES_FOR_A_LABEL = 60;
const BATCH = { sentences: 64, slots: 3200 };
/** As a Dice coefficient over tokens. Below it, two labels have little to do with each other. */
const LEAST_AGREEMENT = 0.25;

/** One of the source's output layers. The bias is the last row. */
interface Output {
  labels: string[];
  rows: Float32Array;
}

interface Match {
  output: Output;
  label: number;
  agreement: number;
}

const marks = (tag: number, label: number): boolean => tag === beginTag(label) || tag === insideTag(label);

function rowsOf(weights: Source['weights'], head: number): Float32Array {
  return concatenated(
    ['weights', 'bias'].map((part) => floatsOf(weights, `${headPrefix(head)}emission.${part}`)),
  );
}

/** For each of the output's labels, the chance that it marks each token. */
async function chancesOf(
  network: Network,
  { labels, rows }: Output,
  examples: Example[],
): Promise<number[][]> {
  const tags = tagCount(labels);
  const layer = new Linear('source', rows.slice(0, -tags), rows.slice(-tags));
  using cleanUp = new DisposableStack();
  cleanUp.defer(() => layer.parameters.forEach(({ store }) => store.dispose()));
  const chances = labels.map((): number[] => []);
  for (const batch of cutIntoBatches(examples, BATCH.sentences, BATCH.slots)) {
    const sentences = batch.map(({ words }) => words);
    for (const scores of await network.emissions(sentences, layer)) {
      for (let at = 0; at < scores.length; at += tags) {
        const token = scores.subarray(at, at + tags);
        const most = Math.max(...token);
        const odds = token.map((score) => Math.exp(score - most));
        const total = odds.reduce((sum, value) => sum + value);
        chances.forEach((own, label) => own.push((odds[beginTag(label)] + odds[insideTag(label)]) / total));
      }
    }
  }
  return chances;
}

function agreementOf(chances: number[], marked: boolean[]): number {
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  return (2 * sum(chances.filter((_, token) => marked[token]))) / (sum(chances) + sum(marked.map(Number)));
}

/** For each of the network's labels, its agreement with each of the output's. */
async function agreementsOf(network: Network, output: Output, sample: Example[]): Promise<number[][]> {
  const gold = sample.flatMap(({ tags }) => tags);
  const chances = await chancesOf(network, output, sample);
  return network.labels.map((_, target) => {
    const marked = gold.map((tag) => marks(tag, target));
    return chances.map((own) => agreementOf(own, marked));
  });
}

/** The source as if it had learned one of its other sets of labels as its own. */
function withHead(source: Source, head: number): Source {
  const prefix = headPrefix(head);
  const own = Object.entries(source.weights)
    .filter(([name]) => name.startsWith(prefix))
    .map(([name, values]) => [name.slice(prefix.length), values]);
  return {
    ...source,
    labels: source.alongsideLabels[head - 1],
    weights: { ...source.weights, ...Object.fromEntries(own) },
  };
}

/**
 * The network must hold the source's layers. Labels that the source has by name come from one output layer.
 * Several may have those names, for whole phrases and for heads alone, say: then it is the one that agrees best.
 */
export async function matchLabels(network: Network, source: Source, examples: Example[]): Promise<void> {
  const targets = [...network.labels.keys()];
  const labelSets = [source.labels, ...source.alongsideLabels];
  const sameNamed = (head: number, target: number): number =>
    sourceLabel(labelSets[head], network.labels[target]);
  const { known = [], unknown = [] } = Object.groupBy(targets, (target) =>
    sameNamed(0, target) < 0 ? 'unknown' : 'known',
  );
  const candidates = [...labelSets.keys()].filter(
    (head) => head > 0 && known.length > 0 && known.every((target) => sameNamed(head, target) >= 0),
  );
  if (unknown.length === 0 && candidates.length === 0) return;
  const having = (label: number): Example[] =>
    examples.filter(({ tags }) => tags.includes(beginTag(label))).slice(0, SENTENCES_FOR_A_LABEL);
  const sample = [...new Set(targets.flatMap(having))].sort((a, b) => a.words.length - b.words.length);
  const tags = tagCount(network.labels);
  const weights = await network.readWeights();
  const height = rowsOf(weights, 0).length / tags;

  const matches = new Map<number, Match>();
  let closest = { head: 0, agreement: -1 };
  for (const [head, labels] of labelSets.entries()) {
    const output = { labels, rows: rowsOf(source.weights, head) };
    if (output.rows.length !== height * tagCount(labels))
      throw new UserError(
        'damaged',
        'The model to start from is damaged: an output layer has the wrong size.',
      );
    const agreements = await agreementsOf(network, output, sample);
    for (const target of unknown) {
      for (const [label, agreement] of agreements[target].entries()) {
        if (agreement > (matches.get(target)?.agreement ?? LEAST_AGREEMENT))
          matches.set(target, { output, label, agreement });
      }
    }
    if (head > 0 && !candidates.includes(head)) continue;
    const agreement = known.reduce((sum, target) => sum + agreements[target][sameNamed(head, target)], 0);
    if (agreement > closest.agreement) closest = { head, agreement };
  }
  if (closest.head > 0) copyOutputLayer(withHead(source, closest.head), network.labels, weights);

  const own = rowsOf(weights, 0);
  // Scores from different output layers compare only by how far they stand above O's.
  for (const [target, { output, label }] of matches) {
    for (let row = 0; row < height; row++) {
      const from = output.rows.subarray(row * tagCount(output.labels));
      for (const tagOf of [beginTag, insideTag])
        own[row * tags + tagOf(target)] = own[row * tags] + from[tagOf(label)] - from[0];
    }
  }
  network.writeWeights({
    ...weights,
    'emission.weights': own.slice(0, -tags),
    'emission.bias': own.slice(-tags),
  });
}
