// Which cue for status, or for time, reaches each entity. The nearest wins, and reaches along a list.
import type { CueSet, StatusGroup, TimeGroup } from '../../../contract/rules.ts';
import { Phrases, wordsOf, type Match } from '../phrases.ts';
import type { SentenceSpans } from '../sentence-spans.ts';
import type { Mention } from './mentions.ts';
import { isDirection, isFiller, isListMark, isWord } from './words.ts';
import { wordSet } from '../../text/word-set.ts';

type Meaning<Group> = Group | 'false' | 'scope end';
export type CueMatch<Group> = Match<Meaning<Group>>;

export interface Cue<Group> {
  group: Group;
  /** Its place among the sentence's words, or the heading that holds it. */
  place: Pick<Match<Group>, 'first' | 'end'> | string;
}

export interface CueMatches<Group> {
  /** The cues and scope ends, in order. */
  marks: CueMatch<Group>[];
  falseCues: CueMatch<Group>[];
}

type MatchedSentence<Group> = { words: string[]; mentions: Mention[]; marks: CueMatch<Group>[] };

/** A verb before one of these has no object, so "held" in "aspirin held for surgery" looks back. */
const NO_OBJECT =
  wordSet(`. , ; ) ] - – — ( : and but then for on in at by to with due because until after before as since
  prior pending given during secondary while today yesterday last per from 2/2`);
const JOINS = wordSet('and but then ,');
const LAST_JOINS = wordSet('and or nor / & +');
/** A cue that is set apart, or has a singular verb, is said of one item of a list only. */
const SET_APART = wordSet('( [ - – — , :');
const SINGULAR = wordSet('is was has');
/** With one of these, a cue that looks back is meant for the list, as in "The following were held". */
const THE_LIST = wordSet('following these medications medicines meds drugs');
/** The most words between two events of one drug, as in "held on admission and restarted". */
const MAX_WORDS_BETWEEN_EVENTS = 8;

const isGroup = <Group>(meaning: Meaning<Group>): meaning is Group => typeof meaning === 'object';
export const groupsOf = <Group>({ meanings }: CueMatch<Group>): Group[] => meanings.filter(isGroup);

function withoutFalseCues<Group>(matches: CueMatch<Group>[]): CueMatches<Group> {
  const falseCues = matches.filter(({ meanings }) => meanings.includes('false'));
  const isHidden = ({ first }: CueMatch<Group>): boolean =>
    falseCues.some((hiding) => hiding.first <= first && first < hiding.end);
  return { falseCues, marks: falseCues.length > 0 ? matches.filter((mark) => !isHidden(mark)) : matches };
}

/** The distance from a cue to a treatment or test after it, without fillers and directions. */
function wordsAhead(gap: string[]): number {
  if (gap.includes(',') || gap[0] === 'and') return Infinity;
  return gap.filter((word) => !isFiller(word) && !isDirection(word)).length;
}

/** The longest stretch without a comma, "and" or "or", since a list of problems may have items that are not marked. */
function longestItem(words: string[], from: number, to: number, mentions: Mention[]): number {
  let run = 0;
  let longest = 0;
  for (let at = from; at < to; at++) {
    if (isListMark(words[at]) || mentions.some(({ first, end }) => first <= at && at < end)) run = 0;
    else if (!isFiller(words[at])) longest = Math.max(longest, ++run);
  }
  return longest;
}

export class CueReader<Group extends StatusGroup | TimeGroup> {
  readonly #inSentence = new Phrases<Meaning<Group>>();
  readonly #inHeading = new Phrases<Meaning<Group>>();
  readonly #within = new Phrases<Meaning<Group>>();
  readonly #groups: Group[];

  constructor({ cues, falseCues, scopeEnds }: CueSet<Group>) {
    this.#groups = cues;
    for (const phrases of [this.#inSentence, this.#inHeading, this.#within]) phrases.add(falseCues, 'false');
    this.#inSentence.add([...scopeEnds, ';'], 'scope end');
    this.#inHeading.add(scopeEnds, 'scope end');
    for (const group of cues) {
      if (group.side === 'before' || group.side === 'after') this.#inSentence.add(group.phrases, group);
      (group.side === 'within' ? this.#within : this.#inHeading).add(group.phrases, group);
    }
  }

  read(words: string[], mentions: Mention[]): CueMatches<Group> {
    // A bullet or an item's number is not the start of the sentence.
    const isNumbered = /^\d+$/.test(words[0]) && /^[.)]$/.test(words[1] ?? '');
    const start = words.findIndex((word, at) => isWord(word) && !(isNumbered && at === 0));
    if (start < 0) return { marks: [], falseCues: [] };
    const matches = this.#inSentence
      .in(start > 0 ? words.slice(start) : words)
      .map(({ first, end, meanings }) => ({ first: first + start, end: end + start, meanings }));
    // Words inside an entity are not cues for other entities, as in "off-pump bypass".
    const holds = (mention: Mention, { first, end }: CueMatch<Group>): boolean =>
      mention.first <= first && end <= mention.end;
    return withoutFalseCues(matches.filter((match) => !mentions.some((mention) => holds(mention, match))));
  }

  /** The groups that a heading stands for, or the words that introduce a list. Of several cues, the last counts. */
  ofHeading(heading: string): Group[] {
    const words = wordsOf(heading);
    const { marks } = withoutFalseCues(this.#inHeading.in(words));
    const last = marks.findLast((mark) => groupsOf(mark).length > 0);
    // In "stop naproxen and start these", the list is not what is stopped.
    if (!last || marks.some(({ first }) => first > last.end && JOINS.has(words[first - 1]))) return [];
    const rest = words.slice(last.end).filter((word) => !isFiller(word) && word !== 'following');
    const namesTheList = words.slice(0, last.first).some((word) => THE_LIST.has(word));
    return groupsOf(last).filter(
      ({ side, reach }) => side === 'heading' || (side === 'before' ? rest.length <= reach : namesTheList),
    );
  }

  /** The groups that look back, if these words are a cue of theirs and nothing else. */
  ofRemark(remark: string): Group[] {
    const words = wordsOf(remark).filter((word) => !/^\d/.test(word));
    const [mark] = withoutFalseCues(this.#inSentence.in(words)).marks;
    return mark?.first === 0 && mark.end === words.length
      ? groupsOf(mark).filter(({ side }) => side === 'after')
      : [];
  }

  /** The cue whose group is listed first. */
  highest(...cues: (Cue<Group> | undefined)[]): Cue<Group> | undefined {
    let best: Cue<Group> | undefined;
    for (const cue of cues)
      if (cue && (!best || this.#groups.indexOf(cue.group) < this.#groups.indexOf(best.group))) best = cue;
    return best;
  }

  /** For each mention, the cue of its sentence that decides it, if any does. */
  decide(words: string[], mentions: Mention[], { marks }: CueMatches<Group>): (Cue<Group> | undefined)[] {
    const within = mentions.map((mention) => this.#cueWithin(words, mention));
    if (marks.length === 0) return within;
    const sentence = { words, mentions, marks };
    const before = mentions.map((mention) => this.#cueBefore(sentence, mention));
    const after = mentions.map((mention) => this.#cueAfter(sentence, mention));
    const own = mentions.map((_, at) => this.highest(within[at], before[at], after[at]));

    const isJoined = (at: number): boolean =>
      mentions[at].isListed &&
      !marks.some(({ first, end }) => end > mentions[at - 1].outerEnd && first < mentions[at].first);
    const shared = (cue: Cue<Group> | undefined, { kind }: Mention): Cue<Group> | undefined => {
      if (!cue || typeof cue.place === 'string' || !cue.group.kinds.includes(kind)) return undefined;
      const { first } = cue.place;
      const isOfOne =
        cue.group.side === 'after'
          ? SET_APART.has(words[first - 1]) || SET_APART.has(words[first]) || SINGULAR.has(words[first])
          : words[first - 1] === '[';
      return isOfOne ? undefined : cue;
    };
    for (let at = 1; at < mentions.length; at++)
      if (isJoined(at)) before[at] ??= shared(before[at - 1], mentions[at]);
    // "Metformin, lisinopril on hold" is two statements. With "and" before the last item, it is a list.
    for (let at = mentions.length - 1, isList = false; at > 0; at--) {
      const gap = words.slice(mentions[at - 1].outerEnd, mentions[at].first);
      isList = isJoined(at) && (isList || gap.some((word) => LAST_JOINS.has(word)));
      if (isList) after[at - 1] ??= shared(after[at], mentions[at - 1]);
    }
    return own.map((cue, at) => cue ?? this.highest(before[at], after[at]));
  }

  #cueWithin(words: string[], { first, end, kind }: Mention): Cue<Group> | undefined {
    if (end - first < 2) return undefined;
    for (const mark of withoutFalseCues(this.#within.in(words.slice(first, end))).marks) {
      const group = groupsOf(mark).find(({ kinds }) => kinds.includes(kind));
      if (group) return { group, place: { first: first + mark.first, end: first + mark.end } };
    }
    return undefined;
  }

  /** A word such as "stopped" is listed for both sides, and what follows it shows which is meant. */
  #groupsOn(side: Group['side'], mark: CueMatch<Group>, words: string[], mentions: Mention[]): Group[] {
    const groups = groupsOf(mark);
    const own = groups.filter((group) => group.side === side);
    if (own.length === 0 || own.length === groups.length) return own;
    const next = words[mark.end] ?? '.';
    const introduces =
      (/^[\]:]$/.test(next) || mark.first < mentions[0].first) &&
      !isWord(next) &&
      mentions.some(({ first }) => first === mark.end + 1);
    const looksBack =
      (NO_OBJECT.has(next) ||
        (words[mark.first - 1] === '(' && mark.first > mentions[0].first) ||
        /^\d+\//.test(next)) &&
      !introduces;
    return looksBack === (side === 'after') ? own : [];
  }

  #cueBefore({ words, mentions, marks }: MatchedSentence<Group>, mention: Mention): Cue<Group> | undefined {
    const { first, kind } = mention;
    const mark = marks.findLast(({ end }) => end <= first);
    const groups = mark ? this.#groupsOn('before', mark, words, mentions) : [];
    if (!mark || groups.length === 0) return undefined;
    const gap = words.slice(mark.end, first);
    if (gap.lastIndexOf(':') > 0) return undefined;
    const isTaken = mentions.some((other) => other.first >= mark.end && other.end <= first);
    const apart =
      kind === 'problem'
        ? longestItem(words, mark.end, first, mentions)
        : isTaken
          ? Infinity
          : wordsAhead(gap);
    const group = groups.find(({ kinds, reach }) => kinds.includes(kind) && apart <= reach);
    return group && { group, place: mark };
  }

  #cueAfter({ words, mentions, marks }: MatchedSentence<Group>, mention: Mention): Cue<Group> | undefined {
    const { outerEnd, kind } = mention;
    const next = mentions.find(({ first }) => first >= outerEnd)?.first ?? words.length;
    let cue: Cue<Group> | undefined;
    let from = outerEnd;
    for (const mark of marks) {
      if (mark.first < outerEnd) continue;
      if (mark.first >= next) break;
      const gap = words.slice(from, mark.first);
      const apart = gap.filter((word) => !isFiller(word) && !isDirection(word)).length;
      const isNextStep = cue && gap.length <= MAX_WORDS_BETWEEN_EVENTS && JOINS.has(words[mark.first - 1]);
      const group = this.#groupsOn('after', mark, words, mentions).find(
        ({ kinds, reach }) => kinds.includes(kind) && (cue ? isNextStep : apart <= reach),
      );
      if (group) {
        cue = { group, place: mark };
        from = mark.end;
      } else if (!cue && !marks.some(({ first }) => first > mark.first && first < mark.end)) break;
    }
    return cue;
  }
}

/** Finds the cue above a mention: in its list's lead, its heading or its section's name. It reads each of them once. */
export function headingCues<Group extends StatusGroup | TimeGroup>(
  reader: CueReader<Group>,
): (above: { lead: string; heading: string; section: string }, mention: Mention) => Cue<Group> | undefined {
  const known = new Map<string, Group[]>();
  return ({ lead, heading, section }, { kind }) => {
    for (const place of [lead, heading, section]) {
      // A sentence's cue reaches from a lead to its items, but not from a heading to a whole section.
      const group = known
        .getOrInsertComputed(place, () => reader.ofHeading(place))
        .find(({ kinds, side }) => kinds.includes(kind) && (side === 'heading' || place === lead));
      if (group) return { group, place };
    }
    return undefined;
  };
}

export interface Decided<Value> {
  value: Value;
  /** The words that decided it, as written. None where the assertion or the classifier did. */
  cue?: string;
}

export function decidedBy<Value>(
  text: string,
  { tokens }: SentenceSpans,
  { place }: Cue<unknown>,
  value: Value,
): Decided<Value> {
  if (typeof place === 'string') return { value, cue: place.trim() };
  const own = tokens.slice(place.first, place.end);
  const first = own.find((token) => isWord(token.text));
  const last = own.findLast((token) => isWord(token.text));
  return { value, cue: text.slice((first ?? own[0]).start, (last ?? own.at(-1)!).end) };
}
