// A note's sections, from its headings.
import type { Rules } from '../../contract/rules.ts';
import type { Range } from '../text/document.ts';
import { spellingsOf } from './phrases.ts';

export interface Section {
  /** None for a heading that is not listed. */
  rule?: Rules['sections'][number];
  heading: Range;
  start: number;
  end: number;
  /** A heading gives its assertion to one paragraph only, since the next may be under one that is not listed. */
  assertsUntil: number;
}

const r = String.raw;
const WORDS = r`\p{L}[\p{L}/&'’ -]{0,48}?`;
/** At the start of a line, and alone on it or before a colon or dash; or in running text, before a colon. */
const HEADING = new RegExp(
  r`(?<=^[ \t#*=\d.)-]{0,12})(${WORDS})[ \t*=]{0,6}(?::| [-–—] |$)|(?<=[.;!?] {1,4}|\S {2,4})(${WORDS}) ?:`,
  'gmu',
);
const BLANK_LINE = /\S[ \t]*\r?\n[ \t]*\r?\n/g;

const keyOf = (heading: string): string => heading.toLowerCase().replace(/\s+/g, '');

export class Sections {
  readonly #byHeading: Map<string, Section['rule']>;

  constructor({ sections }: Rules) {
    this.#byHeading = new Map(
      sections.flatMap((rule) =>
        rule.headings.flatMap((heading) => spellingsOf(heading)).map((heading) => [keyOf(heading), rule]),
      ),
    );
  }

  /** In order. An unlisted heading, such as "HEENT:", is taken for a part of the section that it is in. */
  in(text: string): Section[] {
    const found: Section[] = [];
    for (const match of text.matchAll(HEADING)) {
      const [words, end] = [match[1] ?? match[2], match.index + match[0].length];
      const rule = this.#byHeading.get(keyOf(words));
      if (!rule) continue;
      BLANK_LINE.lastIndex = end;
      const blank = rule.assertion !== 'present' ? BLANK_LINE.exec(text) : null;
      found.push({
        rule,
        heading: [match.index, match.index + words.trimEnd().length],
        start: match.index,
        end: text.length,
        assertsUntil: blank ? blank.index + 1 : text.length,
      });
    }
    return found;
  }
}
