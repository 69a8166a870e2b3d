// Model-written terms as lists. They teach words that no note has, and that a line may hold nothing but an entity.
import { join } from 'node:path';
import type { Random } from '../../electron/engine/common/random.ts';
import { read } from './brat-folders.ts';
import { markedUpNote, trainingData, type LabelledNote } from './labelled-notes.ts';

/** Each file's code. `other` holds what looks medical and is no entity. */
const KINDS = { problem: 'p', drug: 'd', treatment: 't', test: 'x', other: null };
const TERMS_IN_A_NOTE = 100;
const LINES = [
  '@',
  '@',
  '@',
  '@.',
  '- @',
  '• @',
  '* @',
  '1. @.',
  '2. @',
  '3) @',
  '@, @.',
  '@, @ and @.',
  '@; @',
];
const CASES = [
  (term: string): string => term,
  (term: string): string => term[0].toUpperCase() + term.slice(1),
];

function termsOf(kind: string): string[] {
  const terms = read(join(trainingData, 'terms', `${kind}.txt`)).split(/[;\n]/);
  return [...new Set(terms.map((term) => term.trim()).filter(Boolean))];
}

/** An abbreviation's spelling says nothing of its kind, so it is shown often enough to get a vector of its own. */
const copiesOf = (term: string): string[] => Array(/^\S*[A-Z]\S*[A-Z]\S*$/.test(term) ? 5 : 2).fill(term);

export function termLists(random: Random): LabelledNote[] {
  const pick = <Item>(items: Item[]): Item => items[random.below(items.length)];
  return Object.entries(KINDS).flatMap(([kind, code]) => {
    const terms = random.shuffled(termsOf(kind).flatMap(copiesOf));
    const notes: LabelledNote[] = [];
    while (terms.length > 0) {
      const some = terms.splice(0, TERMS_IN_A_NOTE);
      const lines: string[] = [];
      while (some.length > 0) {
        const line = pick(LINES.filter((layout) => layout.split('@').length - 1 <= some.length));
        lines.push(
          line.replaceAll('@', () => {
            const term = pick(CASES)(some.pop()!);
            return code ? `{${term}|${code}}` : term;
          }),
        );
      }
      notes.push(markedUpNote(`terms-${kind}-${notes.length}`, lines.join('\f')));
    }
    return notes;
  });
}
