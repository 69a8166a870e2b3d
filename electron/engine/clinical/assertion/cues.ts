// Whether an entity is present, by the cues in its sentence: ConText's method (Harkema et al. 2009).
import type { CueGroup, Rules } from '../../../contract/rules.ts';
import { Phrases, type Match } from '../phrases.ts';
import type { TokenSpan } from '../sentence-spans.ts';
import { isWord, LIST_MARKS, PREPOSITIONS } from './english.ts';
import { wordSet } from '../../text/word-set.ts';
import type { Cue, CueContext } from './cue-context.ts';
import { reachesBack } from './scope/backward.ts';
import { passesScopeEnd, reachesForward } from './scope/forward.ts';

type Meaning = CueGroup | 'false' | 'scope end';
type CueMatch = Match<Meaning>;

const NEGATORS = wordSet('no not without');
/** In a test's or treatment's name these stay cues: "screening for glaucoma". So does the word after "screening". */
const PURPOSES = wordSet(
  'screening screen vaccine vaccines vaccination immunization prophylaxis surveillance workup evaluation',
);
const OBJECT_STARTS = wordSet('any a an much further other');

const isGroup = (meaning: Meaning): meaning is CueGroup => typeof meaning === 'object';
const looksAhead = (meaning: Meaning): boolean => isGroup(meaning) && meaning.side === 'before';
const looksBack = ({ meanings }: CueMatch): boolean =>
  meanings.every((meaning) => isGroup(meaning) && meaning.side === 'after');
const shifted = <Meant>(match: Match<Meant>, by: number): Match<Meant> => ({
  ...match,
  first: match.first + by,
  end: match.end + by,
});

const opensClause = (words: string[], { first, end }: CueMatch): boolean =>
  [',', 'and', '-', '('].includes(words[first - 1]) && !LIST_MARKS.has(words[end]);

/** The longest run of words between two indexes. An entity ends a run, and after a cue so does a comma, "and" or "or". */
function distance({ words, entityAt }: CueContext, from: number, to: number, side: CueGroup['side']): number {
  let run = 0;
  let longest = 0;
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
  decide(context: CueContext): (Cue | undefined)[] {
    const within = context.entities.map((entity) => this.#cuesWithin(context, entity));
    const marks = this.#marks(context, within);
    return context.entities.map((entity, at) => {
      const reaching = [
        ...within[at],
        ...this.#cuesBefore(context, marks, entity),
        ...this.#cuesAfter(context, marks, entity),
      ];
      const [best] = reaching.sort((a, b) => this.#groups.indexOf(a.group) - this.#groups.indexOf(b.group));
      // Such a cue only blocks the groups below it. The entity's list or section may still decide.
      return best?.group.side === 'within' && best.group.assertion === 'present' ? undefined : best;
    });
  }

  #cuesWithin({ words, isFinding }: CueContext, entity: TokenSpan): Cue[] {
    return this.#within
      .in(words.slice(entity.first, entity.end))
      .map((match) => shifted(match, entity.first))
      .flatMap(({ first, end, meanings }) => meanings.map((group) => ({ group, first, end })))
      .filter(({ group }) => !group.findingsOnly || isFinding(entity));
  }

  /** The cues, scope ends and false cues of a sentence, from left to right. */
  #marks({ words, entities, entityAt, isFinding }: CueContext, within: Cue[][]): CueMatch[] {
    // Words inside an entity are not cues, as in "allergic rhinitis", unless the span wrongly includes its own "no".
    const open = words.map((word, at) =>
      !entityAt[at] || ((PURPOSES.has(word) || words[at - 1] === 'screening') && !isFinding(entityAt[at]))
        ? word
        : '',
    );
    within.forEach((cues, at) => {
      for (const { group, first, end } of cues)
        if (group.assertion === 'absent' && first === entities[at].first && end < entities[at].end)
          open.splice(first, end - first, ...words.slice(first, end));
    });
    const all = this.#phrases.in(open);
    // In "was negative for", the cue that looks ahead is meant, and not the one that looks back.
    const isOvertaken = (mark: CueMatch, at: number): boolean =>
      all[at + 1]?.first < mark.end && looksBack(mark) && all[at + 1].meanings.some(looksAhead);
    const isHidden = ({ first }: CueMatch, at: number): boolean =>
      all[at - 1]?.end > first && all[at - 1].meanings.includes('false');
    // "Has not noted" and "is most likely" look ahead when an object follows, or when there is nothing to look back to.
    const turned = (mark: CueMatch): CueMatch[] => {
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
      .map((mark): CueMatch => (mark.meanings.includes('false') ? { ...mark, meanings: ['false'] } : mark))
      .flatMap(turned);
  }

  #cuesOf(
    context: CueContext,
    { first, end, meanings }: CueMatch,
    side: CueGroup['side'],
    entity: TokenSpan,
  ): Cue[] {
    const [from, to] = side === 'before' ? [end, entity.first] : [entity.end, first];
    return meanings
      .filter(isGroup)
      .filter((group) => group.side === side && (!group.findingsOnly || context.isFinding(entity)))
      .filter(({ reach }) => distance(context, from, to, side) <= reach)
      .map((group) => ({ group, first, end }));
  }

  #cuesBefore(context: CueContext, marks: CueMatch[], entity: TokenSpan): Cue[] {
    const { words, stops } = context;
    const earliest = Math.max(0, ...stops.filter((stop) => stop <= entity.first));
    const found: Cue[] = [];
    const scopeEnds: number[] = [];
    let isNegationOver = false;
    for (const mark of marks.toReversed()) {
      if (mark.end > entity.first) continue;
      if (mark.end <= earliest) break;
      const cues = this.#cuesOf(context, mark, 'before', entity).filter(
        (cue) =>
          !found.some(({ group }) => group === cue.group) &&
          !(isNegationOver && cue.group.assertion === 'absent') &&
          scopeEnds.every((at) => passesScopeEnd(context, cue, at)) &&
          reachesForward(context, cue, entity),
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

  #cuesAfter(context: CueContext, marks: CueMatch[], entity: TokenSpan): Cue[] {
    const latest = Math.min(...context.stops.filter((stop) => stop >= entity.end));
    const found: Cue[] = [];
    for (const mark of marks) {
      if (mark.first < entity.end) continue;
      if (mark.first >= latest) break;
      found.push(
        ...this.#cuesOf(context, mark, 'after', entity).filter((cue) => reachesBack(context, cue, entity)),
      );
      if (mark.meanings.includes('scope end')) break;
    }
    return found;
  }
}
