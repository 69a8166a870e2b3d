// Finds the spans of a block whose mention contains some text, reading only the words and postings that matter.
import {
  dictionaryOf,
  eachSlice,
  groupedBy,
  narrowest,
  packStrings,
  picked,
  sliced,
  stringAt,
  stringsWith,
  type Codes,
  type Strings,
} from './columns.ts';
import type { Digest } from './digest.ts';

/** The words lie on up to this many shelves, one for each bit of a trigram's mask. */
const SHELVES = 32;
const WORDS_ON_A_SHELF = 200;
const MASKS_FOR_A_SHELF = 125;

/** For each span, its note's place in the block and its kind. */
export interface Spans {
  slots: Codes;
  kinds: Codes;
}

export interface WordParts {
  /** By the hash of three letters, the shelves that have a word with them. */
  trigrams: Uint32Array;
  /** Some words, and where their postings start. */
  [shelf: `shelf ${number}`]: { words: Strings; starts: Codes };
  /** For each use of a word: the span, and which of its mention's words this is. */
  [slice: `postings ${number}`]: Spans & { ranks: Codes; places: Codes };
}

function trigramsOf(word: string, masks: number): number[] {
  const hashes = [];
  for (let at = 0; at + 3 <= word.length; at++) {
    const letters = (word.charCodeAt(at) * 1021 + word.charCodeAt(at + 1)) * 1021 + word.charCodeAt(at + 2);
    hashes.push((Math.imul(letters, 0x9e3779b1) >>> 8) % masks);
  }
  return hashes;
}

/** The spans come in the order of their mentions, and a span's place in that order is its rank. */
export function indexWords(texts: string[], mentions: Codes, { slots, kinds }: Spans): WordParts {
  const split = texts.map((text) => text.split(' '));
  const words = dictionaryOf(split.flat());
  let end = 0;
  const firstWords = split.map(({ length }) => (end += length) - length);
  const length = (mentions as Uint32Array).reduce((sum, mention) => sum + split[mention].length, 0);
  const [uses, ranks, places] = [0, 1, 2].map(() => new Uint32Array(length));
  for (let rank = 0, use = 0; rank < mentions.length; rank++) {
    for (let place = 0; place < split[mentions[rank]].length; place++, use++) {
      uses[use] = words.codes[firstWords[mentions[rank]] + place];
      ranks[use] = rank;
      places[use] = place;
    }
  }
  const { starts, items } = groupedBy(uses, words.values.length);

  const shelves = Math.min(SHELVES, Math.ceil(words.values.length / WORDS_ON_A_SHELF));
  const parts: WordParts = {
    trigrams: new Uint32Array(shelves * MASKS_FOR_A_SHELF),
    ...sliced('postings', items, (own) => {
      const spans = picked(ranks, own);
      return {
        ranks: spans,
        slots: picked(slots, spans),
        kinds: picked(kinds, spans),
        places: picked(places, own),
      };
    }),
  };
  for (let shelf = 0; shelf < shelves; shelf++) {
    const [from, to] = [shelf, shelf + 1].map((at) => Math.floor((at * words.values.length) / shelves));
    const own = words.values.slice(from, to);
    parts[`shelf ${shelf}`] = { words: packStrings(own), starts: narrowest(starts.subarray(from, to + 1)) };
    for (const word of own)
      for (const hash of trigramsOf(word, parts.trigrams.length)) parts.trigrams[hash] |= 1 << shelf;
  }
  return parts;
}

type Words = Pick<Digest<WordParts>, 'part'>;
type Stretch = [start: number, end: number];

function postingsOf(digest: Words, piece: string, fits: (word: string) => boolean): Stretch[] {
  const trigrams = digest.part('trigrams');
  const mask = trigramsOf(piece, trigrams.length).reduce((all, hash) => all & trigrams[hash], -1);
  const stretches: Stretch[] = [];
  for (let shelf = 0; shelf < trigrams.length / MASKS_FOR_A_SHELF; shelf++) {
    if (!(mask & (1 << shelf))) continue;
    const { words, starts } = digest.part(`shelf ${shelf}`);
    for (const word of stringsWith(words, piece))
      if (fits(stringAt(words, word))) stretches.push([starts[word], starts[word + 1]]);
  }
  return stretches;
}

const sizeOf = (stretches: Stretch[]): number =>
  stretches.reduce((sum, [start, end]) => sum + end - start, 0);

/** A block has fewer spans than this. */
const RANKS = 2 ** 26;

/**
 * Visits once each span that contains `text`, which is a mention with no space at either end. `spans` is how many the
 * block has.
 */
export function eachSpanWith(
  digest: Words,
  text: string,
  spans: number,
  visit: (rank: number, slot: number, kind: number) => void,
): void {
  const pieces = text.split(' ');
  const postings: { at: number; stretches: Stretch[] }[] = [];
  for (const [at, piece] of pieces.entries()) {
    const [isFirst, isLast] = [at === 0, at === pieces.length - 1];
    const stretches = postingsOf(digest, piece, (word) =>
      isFirst ? isLast || word.endsWith(piece) : isLast ? word.startsWith(piece) : word === piece,
    );
    if (stretches.length === 0) return;
    postings.push({ at, stretches });
  }

  const visited = new Uint8Array(spans);
  // Each is a span, and the word of it at which the text would begin. The rarest piece leaves the fewest.
  let beginnings: Set<number> | undefined;
  for (const own of postings.sort((a, b) => sizeOf(a.stretches) - sizeOf(b.stretches))) {
    const [before, found, isFinal] = [beginnings, new Set<number>(), own === postings.at(-1)];
    for (const [start, end] of own.stretches)
      eachSlice(start, end, (slice, from, to) => {
        const { ranks, slots, kinds, places } = digest.part(`postings ${slice}`);
        for (let use = from; use < to; use++) {
          const beginning = ranks[use] + (places[use] - own.at) * RANKS;
          if (before && !before.has(beginning)) continue;
          if (!isFinal) found.add(beginning);
          else if (!visited[ranks[use]]) {
            visited[ranks[use]] = 1;
            visit(ranks[use], slots[use], kinds[use]);
          }
        }
      });
    if (found.size === 0) return;
    beginnings = found;
  }
}
