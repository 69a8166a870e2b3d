// A note's sections, from its headings.
import type { Rules } from '../../contract/rules.ts';
import type { Range } from '../text/document.ts';
import { possibleHeadings } from './headings/candidates.ts';
import type { Heading } from './headings/heading.ts';
import { HeadingNames, type SectionRule } from './headings/names.ts';
import { rankOf } from './headings/ranks.ts';
import { headingScopeOf } from './headings/heading-scope.ts';

/** One heading can give several sections: it resumes after a nested one, and its sentences may differ in assertion. */
export interface Section {
  /** None for a heading that is not listed. */
  rule?: SectionRule;
  heading: Range;
  start: number;
  end: number;
  /** Its rule's assertion holds from `start` to here. */
  assertsUntil: number;
}

interface Outlined {
  heading: Heading;
  /** The section that goes on after this one. */
  around?: Heading;
  /** Where a sub-heading of the section around it stands. */
  limit?: number;
}

function outline(text: string, headings: Heading[]): Outlined[] {
  const found: Outlined[] = [];
  let main: Heading | undefined;
  for (const heading of headings) {
    const last = found.at(-1);
    const nested = last?.around && last.limit === undefined ? last : undefined;
    const inNested = nested && rankOf(text, heading, nested.heading);
    if (inNested === 'part' && (!heading.name || heading.place !== 'paragraph')) continue;
    const rank = rankOf(text, heading, main);
    if (rank === 'main') main = heading;
    if (rank !== 'part') found.push({ heading, around: rank === 'nested' ? main : undefined });
    else if (nested) nested.limit = heading.start;
  }
  return found;
}

export class Sections {
  readonly #names: HeadingNames;

  constructor({ sections }: Rules) {
    this.#names = new HeadingNames(sections);
  }

  /** In order, and none overlapping. There is text in no section before the first, and sometimes between two. */
  in(text: string): Section[] {
    const outlined = outline(text, possibleHeadings(text, this.#names));
    return outlined.flatMap(({ heading, around, limit }, at) => {
      const next = outlined[at + 1]?.heading.start ?? text.length;
      const { parts, end = limit ?? next } = headingScopeOf(text, heading, limit ?? next, !!around);
      const sections = parts.map(({ start, rule, isAsserted }, index): Section => {
        const until = parts[index + 1]?.start ?? end;
        return {
          rule,
          heading: [heading.start, heading.end],
          start,
          end: until,
          assertsUntil: isAsserted ? until : start,
        };
      });
      if (around && end < next)
        sections.push({
          rule: around.name?.rule,
          heading: [around.start, around.end],
          start: end,
          end: next,
          assertsUntil: end,
        });
      return sections;
    });
  }
}
