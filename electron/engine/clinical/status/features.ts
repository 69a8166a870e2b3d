// What the classifier sees of a mention, as hashes. After any change here, run `node build/status.ts`.
import type { Span } from '../../text/document.ts';
import type { Mention } from './mentions.ts';
import { classOf, isInformative } from './word-classes.ts';
import { isDirection, isFiller, isWord } from './words.ts';
import { fnv1a } from '../../text/fnv-hash.ts';

/** A word, or a whole entity. */
interface Unit {
  word: number;
  wordClass: number;
  isInformative: boolean;
  /** An article or a part of a dose, which says little about its neighbours. */
  isStopWord: boolean;
}

export interface Surroundings extends Pick<Span, 'assertion' | 'section'> {
  /** The words of the heading and of the list's introduction. */
  above: string[];
  /** What the nearest cues before and after it stand for, though they may not reach it. */
  nearCues: string[];
}

const FAR_BACK = 14;
const FAR_AHEAD = 8;
const MOST_REMEMBERED = 50_000;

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
    word: fnv1a(/^\d/.test(word) ? wordClass : word),
    wordClass: fnv1a(wordClass),
    isInformative: isInformative(wordClass),
    isStopWord: wordClass !== 'dated' && isWord(word) && (isFiller(word) || isDirection(word)),
  };
}

const unitOf = (word: string): Unit => units.get(word) ?? units.getOrInsert(word, newUnit(word));

const placeholder = (name: string): Unit => {
  const hash = fnv1a(`<${name}>`);
  return { word: hash, wordClass: hash, isInformative: false, isStopWord: false };
};
const EDGE = placeholder('edge');
const HIDDEN = placeholder('hidden');
const ENTITIES = {
  problem: placeholder('problem'),
  treatment: placeholder('treatment'),
  test: placeholder('test'),
};

export class SentenceFeatures {
  readonly #words: string[];
  readonly #mentions: Mention[];
  readonly #units: Unit[] = [];
  /** Each mention's index among the units. */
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

  /** The nearest `most` units that pass the test, in one direction from `place`, padded with EDGE. */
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
    const mentions = this.#mentions;
    const place = this.#places[index];
    const { first, end, kind, isDrug } = mentions[index];
    const broad = fnv1a(kind);
    const narrow = fnv1a(isDrug ? 'drug' : kind);
    const where = fnv1a(section);
    const isIntervention = Number(kind !== 'problem');

    add(2, narrow);
    add(3, where, isIntervention);
    add(4, where, narrow);
    add(5, fnv1a(assertion), isIntervention);
    for (const { word, wordClass } of above.map(unitOf)) {
      add(6, word, isIntervention);
      add(7, wordClass, broad);
    }
    nearCues.map(fnv1a).forEach((cue, at) => {
      add(8, at, cue, narrow);
      add(9, at, cue);
    });

    const own = this.#words.slice(first, end);
    for (const word of own) add(10, unitOf(word).word);
    add(11, unitOf(own[0]).wordClass, isIntervention);
    add(12, fnv1a(own.at(-1)!.slice(-4)), broad);

    // An item of a list is governed by the words around the whole list.
    let head = index;
    let tail = index;
    while (mentions[head].isListed && !this.#hasInformativeWordBefore(head)) head--;
    while (mentions[tail + 1]?.isListed && !this.#hasInformativeWordBefore(tail + 1)) tail++;
    const left = this.#near(this.#places[head], -1, 3, (unit) => !unit.isStopWord);
    const right = this.#near(this.#places[tail], 1, 3, (unit) => !unit.isStopWord);
    const next = this.#near(place, 1, 2, () => true);
    add(13, (this.#units[place - 1] ?? EDGE).word, isIntervention);
    add(14, next[0].wordClass, broad);
    add(15, next[0].wordClass, next[1].wordClass, broad);
    [left, right].forEach(([a, b, c], side) => {
      add(16, side, a.word, isIntervention);
      add(17, side, a.wordClass, narrow);
      add(18 + side, a.word, b.word);
      add(20 + side, a.wordClass, b.wordClass, isIntervention);
      add(22 + side, a.wordClass, b.wordClass, c.wordClass);
    });
    add(24, left[0].wordClass, right[0].wordClass, broad);
    add(25, left[0].wordClass, where, narrow);

    const back = this.#near(place, -1, 3, (unit) => unit.isInformative);
    const ahead = this.#near(place, 1, 2, (unit) => unit.isInformative);
    add(26, back[0].wordClass, isIntervention);
    add(27, back[0].wordClass, narrow);
    add(28, back[0].word, isIntervention);
    add(29, back[0].wordClass, back[1].wordClass, isIntervention);
    add(30, back[0].wordClass, back[1].wordClass, back[2].wordClass);
    add(31, back[1].wordClass, isIntervention);
    add(32, back[0].wordClass, left[0].wordClass, isIntervention);
    add(33, ahead[0].wordClass, broad);
    add(34, ahead[0].wordClass, ahead[1].wordClass, isIntervention);
    add(35, back[0].wordClass, ahead[0].wordClass, isIntervention);
    add(36, back[0].wordClass, where, isIntervention);

    const seen = new Set<number>();
    this.#units.forEach((unit, at) => {
      const side = Math.sign(at - place);
      if (side === 0 || unit.isStopWord || at > place + FAR_AHEAD) return;
      if (at >= place - FAR_BACK) seen.add(mix(mix(37 + side, unit.word), isIntervention));
      if (unit.isInformative) seen.add(mix(mix(41 + side, unit.wordClass), isIntervention));
    });
    for (const feature of seen) features.push(feature);
    return features;
  }

  #hasInformativeWordBefore(index: number): boolean {
    return this.#units.slice(this.#places[index - 1], this.#places[index]).some((unit) => unit.isInformative);
  }
}
