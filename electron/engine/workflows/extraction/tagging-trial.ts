// Times a model on the sample notes, to choose where it runs.
import type { Bundle } from '../../common/bundle.ts';
import { fastestStep, type Trial } from '../../nn/choice.ts';
import { segment, type Sentence } from '../../text/segment.ts';
import type { Ways } from './gpu-model.ts';
import { sampleNotes } from '../import/samples.ts';

const CHARACTERS_PER_TOKEN = 5;
/** About half a second of one core. */
const POOL_OPERATIONS = 5e10;

/** A token meets every weight of the tagger's layers and of an ELMo's LSTMs. The rest are looked up or cached. */
function operationsPerToken({ arrays }: Bundle): number {
  const met = Object.entries(arrays).filter(([name]) => /^weights\/(?!input\.)|\/RNN_/.test(name));
  return 2 * met.reduce((sum, [, { length }]) => sum + length, 0);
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

export function taggingTrial(bundle: Bundle, characters: number, ways: Ways): Trial {
  const each = operationsPerToken(bundle);
  const all = characters / CHARACTERS_PER_TOKEN;
  return {
    operations: each * all,
    async seconds(onGpu) {
      await using running = await (onGpu ? ways.onGpu(1) : ways.onProcessor());
      const { tagger } = running;
      const { sentences, tokens } = samplePool(Math.min(all, tagger.poolTokens, POOL_OPERATIONS / each));
      const tagPools = (): Promise<unknown> =>
        Promise.all(Array.from({ length: tagger.poolsAtOnce }, () => tagger.tag(sentences, async () => {})));
      return (await fastestStep(tagPools)) / (tokens * tagger.poolsAtOnce);
    },
  };
}
