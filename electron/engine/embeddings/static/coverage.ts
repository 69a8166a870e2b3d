import type { Coverage } from '../../../contract/learning/settings.ts';
import { normalise } from '../../text/normalise.ts';
import type { TokenisedCorpus } from '../corpus.ts';
import { byFrequency } from './frequency.ts';
import type { WordVectors } from './word-vectors.ts';

const UNKNOWN_WORDS_LISTED = 50;

/** How much of a corpus has a row of its own. Types are counted after the embedding's normalisation. */
export function coverageOf(vectors: WordVectors, corpus: TokenisedCorpus): Coverage {
  const written = new Map<string, number>();
  for (const document of corpus()) {
    for (const sentence of document) {
      for (const token of sentence) written.set(token, (written.get(token) ?? 0) + 1);
    }
  }
  const known = new Set<number>();
  const unknown = new Map<string, number>();
  let tokens = 0;
  let unknownTokens = 0;
  for (const [token, count] of written) {
    tokens += count;
    const row = vectors.rowOf(token);
    if (row >= 0) {
      known.add(row);
      continue;
    }
    const word = normalise(token, vectors.normalisation);
    unknown.set(word, (unknown.get(word) ?? 0) + count);
    unknownTokens += count;
  }
  return {
    tokens,
    unknownTokens,
    types: known.size + unknown.size,
    unknownTypes: unknown.size,
    spellsUnknownWords: vectors.ngrams !== undefined,
    frequentUnknown: Array.from(unknown, ([word, count]) => ({ word, count }))
      .sort(byFrequency)
      .slice(0, UNKNOWN_WORDS_LISTED),
  };
}
