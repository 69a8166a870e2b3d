// What an export wrote, and what its format could not hold.
import { CORE } from '../../../contract/concepts/concept.ts';
import type { Document, Span } from '../../text/document.ts';
import { counted } from '../wording.ts';

export const BLANK = 'Left out: {span} with nothing but white space.';
export const FRAGMENTED = 'Left out: {span} in several pieces.';
export const RENAMED_FILE =
  'The id of {document} was not safe or not unique as a file name, and was changed.';
export const HISTORICAL = 'The format has no time, so nothing marks {span} as historical.';

export class ExportReport {
  documents = 0;
  spans = 0;
  private readonly counts = new Map<string, number>();

  /** A noun in braces takes the count: "Left out: {span}." becomes "Left out: 3 spans." */
  lose(sentence: string, count = 1): void {
    if (count > 0) this.counts.set(sentence, (this.counts.get(sentence) ?? 0) + count);
  }

  /** For spans that are written with nothing but their place and label. */
  loseFacts(spans: Iterable<Span>): void {
    for (const { assertion = 'present', status = 'active', historical, valuesBy } of spans) {
      if (assertion !== 'present')
        this.lose('The format has no assertions, so nothing marks {span} as other than present.');
      if (status !== 'active')
        this.lose(
          'The format has no status, so nothing marks {span} as stopped, held, planned, not taken or an allergy.',
        );
      if (historical) this.lose(HISTORICAL);
      // Other values are read again wherever the notes are imported.
      if (valuesBy) this.lose('The format has no values, so those that a file gave {span} are left out.');
    }
  }

  /** For spans that are written with nothing to flag them. */
  loseDoubt(spans: Iterable<Span>): void {
    for (const { doubtful } of spans)
      if (doubtful) this.lose('The format cannot flag {span} as resting on a doubtful word of a scan.');
  }

  /** Links to the built-in vocabulary are made again wherever the notes are imported. */
  loseConcepts(spans: Iterable<Span>): void {
    for (const { concept, linkedBy } of spans)
      if (concept && (linkedBy || concept.vocabulary !== CORE))
        this.lose('The format has no codes, so the concept of {span} is left out.');
  }

  /** For formats that hold a note's text, and cannot mark its words. */
  loseDoubtfulWords({ doubtfulWords }: Document): void {
    if (doubtfulWords?.length)
      this.lose('The text of {document} has doubtful words from a scan, and does not mark them.');
  }

  /** For formats that hold no confidences, and nothing of a note but its text. */
  loseDetails(document: Document): void {
    this.loseDoubtfulWords(document);
    this.lose(
      'The confidence of {span} is left out.',
      document.spans?.filter((span) => span.confidence !== undefined).length ?? 0,
    );
    for (const field of ['patient', 'date', 'time', 'type', 'title'] as const)
      if (document[field]) this.lose(`The ${field} of {document} is left out.`);
  }

  /** The label as one word. */
  oneWord(label: string): string {
    const word = label.replace(/\s/g, '_');
    if (word !== label) this.lose('The format allows no space in a label, so "_" stands for it in {span}.');
    return word;
  }

  losses(): string[] {
    return [...this.counts].map(([sentence, count]) =>
      sentence.replace(/\{(\w+)\}/, (_, noun) => counted(count, noun)),
    );
  }
}
