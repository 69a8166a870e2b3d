// Finds the spans of a block whose mention has some words, reading only the words and postings that matter.
import { fits, wordsOf, type Phrase, type WordPattern } from '../../text/word-search.ts';
import {
  dictionaryOf,
  groupedBy,
  narrowest,
  packStrings,
  Slicing,
  SLOT_SLICES,
  stringAt,
  stringsWith,
  type Codes,
  type Stretch,
  type Strings,
} from './columns.ts';
import type { Digest } from './digest.ts';

/** The words lie on up to this many shelves, one for each bit of a mask. */
const SHELVES = 32;
const WORDS_ON_A_SHELF = 200;
const MASKS_FOR_A_SHELF = 125;
const POSTING_SLICES = new Slicing(500);

/** For each span, its note's place in the block and its kind. */
export interface Spans {
  slots: Codes;
  kinds: Codes;
}

export interface WordParts {
  /** By the hash of a few letters, the shelves that have a word with them. */
  grams: Uint32Array;
  /** Some words, and where their postings start. */
  [shelf: `shelf ${number}`]: { words: Strings; starts: Codes };
  /** A posting is a group, and which of its mention's words this is. */
  [slice: `postings ${number}`]: Record<'ranks' | 'sizes' | 'kinds' | 'counts' | 'places', Codes> & {
    start: number;
  };
  /** The slots of each posting's spans, end to end. Those of a slice of postings begin at its `start`. */
  [slice: `posted slots ${number}`]: Codes;
}

/** The spans that have one mention and are of one kind. */
export interface Group {
  /** Where that mention's spans, of all kinds, lie in the order of texts. */
  ranks: Stretch;
  kind: number;
  /** Where the group's slots are posted. */
  slots: Stretch;
}

/** A hash for each run of three letters, and of four. */
function gramsOf(word: string, masks: number): number[] {
  const hashes = [];
  for (let start = 0; start + 3 <= word.length; start++) {
    let hash = 1;
    for (let at = start; at < Math.min(start + 4, word.length); at++) {
      hash = Math.imul(hash ^ word.charCodeAt(at), 0x9e3779b1);
      if (at >= start + 2) hashes.push(((hash ^ (hash >>> 15)) >>> 0) % masks);
    }
  }
  return hashes;
}

function groupsOf(
  mentions: Codes,
  texts: number,
  kinds: Codes,
): { mention: number; ranks: Stretch; kind: number; spans: number[] }[] {
  const { starts, items } = groupedBy(mentions, texts);
  const groups = [];
  for (let mention = 0; mention < texts; mention++) {
    const ranks: Stretch = [starts[mention], starts[mention + 1]];
    for (const [kind, spans] of Map.groupBy(items.subarray(...ranks), (span) => kinds[span]))
      groups.push({ mention, ranks, kind, spans });
  }
  return groups;
}

/** `mentions` gives each span's place in `texts`, which are in order. */
export function indexWords(texts: string[], mentions: Codes, { slots, kinds }: Spans): WordParts {
  const split = texts.map(wordsOf);
  const uses = groupsOf(mentions, texts.length, kinds).flatMap((group) =>
    split[group.mention].map((word, place) => ({ word, place, group })),
  );
  const words = dictionaryOf(uses.map(({ word }) => word));
  const { starts, items } = groupedBy(words.codes, words.values.length);
  const [posted, firstPosted]: number[][] = [[], []];
  for (const use of items) {
    firstPosted.push(posted.length);
    for (const span of uses[use].group.spans) posted.push(slots[span]);
  }

  const shelves = Math.min(SHELVES, Math.ceil(words.values.length / WORDS_ON_A_SHELF));
  const parts: WordParts = {
    grams: new Uint32Array(shelves * MASKS_FOR_A_SHELF),
    ...POSTING_SLICES.parts('postings', items, (own, start) => {
      const column = (of: (use: (typeof uses)[number]) => number): Codes =>
        narrowest(own.map((use) => of(uses[use])));
      return {
        ranks: column(({ group }) => group.ranks[0]),
        sizes: column(({ group }) => group.ranks[1] - group.ranks[0]),
        kinds: column(({ group }) => group.kind),
        counts: column(({ group }) => group.spans.length),
        places: column(({ place }) => place),
        start: firstPosted[start],
      };
    }),
    ...SLOT_SLICES.parts('posted slots', new Uint32Array(posted), narrowest),
  };
  for (let shelf = 0; shelf < shelves; shelf++) {
    const [from, to] = [shelf, shelf + 1].map((at) => Math.floor((at * words.values.length) / shelves));
    const own = words.values.slice(from, to);
    parts[`shelf ${shelf}`] = { words: packStrings(own), starts: narrowest(starts.subarray(from, to + 1)) };
    for (const word of own)
      for (const hash of gramsOf(word, parts.grams.length)) parts.grams[hash] |= 1 << shelf;
  }
  return parts;
}

type Words = Pick<Digest<WordParts>, 'part'>;

function postingsOf(digest: Words, pattern: WordPattern): Stretch[] {
  const piece = pattern.reduce((longest, part) => (part.length > longest.length ? part : longest));
  const grams = digest.part('grams');
  const mask = gramsOf(piece, grams.length).reduce((all, hash) => all & grams[hash], -1);
  const stretches: Stretch[] = [];
  for (let shelf = 0; shelf < grams.length / MASKS_FOR_A_SHELF; shelf++) {
    if (!(mask & (1 << shelf))) continue;
    const { words, starts } = digest.part(`shelf ${shelf}`);
    for (const word of piece ? stringsWith(words, piece) : starts.subarray(1).keys())
      if (fits(stringAt(words, word), pattern)) stretches.push([starts[word], starts[word + 1]]);
  }
  return stretches;
}

const sizeOf = (stretches: Stretch[]): number =>
  stretches.reduce((sum, [start, end]) => sum + end - start, 0);

/** A block has fewer spans than this. */
const RANKS = 2 ** 26;

function groupsWithPhrase(digest: Words, phrase: Phrase, wanted: Uint8Array): Group[] {
  const postings: { at: number; stretches: Stretch[] }[] = [];
  for (const [at, pattern] of phrase.entries()) {
    const stretches = postingsOf(digest, pattern);
    if (stretches.length === 0) return [];
    postings.push({ at, stretches });
  }

  const groups: Group[] = [];
  // Each is a mention, and the word of it at which the phrase would begin. The rarest piece leaves the fewest.
  let beginnings: Set<number> | undefined;
  // A mention that has the phrase twice counts once.
  const chosen = new Map<number, number>();
  for (const own of postings.sort((a, b) => sizeOf(a.stretches) - sizeOf(b.stretches))) {
    const [before, found, isFinal] = [beginnings, new Set<number>(), own === postings.at(-1)];
    let [lastSlice, use, posted] = [-1, 0, 0];
    for (const { slice, from, to } of own.stretches.flatMap((stretch) => POSTING_SLICES.over(stretch))) {
      const { ranks, sizes, kinds, counts, places, start } = digest.part(`postings ${slice}`);
      if (slice !== lastSlice) [lastSlice, use, posted] = [slice, 0, start];
      for (; use < to; posted += counts[use++]) {
        if (use < from || !wanted[kinds[use]]) continue;
        const rank = ranks[use];
        const beginning = rank + (places[use] - own.at) * RANKS;
        if (before && !before.has(beginning)) continue;
        if (!isFinal) found.add(beginning);
        else if (chosen.getOrInsert(rank, beginning) === beginning)
          groups.push({
            ranks: [rank, rank + sizes[use]],
            kind: kinds[use],
            slots: [posted, posted + counts[use]],
          });
      }
    }
    if (found.size === 0) break;
    beginnings = found;
  }
  return groups;
}

/** Each group of a wanted kind that has any of the phrases, once. */
export function groupsWith(digest: Words, phrases: Phrase[], wanted: Uint8Array): Group[] {
  const groups = phrases.flatMap((phrase) => groupsWithPhrase(digest, phrase, wanted));
  if (phrases.length === 1) return groups;
  return [...new Map(groups.map((group) => [group.ranks[0] + group.kind * RANKS, group])).values()];
}
