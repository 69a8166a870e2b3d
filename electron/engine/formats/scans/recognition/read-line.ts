// Reads one line of a page into words, and decides which of them are doubtful.
import { median, percentile } from '../../../common/percentile.ts';
import { boundsOf, heightOf, widthOf, type Rect } from '../../page-layout/geometry.ts';
import type { Component } from '../analysis/components.ts';
import { mended } from './confusions.ts';
import { lineOf, riseOf, type Line } from '../analysis/lines.ts';
import type { PreparedPage } from '../analysis/prepare-page.ts';
import {
  bulletOf,
  comparatorOf,
  fitsItsInk,
  hasMicro,
  lastStopOf,
  raisedAmong,
  strokesIn,
} from './shapes.ts';
import { stripOf, type Framing } from './strip.ts';
import type { Tesseract } from './tesseract.ts';
import { partsOfWords } from './word-places.ts';

export interface Word extends Rect {
  text: string;
  /** From 0 to 100. */
  confidence: number;
  isDoubtful: boolean;
  parts: Component[];
}

/** A second framing makes other mistakes, so where the two disagree neither is sure. */
const FRAMINGS: Record<'fine' | 'coarse', [Framing, Framing]> = {
  fine: [
    { above: 0.45, below: 0.55, gamma: 1 },
    { above: 0.25, below: 0.45, gamma: 1.3 },
  ],
  coarse: [
    { above: 0.65, below: 0.7, gamma: 2 },
    { above: 0.4, below: 0.5, gamma: 1.3 },
  ],
};
const CONFIDENCE = { sure: 93, readOnce: 88, knownWord: 60, otherWord: 80, number: 85, dictionary: 70 };

const byLeft = (a: Rect, b: Rect): number => a.left - b.left;

/** A dash that a speck makes would deny the words after it. */
const isSpeck = (word: Word, { capHeight }: Line): boolean =>
  /^[-—_.,'"]+$/.test(word.text) && Math.max(widthOf(word), heightOf(word)) < 0.24 * capHeight;

export class LineReader {
  readonly #tesseract: Tesseract;
  readonly #page: PreparedPage;
  readonly #line: Line;
  readonly #framings: [Framing, Framing];

  constructor(tesseract: Tesseract, page: PreparedPage, line: Line) {
    this.#tesseract = tesseract;
    this.#page = page;
    this.#line = line;
    this.#framings = FRAMINGS[page.isCoarse ? 'coarse' : 'fine'];
  }

  /** As the recogniser gives them. */
  firstReading(): Word[] {
    const line = this.#line;
    const parts = [...line.glyphs, ...line.marks].sort(byLeft);
    const text = bulletOf(line, parts);
    if (!text) return this.#read(parts, this.#framings[0]);
    const bullet = { ...boundsOf([parts[0]]), text, confidence: 100, isDoubtful: false, parts: [parts[0]] };
    return [bullet, ...this.#read(parts.slice(1), this.#framings[0])];
  }

  /** How likely it is that these words are print, from 0 to 100. One odd letter takes all of a word's own confidence. */
  confidenceIn(words: Word[]): number {
    let total = 0;
    let length = 0;
    for (const { text, confidence, parts } of words) {
      // Joined-up writing is read as some word or other, too.
      const long = parts.length >= 0.6 * text.length && /\p{L}{4,}/u.exec(text)?.[0];
      total +=
        text.length * Math.max(confidence, long && this.#tesseract.knows(long) ? CONFIDENCE.dictionary : 0);
      length += text.length;
    }
    return total / Math.max(1, length);
  }

  checked(words: Word[]): Word[] {
    const own = words
      .filter((word) => !isSpeck(word, this.#line))
      .flatMap((word) => this.#parted(word))
      .map((word) => this.#readAgain(word))
      .map((word) => this.#byShape(word))
      .map((word, at, all) => this.#withStop(word, all[at + 1]));
    return own.map((word, at) => {
      const { knows } = this.#tesseract;
      const { text, isDoubtful } = mended(
        word.text,
        own[at + 1]?.text ?? '',
        word.confidence >= CONFIDENCE.sure,
        this.#tesseract,
      );
      const isKnown = (text.match(/\p{L}+/gu) ?? []).every(knows);
      const least = /\d/.test(text)
        ? CONFIDENCE.number
        : isKnown
          ? CONFIDENCE.knownWord
          : CONFIDENCE.otherWord;
      const hasWrongPoints =
        /\d/.test(text) &&
        !(
          fitsItsInk(text, this.#line, word.parts) &&
          !this.#mayGoOn(word, own[at + 1]) &&
          !this.#mayGoOn(own[at - 1], word)
        );
      return {
        ...word,
        text,
        isDoubtful: word.isDoubtful || isDoubtful || word.confidence < least || hasWrongPoints,
      };
    });
  }

  /** The recogniser confuses full stops and commas. Thin print loses a comma's tail, so the next word must agree. */
  #withStop(word: Word, next: Word | undefined): Word {
    const stop = /(?:\p{L}{3}|\d)[.,]$/u.test(word.text) ? lastStopOf(this.#line, word.parts) : undefined;
    const isSure =
      stop === ',' ||
      (stop === '.' &&
        /^\p{Lu}\p{Ll}/u.test(next?.text ?? '') &&
        !this.#tesseract.isClinical(next!.text.replace(/\W+$/, '')));
    return isSure ? { ...word, text: word.text.slice(0, -1) + stop } : word;
  }

  /** Two numbers with a dot between them may be one. */
  #mayGoOn(word: Word | undefined, next: Word | undefined): boolean {
    if (!word || !next || !/\d\.?$/.test(word.text) || !/^\d/.test(next.text)) return false;
    const lastDigit = word.parts.findLast((part) => this.#line.glyphs.includes(part)) ?? word;
    const gap = (next.left - lastDigit.right) / this.#line.capHeight;
    const hasSpeck = this.#line.specks.some(({ left }) => left >= word.right - 1 && left < next.left);
    return word.text.endsWith('.') ? gap < 0.65 : hasSpeck || gap < 0.35;
  }

  #read(parts: Component[], framing: Framing, line = this.#line): Word[] {
    if (parts.length === 0) return [];
    const found = this.#tesseract.read(stripOf(this.#page.ink, line, parts, framing));
    return partsOfWords(
      parts,
      found.map(({ text }) => text),
    ).map((own, at) => {
      // The recogniser imagines quotation marks, dots and dashes in the space before a word.
      const isSmall = heightOf(own[0]) <= 0.55 * line.capHeight;
      const isQuoted = isSmall && riseOf(line, own[0], own[0].bottom) > 0.45;
      const imagined = isQuoted
        ? /^[.,_]+(?=\p{L})/u
        : isSmall
          ? /^['".,_]+(?=\p{L})/u
          : /^['".,_-]+(?=[\p{L}\d])/u;
      const text = found[at].text.replace(imagined, '');
      return { ...boundsOf(own), text, confidence: found[at].confidence, isDoubtful: false, parts: own };
    });
  }

  #textOf(parts: Component[], framing: Framing, line?: Line): Pick<Word, 'text' | 'confidence'> {
    const words = this.#read(parts, framing, line);
    return {
      text: words.map(({ text }) => text).join(''),
      confidence:
        percentile(
          words.map(({ confidence }) => confidence),
          0,
        ) || 0,
    };
  }

  /** The recogniser sometimes passes over a space. */
  #parted(word: Word): Word[] {
    const { parts, text } = word;
    const isKnown = (own: string): boolean => (own.match(/\p{L}+/gu) ?? []).every(this.#tesseract.knows);
    const gaps = parts.slice(1).map(({ left }, at) => left - boundsOf(parts.slice(0, at + 1)).right);
    const widest = Math.max(...gaps);
    if (isKnown(text) || widest < Math.max(0.3 * this.#line.capHeight, 2 * median(gaps))) return [word];
    const at = gaps.indexOf(widest) + 1;
    const halves = [parts.slice(0, at), parts.slice(at)].flatMap((own) => this.#read(own, this.#framings[0]));
    const texts = halves.map((half) => half.text);
    return texts.join('') === text && texts.every((own) => /^\p{L}/u.test(own) && isKnown(own))
      ? halves
      : [word];
  }

  #readAgain(word: Word): Word {
    const hasDigit = /\d/.test(word.text);
    if (!hasDigit && word.confidence >= CONFIDENCE.readOnce) return word;
    const second = this.#textOf(word.parts, this.#framings[1]);
    // A number's points are checked against its ink.
    const core = (text: string): string =>
      text.toLowerCase().replace(/^[^\p{L}\d]+|[^\p{L}\d]+$|(?<=\d)[.,](?=\d)/gu, '');
    const [lower, higher] = [word.confidence, second.confidence].sort((a, b) => a - b);
    if (core(second.text) === core(word.text))
      return { ...word, confidence: hasDigit ? Math.max(word.confidence, (lower + higher) / 2) : higher };
    const isWord = (text: string): boolean =>
      /^\p{L}{2,}$/u.test(core(text)) && this.#tesseract.knows(core(text));
    const gain = second.confidence - word.confidence;
    if (!isWord(word.text) && gain > 0) {
      if (!hasDigit && isWord(second.text)) return { ...word, ...second };
      if (gain > 15 && second.confidence > CONFIDENCE.number) return { ...word, ...second, isDoubtful: true };
    }
    // Alone, a word has no context, so a poor second reading says little.
    return { ...word, isDoubtful: hasDigit ? second.confidence > 50 : gain > -15 };
  }

  #byShape(word: Word): Word {
    const line = this.#line;
    const [framing] = this.#framings;
    const { parts, text } = word;
    const comparator = comparatorOf(line, parts);
    if (comparator) {
      const rest = parts.length > 2 ? this.#textOf(parts.slice(2), framing) : { text: '', confidence: 100 };
      return { ...word, text: comparator + rest.text, confidence: rest.confidence, isDoubtful: false };
    }
    const raised = /\d/.test(text) ? raisedAmong(line, parts) : [];
    if (raised.length > 0) {
      const first = parts.indexOf(raised[0]);
      const before = this.#textOf(parts.slice(0, first), framing).text;
      const power = this.#textOf(
        raised,
        framing,
        lineOf(raised.filter((part) => heightOf(part) > 0.4 * line.capHeight)),
      ).text;
      const level = this.#textOf(parts.toSpliced(first, raised.length), framing).text;
      const after = level.startsWith(before)
        ? level.slice(before.length)
        : this.#textOf(parts.slice(first + raised.length), framing).text;
      // Small digits are easily misread.
      if (/\d$/.test(before) && /^-?\d+$/.test(power))
        return { ...word, text: `${before}^${power}${after}`, isDoubtful: true };
      if (!/[%°"”]/.test(text)) return { ...word, isDoubtful: true };
    }
    const unit = /(?<![\p{L}])(?:[puyjw]{1,2}|ji)(?=(?:g|mol|[lL]|IU|U|m)(?!\p{L}))/u;
    if (unit.test(text) && hasMicro(line, parts))
      return { ...word, text: text.replace(unit, 'µ'), isDoubtful: true };
    const numeral = /^(?:[Il|!1i]{2,3}|H[iIl]?)(?=[.,;:)]*$)/.exec(text)?.[0];
    const strokes = numeral && /[Il|H]/.test(numeral) ? strokesIn(line, parts) : 0;
    if (numeral && !/^I+$/.test(numeral) && (strokes === 2 || strokes === 3))
      return {
        ...word,
        text: text.replace(numeral, 'I'.repeat(strokes)),
        confidence: 100,
        isDoubtful: strokes !== numeral.length,
      };
    return word;
  }
}
