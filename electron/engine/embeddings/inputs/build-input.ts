import type { Random } from '../../common/random.ts';
import type { Strategy } from '../expression.ts';
import type { WordVectors } from '../static/word-vectors.ts';
import { ConcatInput } from './concat-input.ts';
import { ElmoInput, type FrozenLayers } from './elmo-input.ts';
import type { Input } from './input.ts';
import { StaticInput } from './static-input.ts';
import { withDropout } from './with-dropout.ts';

export type InputPart =
  { kind: 'static'; vectors: WordVectors; tunedWords: string[] } | { kind: 'elmo'; elmo: FrozenLayers };

const ELMO_DROPOUT = 0.5;

/** `wordDropout` is for word vectors that are read directly. Those in a mixture share ELMo's. */
export function buildInput({ join, parts }: Strategy<InputPart>, wordDropout: number, random: Random): Input {
  const build = (index: number, mixed: Input | null = null): Input => {
    const [name, part] = [`input.${index}`, parts[index]];
    if (part.kind === 'elmo') return withDropout(new ElmoInput(name, part.elmo, mixed), ELMO_DROPOUT);
    return withDropout(
      new StaticInput(name, part.vectors, part.tunedWords, random),
      join === 'mix' ? 0 : wordDropout,
    );
  };
  switch (join) {
    case 'alone':
      return build(0);
    case 'concat':
      return new ConcatInput(build(0), build(1));
    case 'mix':
      return build(0, build(1));
  }
}
