import type { KindOf } from '../../clinical/entry-fields.ts';
import type { Document, Span } from '../../text/document.ts';
import type { Crosswalk } from '../crosswalk.ts';
import type { StableIds } from './stable-ids.ts';
import { counted } from '../wording.ts';

/** Each names a thing that a format could not hold, for a count of the noun beside it. */
const wordings = {
  confidence: ['span', 'The confidence of # is left out.'],
  patient: ['document', 'The patient of # is left out.'],
  date: ['document', 'The date of # is left out.'],
  type: ['document', 'The type of # is left out.'],
  title: ['document', 'The title of # is left out.'],
  assertion: ['span', 'The format has no assertions, so nothing marks # as other than present.'],
  status: [
    'span',
    'The format has no status, so nothing marks # as stopped, held, planned, not taken or an allergy.',
  ],
  historical: ['span', 'The format has no time, so nothing marks # as historical.'],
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
  noDrugs: ['document', 'There is no row for # without a drug. Only a model such as starter marks drugs.'],
  notAffirmed: [
    'patient',
    'The column "affirmed" is 0 for #, with no mention that is both present and active.',
  ],
  noPatient: ['document', 'Left out of the patients: # with no patient id.'],
  evidence: [
    'patient',
    'Only the first 20 pieces of evidence are given for #. XLSX, or a row for each entity, has them all.',
  ],
  longCell: ['cell', 'The text of # was cut to the 32,767 characters that a cell can hold.'],
  longValue: ['value', "Cut to the length of OMOP's column: #."],
  noPerson: [
    'document',
    'OMOP needs a person for each note, so the folder "unmatched" has # with no patient id.',
  ],
  unlistedPerson: ['document', 'The folder "unmatched" has # of patients who are not in the crosswalk.'],
  unlistedPatient: ['patient', 'A new Patient resource was made for # not in the crosswalk.'],
  noDate: ['document', 'note_date is 1900-01-01 for # with no date.'],
  noTermExists: [
    'span',
    'term_exists is empty for # with no assertion, as in a note that is not in English.',
  ],
  personId: [
    'patient',
    'person_id was made up for #, whose ids are not plain numbers or are already taken. ID_MAP.csv lists them.',
  ],
  noAssertion: ['span', 'Left out: # with no assertion, as in a note that is not in English.'],
  notThePatients: [
    'span',
    "Left out: # absent, hypothetical, conditional or someone else's, or a drug, treatment or test that is only possible.",
  ],
  heading: ['span', 'Left out: # with only the words of a heading.'],
  general: ['span', 'Left out: # with only general words, such as "medications" or "symptoms".'],
  noProcedure: [
    'treatment',
    'Left out: # neither marked as a drug nor worded as a procedure, such as a diet, a walking aid or a drug that the model did not recognise.',
  ],
  noEntry: ['drug', 'Left out: # with no medication entry.'],
  testNotDone: ['test', 'Left out: # declined, put off or not done.'],
  looseReaction: ['problem', 'Left out: # listed among allergies, but tied to no allergen.'],
  noResource: [
    'span',
    'Left out: # tied to no drug, or with a label that the rules do not take for a problem, drug, treatment or test.',
  ],
  noSubject: ['document', 'The resources of # name no patient, since none is known.'],
  notIn2010: [
    'span',
    'Left out: # with a label that the rules do not take for a problem, treatment or test.',
  ],
  notIn2009: ['span', 'Left out: # in no medication entry.'],
  allergyIn2009: ['drug', 'Left out: # named as an allergy.'],
  noAstLine: [
    'problem',
    'The .ast files have no line for # with no assertion, as in a note that is not in English.',
  ],
  removedFiles: ['file', 'Removed from the folder: # that only the earlier export had.'],
  keptFiles: ['file', 'The folder also holds # of an earlier export, of other notes.'],
  widened: ['span', 'The format counts whole words between spaces, so it widens #.'],
  sameTokens: ['span', 'Left out: # on the same words as another.'],
} as const;

export type Loss = keyof typeof wordings;

/** What every writer is given. */
export interface Writing {
  report: ExportReport;
  kindOf: KindOf;
  /** Names the program and the model. */
  system: string;
  model: string;
  ids: StableIds;
  crosswalk?: Crosswalk;
}

/** What an export has written, and what it could not. */
export class ExportReport {
  documents = 0;
  spans = 0;
  private readonly counts = new Map<Loss, number>();

  lose(what: Loss, count = 1): void {
    if (count > 0) this.counts.set(what, (this.counts.get(what) ?? 0) + count);
  }

  /** For spans that are written with nothing but their place and label. */
  loseFacts(spans: Iterable<Span>): void {
    for (const { assertion = 'present', status = 'active', historical } of spans) {
      if (assertion !== 'present') this.lose('assertion');
      if (status !== 'active') this.lose('status');
      if (historical) this.lose('historical');
    }
  }

  /** For formats that hold no confidences, and nothing of a note but its text. */
  loseDetails(document: Document): void {
    this.lose('confidence', document.spans?.filter((span) => span.confidence !== undefined).length ?? 0);
    for (const field of ['patient', 'date', 'type', 'title'] as const) if (document[field]) this.lose(field);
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
