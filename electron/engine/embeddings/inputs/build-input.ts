import type { Random } from '../../common/random.ts';
import type { Strategy } from '../expression.ts';
import type { WordVectors } from '../static/word-vectors.ts';
import { ConcatInput } from './concat-input.ts';
import { ElmoInput, type FrozenLayers } from './elmo-input.ts';
import type { Input } from './input.ts';
import { StaticInput } from './static-input.ts';

export type InputPart =
  { kind: 'static'; vectors: WordVectors; tunedWords: string[] } | { kind: 'elmo'; elmo: FrozenLayers };

export function buildInput({ join, parts }: Strategy<InputPart>, random: Random): Input {
  const build = (index: number, mixed: Input | null = null): Input => {
    const [name, part] = [`input.${index}`, parts[index]];
    return part.kind === 'elmo'
      ? new ElmoInput(name, part.elmo, mixed)
      : new StaticInput(name, part.vectors, part.tunedWords, random);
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
