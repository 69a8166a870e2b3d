// Times a model on the sample notes, to choose where it runs.
import type { Bundle } from '../../common/bundle.ts';
import { embeddingKinds } from '../../embeddings/kinds.ts';
import { fastestStep, type Trial } from '../../nn/choice.ts';
import { embeddingsOf, savedModelOf } from '../../taggers/saved-model.ts';
import { segment, type Sentence } from '../../text/segment.ts';
import { sampleNotes } from '../import/samples.ts';
import type { Loaders } from './gpu-model.ts';

const CHARACTERS_PER_TOKEN = 5;
/** About half a second of one core. */
const POOL_OPERATIONS = 5e10;

/** A token meets every weight of the tagger's layers, and some of its embeddings'. The rest are looked up or cached. */
function operationsPerToken(bundle: Bundle): number {
  const weightsIn = ({ arrays }: Bundle, names?: RegExp): number =>
    Object.entries(arrays).reduce((sum, [name, { length }]) => sum + (names?.test(name) ? length : 0), 0);
  const { parts } = embeddingsOf(savedModelOf(bundle, 'The model'), bundle);
  const met = parts.map((part) => weightsIn(part.bundle, embeddingKinds[part.kind].arraysPerToken));
  return 2 * met.reduce((sum, weights) => sum + weights, weightsIn(bundle, /^weights\/(?!input\.)/));
}

function samplePool(wanted: number): { sentences: Sentence[]; tokens: number } {
  const all = sampleNotes().flatMap(({ text }) => [...segment(text)]);
  const sentences: Sentence[] = [];
  let tokens = 0;
  while (tokens < wanted) {
    sentences.push(all[sentences.length % all.length]);
    tokens += sentences.at(-1)!.length;
  }
  return { sentences, tokens };
}

export function taggingTrial(bundle: Bundle, characters: number, loaders: Loaders): Trial {
  const each = operationsPerToken(bundle);
  const all = characters / CHARACTERS_PER_TOKEN;
  return {
    operations: each * all,
    async seconds(onGpu) {
      await using loaded = await (onGpu ? loaders.onGpu(1) : loaders.onProcessor());
      const { tagger } = loaded;
      const { sentences, tokens } = samplePool(Math.min(all, tagger.poolTokens, POOL_OPERATIONS / each));
      const tagPools = (): Promise<unknown> =>
        Promise.all(Array.from({ length: tagger.poolsAtOnce }, () => tagger.tag(sentences, async () => {})));
      return (await fastestStep(tagPools)) / (tokens * tagger.poolsAtOnce);
    },
  };
}
