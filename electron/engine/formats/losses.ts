import type { Document } from '../text/document.ts';
import { counted } from './wording.ts';

/** Each names a thing that a format could not hold, for a count of the noun beside it. */
const wordings = {
  confidence: ['span', 'The confidence of # is left out.'],
  patient: ['document', 'The patient of # is left out.'],
  date: ['document', 'The date of # is left out.'],
  type: ['document', 'The type of # is left out.'],
  unannotated: ['document', 'The format cannot mark # as not annotated, rather than annotated with nothing.'],
  noRows: ['document', 'There is no row for # without entities.'],
  formula: ['row', 'In #, an apostrophe was put before a cell that a spreadsheet would take for a formula.'],
  label: ['span', 'The format allows no space in a label, so "_" stands for it in #.'],
  fileName: ['document', 'The id of # was not safe or not unique as a file name, and was changed.'],
  lineBreak: ['span', 'A line break at the edge of a piece could not be marked in #.'],
  blank: ['span', 'Left out: # with nothing but white space.'],
  overlapping: ['span', 'Left out: # overlapping another that is at least as long.'],
  fragmented: ['span', 'Left out: # in several pieces.'],
  layout: ['document', 'The spacing and line breaks of # are not kept: CoNLL holds tokens only.'],
} as const;

/** What an export has written, and what it could not. */
export class Account {
  documents = 0;
  spans = 0;
  private readonly counts = new Map<keyof typeof wordings, number>();

  lose(what: keyof typeof wordings, count = 1): void {
    if (count > 0) this.counts.set(what, (this.counts.get(what) ?? 0) + count);
  }

  /** For formats that hold only text, places and labels. */
  loseDetails(document: Document): void {
    this.lose('confidence', document.spans?.filter((span) => span.confidence !== undefined).length ?? 0);
    for (const field of ['patient', 'date', 'type'] as const) if (document[field]) this.lose(field);
  }

  /** The label as one word. */
  oneWord(label: string): string {
    const word = label.replace(/\s/g, '_');
    if (word !== label) this.lose('label');
    return word;
  }

  losses(): string[] {
    return [...this.counts].map(([what, count]) => {
      const [noun, sentence] = wordings[what];
      return sentence.replace('#', counted(count, noun));
    });
  }
}
