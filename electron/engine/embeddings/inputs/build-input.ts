import type { TaggerSettings } from '../../../contract/learning/settings.ts';
import type { Random } from '../../common/random.ts';
import type { Strategy } from '../expression.ts';
import type { WordVectors } from '../static/word-vectors.ts';
import { ConcatInput } from './concat-input.ts';
import { ElmoInput, type FrozenLayers } from './elmo-input.ts';
import type { Input } from './input.ts';
import { casingInput, CharacterInput } from './spelling-input.ts';
import { StaticInput } from './static-input.ts';
import { withDropout } from './with-dropout.ts';

export type InputPart =
  { kind: 'static'; vectors: WordVectors; tunedWords: string[] } | { kind: 'elmo'; elmo: FrozenLayers };

const ELMO_DROPOUT = 0.5;

/** The embeddings and then, if the settings ask for them, letter case and characters. */
export function buildInput(
  { join, parts }: Strategy<InputPart>,
  settings: TaggerSettings,
  random: Random,
): Input {
  const build = (index: number, mixed: Input | null = null): Input => {
    const [name, part] = [`input.${index}`, parts[index]];
    if (part.kind === 'elmo') return withDropout(new ElmoInput(name, part.elmo, mixed), ELMO_DROPOUT);
    const words = new StaticInput(name, part.vectors, part.tunedWords, settings, random);
    // Word vectors in a mixture share ELMo's dropout.
    return join === 'mix' ? words : withDropout(words, settings.outerDropout);
  };
  const inputs = join === 'mix' ? [build(0, build(1))] : parts.map((_, index) => build(index));
  if (settings.characterFilters > 0)
    inputs.push(casingInput, withDropout(new CharacterInput(settings, random), settings.outerDropout));
  return inputs.length === 1 ? inputs[0] : new ConcatInput(...inputs);
}
