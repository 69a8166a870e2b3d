// The words between a cue and an entity after it.
import type { TokenSpan } from '../../sentence-spans.ts';
import { LIST_MARKS } from '../english.ts';
import { wordSet } from '../../../text/word-set.ts';
import type { Cue, CueContext } from '../cue-context.ts';

const ENDS_LIST = wordSet('no not without denies but ;');

export class ScopePath {
  readonly context: CueContext;
  readonly words: string[];
  readonly cue: Cue;
  readonly entity: TokenSpan;
  /** The indexes of those words, except the ones inside an entity or a closed pair of brackets. */
  readonly places: number[] = [];
  /** The cue stands in brackets, and the entity after them. */
  readonly leavesBrackets: boolean = false;
  /** Where the entity's own item of the list starts. */
  readonly itemStart: number;

  constructor(context: CueContext, cue: Cue, entity: TokenSpan) {
    const { words, entityAt } = context;
    this.context = context;
    this.words = words;
    this.cue = cue;
    this.entity = entity;
    const opened: number[] = [];
    for (let at = cue.end; at < entity.first; at++) {
      if (entityAt[at] || words[at] === '') continue;
      if (words[at] === '(') opened.push(this.places.length);
      if (words[at] !== ')') this.places.push(at);
      else if (opened.length > 0) this.places.length = opened.pop()!;
      else if (words.lastIndexOf('(', cue.first) >= 0) this.leavesBrackets = true;
    }
    this.itemStart = (this.places.findLast((at) => LIST_MARKS.has(words[at])) ?? cue.end - 1) + 1;
  }

  some(test: (word: string, at: number) => boolean, from = 0): boolean {
    return this.places.some((at) => at >= from && test(this.words[at], at));
  }

  /** A comma, an "and" or a dash, after which a new clause can start. "Or" only ever goes on with the list. */
  isBreak(at: number): boolean {
    const { words, tokens } = this.context;
    if (at <= this.cue.end) return false;
    if (words[at] === ',') return !['or', 'nor'].includes(words[at + 1]);
    return words[at] === 'and' || (/^[-–—]+$/.test(words[at]) && tokens[at + 1].start > tokens[at].end);
  }

  /** Whether an "or" from here on shows that the list goes on. */
  hasOrAfter(from: number): boolean {
    for (let at = from; at < this.words.length && !ENDS_LIST.has(this.words[at]); at++)
      if (this.words[at] === 'or' || this.words[at] === 'nor') return true;
    return false;
  }
}
