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
  type Range,
  type Strings,
} from './columns.ts';
import type { PartReader } from './block-index.ts';
import type { Spans } from './span-lists.ts';

/** The sorted words are cut into pages, and a 32-bit mask says which pages a search must read. */
const MOST_PAGES = 32;
const WORDS_FOR_A_PAGE = 200;
const MASKS_FOR_A_PAGE = 125;
const POSTING_SLICES = new Slicing(2000);

export interface WordParts {
  /** By the hash of a few letters, the pages that have a word with them. */
  grams: Uint32Array;
  /** Some words, and where their postings start. */
  [page: `words ${number}`]: { words: Strings; starts: Codes };
  /** A posting is a group, and which of its mention's words this is. */
  [slice: `postings ${number}`]: Record<'ranks' | 'sizes' | 'kinds' | 'counts' | 'places', Codes> & {
    start: number;
  };
  /** The slots of each posting's spans, end to end. Those of a slice of postings begin at its `start`. */
  [slice: `posted slots ${number}`]: Codes;
}

/** The spans that have one mention and are of one kind. */
export interface Group {
  /** Where that mention's spans, of all kinds, begin in the order of texts, and how many they are. */
  rank: number;
  size: number;
  kind: number;
  /** Where the group's slots begin among the posted slots, and how many they are. */
  firstSlot: number;
  count: number;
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
): { mention: number; ranks: Range; kind: number; spans: number[] }[] {
  const { starts, items } = groupedBy(mentions, texts);
  const groups = [];
  for (let mention = 0; mention < texts; mention++) {
    const ranks: Range = [starts[mention], starts[mention + 1]];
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
  const posted: number[] = [];
  const firstPosted: number[] = [];
  for (const use of items) {
    firstPosted.push(posted.length);
    for (const span of uses[use].group.spans) posted.push(slots[span]);
  }

  const pages = Math.min(MOST_PAGES, Math.ceil(words.values.length / WORDS_FOR_A_PAGE));
  const parts: WordParts = {
    grams: new Uint32Array(pages * MASKS_FOR_A_PAGE),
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
  for (let page = 0; page < pages; page++) {
    const [from, to] = [page, page + 1].map((at) => Math.floor((at * words.values.length) / pages));
    const own = words.values.slice(from, to);
    parts[`words ${page}`] = { words: packStrings(own), starts: narrowest(starts.subarray(from, to + 1)) };
    for (const word of own)
      for (const hash of gramsOf(word, parts.grams.length)) parts.grams[hash] |= 1 << page;
  }
  return parts;
}

type Words = PartReader<WordParts>;

function postingsOf(index: Words, pattern: WordPattern): Range[] {
  const piece = pattern.reduce((longest, part) => (part.length > longest.length ? part : longest));
  const isAnywhere = pattern.join('*') === `*${piece}*`;
  const grams = index.part('grams');
  const mask = gramsOf(piece, grams.length).reduce((all, hash) => all & grams[hash], -1);
  const ranges: Range[] = [];
  for (let page = 0; page < grams.length / MASKS_FOR_A_PAGE; page++) {
    if (!(mask & (1 << page))) continue;
    const { words, starts } = index.part(`words ${page}`);
    for (const word of piece ? stringsWith(words, piece) : starts.subarray(1).keys()) {
      if (!isAnywhere && !fits(stringAt(words, word), pattern)) continue;
      if (ranges.at(-1)?.[1] === starts[word]) ranges.at(-1)![1] = starts[word + 1];
      else ranges.push([starts[word], starts[word + 1]]);
    }
  }
  return ranges;
}

const sizeOf = (ranges: Range[]): number => ranges.reduce((sum, [start, end]) => sum + end - start, 0);

/** A block has fewer spans than this. */
const RANKS = 2 ** 26;

/** Visits the postings in some ranges, which are in order. `place` is the word's place in its mention. */
function visitPostings(
  index: Words,
  ranges: Range[],
  kindMarks: Uint8Array,
  visit: (group: Group, place: number) => void,
): void {
  let postings: WordParts[`postings ${number}`] | undefined;
  let lastSlice = -1;
  let at = 0;
  let firstSlot = 0;
  for (const range of ranges)
    for (const { slice, from, to } of POSTING_SLICES.over(range)) {
      if (!postings || slice !== lastSlice) {
        postings = index.part(`postings ${slice}`);
        lastSlice = slice;
        at = 0;
        firstSlot = postings.start;
      }
      const { ranks, sizes, kinds, counts, places } = postings;
      for (; at < to; firstSlot += counts[at++])
        if (at >= from && kindMarks[kinds[at]])
          visit(
            { rank: ranks[at], size: sizes[at], kind: kinds[at], firstSlot, count: counts[at] },
            places[at],
          );
    }
}

/** Visits each group that has the phrase, once for each place where the phrase begins. */
function visitPhrase(
  index: Words,
  phrase: Phrase,
  kindMarks: Uint8Array,
  visit: (group: Group, start: number) => void,
): void {
  const words: { offset: number; ranges: Range[] }[] = [];
  for (const [offset, pattern] of phrase.entries()) {
    words.push({ offset, ranges: postingsOf(index, pattern) });
    if (words[offset].ranges.length === 0) return;
  }
  // Each candidate is a mention, and the place in it where the phrase would begin. The rarest word leaves the fewest.
  let candidates: Set<number> | undefined;
  for (const word of words.sort((a, b) => sizeOf(a.ranges) - sizeOf(b.ranges))) {
    const isLast = word === words.at(-1);
    const remaining = new Set<number>();
    visitPostings(index, word.ranges, kindMarks, (group, place) => {
      const start = place - word.offset;
      if (start < 0 || candidates?.has(group.rank + start * RANKS) === false) return;
      if (isLast) visit(group, start);
      else remaining.add(group.rank + start * RANKS);
    });
    if (remaining.size === 0) return;
    candidates = remaining;
  }
}

/** By rank, the phrase and place at which a mention was first found, so that a second one does not count it again. */
let firstFound = new Uint32Array();

/** Each group of a marked kind that has any of the phrases, once. `size` is the block's number of spans. */
export function groupsWith(index: Words, phrases: Phrase[], kindMarks: Uint8Array, size: number): Group[] {
  const groups: Group[] = [];
  // A new array for each block would take longer than most searches do.
  if (firstFound.length < size) firstFound = new Uint32Array(size);
  try {
    for (const [number, phrase] of phrases.entries())
      visitPhrase(index, phrase, kindMarks, (group, start) => {
        const found = 1 + number + start * phrases.length;
        if ((firstFound[group.rank] ||= found) === found) groups.push(group);
      });
    return groups;
  } finally {
    for (const { rank } of groups) firstFound[rank] = 0;
  }
}
