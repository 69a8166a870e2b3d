// Whether an entity is present, by the cues in its sentence: ConText's method (Harkema et al. 2009).
import type { CueGroup, Rules } from '../../contract/rules.ts';
import { Phrases, type Match } from './phrases.ts';
import type { Marked, Placed } from './placed.ts';

type Meaning = CueGroup | 'false' | 'scope end';
type Mark = Match<Meaning>;

export interface Cue {
  group: CueGroup;
  first: number;
  end: number;
}

/** After one of these the count of words starts again, so that a cue reaches along a list. */
const LIST_MARKS = new Set([',', 'or', 'and', 'nor', '/']);
const isWord = (word: string): boolean => word.length > 1 || /[\p{L}\d]/u.test(word);
const isGroup = (meaning: Meaning): meaning is CueGroup => typeof meaning === 'object';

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
  decide({ words, entities }: Marked, isFinding: (entity: Placed) => boolean): (Cue | undefined)[] {
    const isInEntity = words.map(() => false);
    for (const { first, end } of entities) isInEntity.fill(true, first, end);
    // The words of an entity are no cue for others, as in "non-small cell" or "allergic rhinitis".
    const all = this.#phrases.in(words.map((word, at) => (isInEntity[at] ? '' : word)));
    // In "was negative for", the cue that looks ahead is meant, and not the one that looks back.
    const isOvertaken = ({ end, meanings }: Mark, at: number): boolean =>
      all[at + 1]?.first < end && meanings.every((meaning) => isGroup(meaning) && meaning.side === 'after');
    const isUnmeant = ({ first, meanings }: Mark, at: number): boolean =>
      meanings.includes('false') || (all[at - 1]?.end > first && all[at - 1].meanings.includes('false'));
    // With no entity to look back to, "is most likely" must give way to the "likely" in it, which looks ahead.
    const turned = (mark: Mark): Mark[] =>
      mark.first > entities[0].first ||
      !mark.meanings.every((meaning) => isGroup(meaning) && meaning.side === 'after')
        ? [mark]
        : this.#phrases
            .in([...words.slice(mark.first + 1, mark.end), ''])
            .flatMap((inner) =>
              turned({ ...inner, first: mark.first + 1 + inner.first, end: mark.first + 1 + inner.end }),
            );
    const marks = all.filter((mark, at) => !isOvertaken(mark, at) && !isUnmeant(mark, at)).flatMap(turned);

    function distance(from: number, to: number, side: CueGroup['side']): number {
      let [run, longest] = [0, 0];
      for (let at = from; at < to; at++) {
        // "Fever, and pneumonia was ruled out" is two clauses more often than it is a list.
        if (
          side === 'after' &&
          words[at] === ',' &&
          !words.slice(at, to).some((word) => word === 'and' || word === 'or')
        )
          return Infinity;
        if (isInEntity[at] || (side === 'before' && LIST_MARKS.has(words[at]))) run = 0;
        else if (isWord(words[at]) && !LIST_MARKS.has(words[at])) longest = Math.max(longest, ++run);
      }
      return longest;
    }

    return entities.map((entity) => {
      const reaching: Cue[] = this.#within
        .in(words.slice(entity.first, entity.end))
        .flatMap(({ first, end, meanings }) =>
          meanings.map((group) => ({ group, first: entity.first + first, end: entity.first + end })),
        )
        .filter(({ group }) => !group.findingsOnly || isFinding(entity));
      if (marks.length === 0) return reaching.at(0);
      const sides: [CueGroup['side'], Mark[]][] = [
        ['before', marks.filter(({ end }) => end <= entity.first).reverse()],
        ['after', marks.filter(({ first }) => first >= entity.end)],
      ];
      for (const [side, outwards] of sides) {
        for (const { first, end, meanings } of outwards) {
          const groups = meanings
            .filter(isGroup)
            .filter((group) => group.side === side && (!group.findingsOnly || isFinding(entity)));
          const apart =
            side === 'before' ? distance(end, entity.first, side) : distance(entity.end, first, side);
          reaching.push(
            ...groups.filter(({ reach }) => apart <= reach).map((group) => ({ group, first, end })),
          );
          if (meanings.includes('scope end')) break;
        }
      }
      return reaching.sort((a, b) => this.#groups.indexOf(a.group) - this.#groups.indexOf(b.group)).at(0);
    });
  }
}
