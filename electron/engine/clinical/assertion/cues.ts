// Whether an entity is present, by the cues in its sentence: ConText's method (Harkema et al. 2009).
import type { CueGroup, Rules } from '../../../contract/rules.ts';
import { Phrases, type Match } from '../phrases.ts';
import type { Placed } from '../placed.ts';
import { isWord, LIST_MARKS, PREPOSITIONS, wordSet } from './english.ts';
import type { Cue, Reading } from './reading.ts';
import { reachesBack } from './scope/back.ts';
import { passesScopeEnd, reachesForward } from './scope/forward.ts';

type Meaning = CueGroup | 'false' | 'scope end';
type Mark = Match<Meaning>;

const NEGATORS = wordSet('no not without');
/** In a test's or treatment's name these stay cues: "screening for glaucoma". */
const PURPOSES = wordSet(
  'screening screen vaccine vaccines vaccination immunization prophylaxis surveillance workup evaluation',
);
const OBJECT_STARTS = wordSet('any a an much further other');

const isGroup = (meaning: Meaning): meaning is CueGroup => typeof meaning === 'object';
const looksAhead = (meaning: Meaning): boolean => isGroup(meaning) && meaning.side === 'before';
const looksBack = ({ meanings }: Mark): boolean =>
  meanings.every((meaning) => isGroup(meaning) && meaning.side === 'after');
const shifted = <Meant>(match: Match<Meant>, by: number): Match<Meant> => ({
  ...match,
  first: match.first + by,
  end: match.end + by,
});

const opensClause = (words: string[], { first, end }: Mark): boolean =>
  [',', 'and', '-', '('].includes(words[first - 1]) && !LIST_MARKS.has(words[end]);

/** The longest run of words between two places. Other entities part runs, and so do list marks after a cue. */
function distance({ words, entityAt }: Reading, from: number, to: number, side: CueGroup['side']): number {
  let [run, longest] = [0, 0];
  for (let at = from; at < to; at++) {
    if (entityAt[at] || (side === 'before' && LIST_MARKS.has(words[at]))) run = 0;
    else if (isWord(words[at]) && !LIST_MARKS.has(words[at])) longest = Math.max(longest, ++run);
  }
  return longest;
}

export class Cues {
  readonly #phrases = new Phrases<Meaning>();
  readonly #within = new Phrases<CueGroup>();
  readonly #groups: CueGroup[];

  constructor({ cues, falseCues, scopeEnds }: Rules) {
    this.#groups = cues;
    this.#phrases.add(falseCues, 'false').add([...scopeEnds, ';'], 'scope end');
    for (const group of cues)
      (group.side === 'within' ? this.#within : this.#phrases).add(group.phrases, group);
  }

  /** For each of a sentence's entities, the cue that decides it, if any does. */
  decide(reading: Reading): (Cue | undefined)[] {
    const within = reading.entities.map((entity) => this.#cuesWithin(reading, entity));
    const marks = this.#marks(reading, within);
    return reading.entities.map((entity, at) => {
      const reaching = [
        ...within[at],
        ...this.#cuesBefore(reading, marks, entity),
        ...this.#cuesAfter(reading, marks, entity),
      ];
      const [best] = reaching.sort((a, b) => this.#groups.indexOf(a.group) - this.#groups.indexOf(b.group));
      // Such a cue only keeps off the groups below it. The entity's list or section may still decide.
      return best?.group.side === 'within' && best.group.assertion === 'present' ? undefined : best;
    });
  }

  #cuesWithin({ words, isFinding }: Reading, entity: Placed): Cue[] {
    return this.#within
      .in(words.slice(entity.first, entity.end))
      .map((match) => shifted(match, entity.first))
      .flatMap(({ first, end, meanings }) => meanings.map((group) => ({ group, first, end })))
      .filter(({ group }) => !group.findingsOnly || isFinding(entity));
  }

  /** The cues, scope ends and false cues of a sentence, from left to right. */
  #marks({ words, entities, entityAt, isFinding }: Reading, within: Cue[][]): Mark[] {
    // The words of an entity are no cue for others, as in "allergic rhinitis", unless it has swallowed its own "no".
    const open = words.map((word, at) =>
      !entityAt[at] || (PURPOSES.has(word) && !isFinding(entityAt[at])) ? word : '',
    );
    within.forEach((cues, at) => {
      for (const { group, first, end } of cues)
        if (group.assertion === 'absent' && first === entities[at].first && end < entities[at].end)
          open.splice(first, end - first, ...words.slice(first, end));
    });
    const all = this.#phrases.in(open);
    // In "was negative for", the cue that looks ahead is meant, and not the one that looks back.
    const isOvertaken = (mark: Mark, at: number): boolean =>
      all[at + 1]?.first < mark.end && looksBack(mark) && all[at + 1].meanings.some(looksAhead);
    const isHidden = ({ first }: Mark, at: number): boolean =>
      all[at - 1]?.end > first && all[at - 1].meanings.includes('false');
    // "Has not noted" and "is most likely" look ahead when an object follows, or when there is nothing to look back to.
    const turned = (mark: Mark): Mark[] => {
      if (!looksBack(mark)) return [mark];
      const isNegation = mark.meanings.some((meaning) => isGroup(meaning) && meaning.assertion === 'absent');
      const last = words[mark.end - 1];
      const hasObject =
        isWord(last) &&
        !PREPOSITIONS.has(last) &&
        !LIST_MARKS.has(last) &&
        (entityAt[mark.end] || OBJECT_STARTS.has(words[mark.end]));
      const isFirst = mark.first <= entities[0].first;
      if (!hasObject && !(isFirst && (!isNegation || words[mark.end] === 'on'))) return [mark];
      const inner = this.#phrases.in(['', ...words.slice(mark.first, mark.end), ''], looksAhead);
      return inner.length > 0 ? inner.map((own) => shifted(own, mark.first - 1)) : [mark];
    };
    return all
      .filter((mark, at) => !isOvertaken(mark, at) && !isHidden(mark, at))
      .map((mark): Mark => (mark.meanings.includes('false') ? { ...mark, meanings: ['false'] } : mark))
      .flatMap(turned);
  }

  #cuesOf(reading: Reading, { first, end, meanings }: Mark, side: CueGroup['side'], entity: Placed): Cue[] {
    const [from, to] = side === 'before' ? [end, entity.first] : [entity.end, first];
    return meanings
      .filter(isGroup)
      .filter((group) => group.side === side && (!group.findingsOnly || reading.isFinding(entity)))
      .filter(({ reach }) => distance(reading, from, to, side) <= reach)
      .map((group) => ({ group, first, end }));
  }

  #cuesBefore(reading: Reading, marks: Mark[], entity: Placed): Cue[] {
    const { words, stops } = reading;
    const earliest = Math.max(0, ...stops.filter((stop) => stop <= entity.first));
    const found: Cue[] = [];
    const scopeEnds: number[] = [];
    let isNegationOver = false;
    for (const mark of marks.toReversed()) {
      if (mark.end > entity.first) continue;
      if (mark.end <= earliest) break;
      const cues = this.#cuesOf(reading, mark, 'before', entity).filter(
        (cue) =>
          !found.some(({ group }) => group === cue.group) &&
          !(isNegationOver && cue.group.assertion === 'absent') &&
          scopeEnds.every((at) => passesScopeEnd(reading, cue, at)) &&
          reachesForward(reading, cue, entity),
      );
      found.push(...cues);
      // As in "no fever, likely a virus" and "no pneumothorax and no change in the effusion".
      isNegationOver ||=
        (mark.meanings[0] === 'false' && NEGATORS.has(words[mark.first])) ||
        (cues.length > 0 && opensClause(words, mark));
      if (mark.meanings.includes('scope end')) scopeEnds.push(mark.first);
    }
    return found;
  }

  #cuesAfter(reading: Reading, marks: Mark[], entity: Placed): Cue[] {
    const latest = Math.min(...reading.stops.filter((stop) => stop >= entity.end));
    const found: Cue[] = [];
    for (const mark of marks) {
      if (mark.first < entity.end) continue;
      if (mark.first >= latest) break;
      found.push(
        ...this.#cuesOf(reading, mark, 'after', entity).filter((cue) => reachesBack(reading, cue, entity)),
      );
      if (mark.meanings.includes('scope end')) break;
    }
    return found;
  }
}
