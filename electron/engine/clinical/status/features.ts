// What the classifier sees of a mention, as hashes. After any change here, run `node build/status.ts`.
import type { Span } from '../../text/document.ts';
import type { Mention } from './mentions.ts';
import { classOf, isTelling } from './word-classes.ts';
import { isDirection, isFiller, isWord } from './words.ts';

/** A word, or a whole entity. */
interface Unit {
  word: number;
  wordClass: number;
  isTelling: boolean;
  /** An article or a part of a dose, which says little about its neighbours. */
  isSlight: boolean;
}

export interface Surroundings extends Pick<Span, 'assertion' | 'section'> {
  /** The words of the heading and of the list's introduction. */
  above: string[];
  /** What the nearest cues before and after it stand for, though they may not reach it. */
  nearCues: string[];
}

const [FAR_BACK, FAR_AHEAD] = [14, 8];
const MOST_REMEMBERED = 50_000;

function hashOf(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

function mix(first: number, second: number): number {
  const mixed = Math.imul(first ^ (first >>> 15), 0x2c1b3c6d) + second;
  return Math.imul(mixed ^ (mixed >>> 13), 0x297a2d39);
}

/** The feature that every mention has. */
export const ALWAYS = mix(1, 1);

const units = new Map<string, Unit>();

function newUnit(word: string): Unit {
  if (units.size > MOST_REMEMBERED) units.clear();
  const wordClass = classOf(word);
  return {
    word: hashOf(/^\d/.test(word) ? wordClass : word),
    wordClass: hashOf(wordClass),
    isTelling: isTelling(wordClass),
    isSlight: wordClass !== 'dated' && isWord(word) && (isFiller(word) || isDirection(word)),
  };
}

const unitOf = (word: string): Unit => units.get(word) ?? units.getOrInsert(word, newUnit(word));

const standIn = (name: string): Unit => {
  const hash = hashOf(`<${name}>`);
  return { word: hash, wordClass: hash, isTelling: false, isSlight: false };
};
const [EDGE, HIDDEN] = [standIn('edge'), standIn('hidden')];
const ENTITIES = { problem: standIn('problem'), treatment: standIn('treatment'), test: standIn('test') };

export class SentenceFeatures {
  readonly #words: string[];
  readonly #mentions: Mention[];
  readonly #units: Unit[] = [];
  /** Of each mention among the units. */
  readonly #places: number[] = [];

  /** `hidden` are the words of false cues, which must not sway the classifier either. */
  constructor(words: string[], mentions: Mention[], hidden: { first: number; end: number }[]) {
    this.#words = words;
    this.#mentions = mentions;
    let at = 0;
    const addUpTo = (end: number): void => {
      for (; at < end; at++)
        this.#units.push(hidden.some((own) => own.first <= at && at < own.end) ? HIDDEN : unitOf(words[at]));
    };
    for (const { first, outerEnd, kind } of mentions) {
      addUpTo(first);
      this.#places.push(this.#units.push(ENTITIES[kind]) - 1);
      at = Math.max(at, outerEnd);
    }
    addUpTo(words.length);
  }

  /** `most` of the units that pass the test, from `place` outwards. The sentence's edge fills up the rest. */
  #near(place: number, step: 1 | -1, most: number, passes: (unit: Unit) => boolean): Unit[] {
    const found: Unit[] = [];
    for (let at = place + step; found.length < most; at += step) {
      // A verb far ahead is seldom about this mention, though one far back often is.
      const unit = at > place + FAR_AHEAD ? EDGE : (this.#units[at] ?? EDGE);
      if (unit === EDGE || passes(unit)) found.push(unit);
    }
    return found;
  }

  of(index: number, { assertion = 'present', section = '', above, nearCues }: Surroundings): number[] {
    const features = [ALWAYS];
    const add = (template: number, a = 0, b = 0, c = 0): number =>
      features.push(mix(mix(mix(template, a), b), c));
    const [mentions, place] = [this.#mentions, this.#places[index]];
    const { first, end, kind, isDrug } = mentions[index];
    const [broad, narrow, where] = [hashOf(kind), hashOf(isDrug ? 'drug' : kind), hashOf(section)];
    const isCare = Number(kind !== 'problem');

    add(2, narrow);
    add(3, where, isCare);
    add(4, where, narrow);
    add(5, hashOf(assertion), isCare);
    for (const { word, wordClass } of above.map(unitOf)) {
      add(6, word, isCare);
      add(7, wordClass, broad);
    }
    nearCues.map(hashOf).forEach((cue, at) => {
      add(8, at, cue, narrow);
      add(9, at, cue);
    });

    const own = this.#words.slice(first, end);
    for (const word of own) add(10, unitOf(word).word);
    add(11, unitOf(own[0]).wordClass, isCare);
    add(12, hashOf(own.at(-1)!.slice(-4)), broad);

    // An item of a list is governed by the words around the whole list.
    let [head, tail] = [index, index];
    while (mentions[head].isListed && !this.#tellsBetween(head)) head--;
    while (mentions[tail + 1]?.isListed && !this.#tellsBetween(tail + 1)) tail++;
    const left = this.#near(this.#places[head], -1, 3, (unit) => !unit.isSlight);
    const right = this.#near(this.#places[tail], 1, 3, (unit) => !unit.isSlight);
    const next = this.#near(place, 1, 2, () => true);
    add(13, (this.#units[place - 1] ?? EDGE).word, isCare);
    add(14, next[0].wordClass, broad);
    add(15, next[0].wordClass, next[1].wordClass, broad);
    [left, right].forEach(([a, b, c], side) => {
      add(16, side, a.word, isCare);
      add(17, side, a.wordClass, narrow);
      add(18 + side, a.word, b.word);
      add(20 + side, a.wordClass, b.wordClass, isCare);
      add(22 + side, a.wordClass, b.wordClass, c.wordClass);
    });
    add(24, left[0].wordClass, right[0].wordClass, broad);
    add(25, left[0].wordClass, where, narrow);

    const back = this.#near(place, -1, 3, (unit) => unit.isTelling);
    const ahead = this.#near(place, 1, 2, (unit) => unit.isTelling);
    add(26, back[0].wordClass, isCare);
    add(27, back[0].wordClass, narrow);
    add(28, back[0].word, isCare);
    add(29, back[0].wordClass, back[1].wordClass, isCare);
    add(30, back[0].wordClass, back[1].wordClass, back[2].wordClass);
    add(31, back[1].wordClass, isCare);
    add(32, back[0].wordClass, left[0].wordClass, isCare);
    add(33, ahead[0].wordClass, broad);
    add(34, ahead[0].wordClass, ahead[1].wordClass, isCare);
    add(35, back[0].wordClass, ahead[0].wordClass, isCare);
    add(36, back[0].wordClass, where, isCare);

    const seen = new Set<number>();
    this.#units.forEach((unit, at) => {
      const side = Math.sign(at - place);
      if (side === 0 || unit.isSlight || at > place + FAR_AHEAD) return;
      if (at >= place - FAR_BACK) seen.add(mix(mix(37 + side, unit.word), isCare));
      if (unit.isTelling) seen.add(mix(mix(41 + side, unit.wordClass), isCare));
    });
    for (const feature of seen) features.push(feature);
    return features;
  }

  #tellsBetween(index: number): boolean {
    return this.#units.slice(this.#places[index - 1], this.#places[index]).some((unit) => unit.isTelling);
  }
}
