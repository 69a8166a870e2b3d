// A corpus as numbers in memory, four bytes a token, so that it is tokenised once and never written out.
import { UserError } from '../../../contract/errors.ts';
import type { Monitor } from '../../common/monitor.ts';
import { normalise, type Normalisation } from '../../text/normalise.ts';
import type { TokenisedCorpus } from '../corpus.ts';

const MAX_TOKENS = 200_000_000;
const MAX_TYPES = 5_000_000;

/** The two markers have these numbers both as types and as words of the output vocabulary. */
export const START = 0;
export const END = 1;
export const MARKERS = 2;

export interface CorpusIds {
  /** Each distinct normalised token, after a place for each marker. */
  types: string[];
  tokens: Uint32Array;
  /** Where each sentence starts in `tokens`, and lastly where they end. */
  sentenceStarts: Uint32Array;
  /** Likewise for each document, counted in sentences. */
  documentStarts: Uint32Array;
}

class NumberList {
  length = 0;
  #values = new Uint32Array(1024);

  push(value: number): void {
    if (this.length === this.#values.length)
      this.#values = new Uint32Array(this.#values.buffer.transfer(2 * this.#values.byteLength));
    this.#values[this.length++] = value;
  }

  finish(): Uint32Array {
    return new Uint32Array(this.#values.buffer.transfer(this.length * Uint32Array.BYTES_PER_ELEMENT));
  }
}

export function checkCorpusSize(corpusName: string, tokens: number, types = 0): void {
  if (tokens <= MAX_TOKENS && types <= MAX_TYPES) return;
  const limit =
    tokens > MAX_TOKENS ? `${MAX_TOKENS / 1e6} million tokens` : `${MAX_TYPES / 1e6} million different words`;
  throw new UserError(
    'bad-input',
    `${corpusName} has more than ${limit}, which is ELMo's limit. Train on a part of it.`,
  );
}

export async function readCorpusIds(
  corpus: TokenisedCorpus,
  normalisation: Normalisation,
  corpusName: string,
  monitor: Monitor,
): Promise<CorpusIds> {
  const types = Array<string>(MARKERS).fill('');
  const typeOf = new Map<string, number>();
  const tokens = new NumberList();
  const sentenceStarts = new NumberList();
  const documentStarts = new NumberList();
  for (const document of corpus()) {
    const sentences = document.filter((sentence) => sentence.length > 0);
    if (sentences.length > 0) documentStarts.push(sentenceStarts.length);
    for (const sentence of sentences) {
      sentenceStarts.push(tokens.length);
      for (const token of sentence) {
        const word = normalise(token, normalisation);
        let type = typeOf.get(word);
        if (type === undefined) {
          // A copy, since a slice of a note would keep the whole note in memory.
          type = types.push(structuredClone(word)) - 1;
          typeOf.set(types[type], type);
        }
        tokens.push(type);
      }
      checkCorpusSize(corpusName, tokens.length, typeOf.size);
    }
    await monitor.progress('Reading the corpus', tokens.length, null);
  }
  documentStarts.push(sentenceStarts.length);
  sentenceStarts.push(tokens.length);
  return {
    types,
    tokens: tokens.finish(),
    sentenceStarts: sentenceStarts.finish(),
    documentStarts: documentStarts.finish(),
  };
}

export function sentenceTokens({ tokens, sentenceStarts }: CorpusIds, sentence: number): Uint32Array {
  return tokens.subarray(sentenceStarts[sentence], sentenceStarts[sentence + 1]);
}
