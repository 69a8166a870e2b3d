import { UserError } from '../../contract/errors.ts';
import { kindFacts, kindsThatAre, type KindName } from '../../contract/learning/embedding-kinds.ts';

/** Which embeddings a tagger reads, and how they are joined. */
export type Strategy<Part> =
  { join: 'alone'; parts: [Part] } | { join: 'concat' | 'mix'; parts: [Part, Part] };

/** Reads `a`, `concat(a,b)` or `mix(elmo,b)`. */
export function parseStrategy(expression: string): Strategy<string> {
  if (/^[^(),]+$/.test(expression)) return { join: 'alone', parts: [expression.trim()] };
  const match = /^\s*(concat|mix)\s*\(([^(),]+),([^(),]+)\)\s*$/i.exec(expression);
  if (!match) {
    throw new UserError(
      'usage',
      `"${expression}" is not an embedding. Write a name, concat(a,b) or mix(elmo,b).`,
    );
  }
  return { join: match[1].toLowerCase() as 'concat' | 'mix', parts: [match[2].trim(), match[3].trim()] };
}

export function formatStrategy({ join, parts }: Strategy<string>): string {
  return join === 'alone' ? parts[0] : `${join}(${parts.join(',')})`;
}

export function mapStrategy<From, To>(
  strategy: Strategy<From>,
  convert: (part: From, index: number) => To,
): Strategy<To> {
  return { join: strategy.join, parts: strategy.parts.map(convert) } as Strategy<To>;
}

/** Refuses a mixture that cannot be made. */
export function checkStrategy({
  join,
  parts,
}: Strategy<{ name: string; kind: KindName; width: number }>): void {
  if (join !== 'mix') return;
  const [layered, vectors] = parts;
  if (!kindFacts[layered.kind].contextual || kindFacts[vectors.kind].contextual) {
    throw new UserError(
      'bad-input',
      `A mixture takes ${kindsThatAre('contextual', 'noun')} and then word vectors, which "${layered.name}" and "${vectors.name}" are not. Any two can be concatenated.`,
    );
  }
  if (layered.width % vectors.width !== 0) {
    throw new UserError(
      'bad-input',
      `"${layered.name}" is ${layered.width} wide, which is not a multiple of the ${vectors.width} of "${vectors.name}", so they cannot be mixed. They can be concatenated.`,
    );
  }
}
