import type { WordVectors } from '../word-vectors.ts';

const CHUNK_CHARACTERS = 2 ** 18;
/** Enough to give back every float32 exactly. */
const DIGITS = 9;
/** White space that would end a line or be taken for a separator. A lone space inside a word is safe. */
const UNSAFE_SPACE = /[\t\r\n]|^ | $| (?= |[-+]?\.?\d)/g;

/** word2vec's text format, in chunks. It has no place for n-grams, so only known words are written. */
export function* word2vecText({ words, width, vectors }: WordVectors): Iterable<string> {
  let chunk = `${words.length} ${width}\n`;
  for (const [row, word] of words.entries()) {
    const numbers = Array.from(vectors.subarray(row * width, (row + 1) * width), (x) =>
      x.toPrecision(DIGITS),
    );
    chunk += `${word.replace(UNSAFE_SPACE, (space) => `&#${space.charCodeAt(0)};`)} ${numbers.join(' ')}\n`;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = '';
  }
  if (chunk) yield chunk;
}
