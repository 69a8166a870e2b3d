// Character ids: 0 to 255 are bytes of UTF-8, and the rest are markers.
import type { ElmoOptions } from './options.ts';

/** A token's character ids, without the filler that follows them. */
export type Spelling = readonly number[];

const WORD_START = 258;
const WORD_END = 259;
export const FILLER = 260;

/** No text is spelt like these, so "<S>" in a note is an ordinary word. */
export const SENTENCE_START: Spelling = [WORD_START, 256, WORD_END];
export const SENTENCE_END: Spelling = [WORD_START, 257, WORD_END];

/** What a frozen ELMo reads, this many times, to reach the state that every sentence starts from. */
export const PRIMER = 'the patient was seen in clinic today .'.split(' ');
export const PRIMER_REPEATS = 3;

export function spell(token: string, options: ElmoOptions): Spelling {
  const room = options.char_cnn.max_characters_per_token - 2;
  return [WORD_START, ...Buffer.from(token.slice(0, room + 1)).subarray(0, room), WORD_END];
}
