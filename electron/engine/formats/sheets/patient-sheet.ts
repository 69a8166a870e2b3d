// A row for each patient. It sums up mentions of every kind, so it says of which kinds they are.
import { assertions, statuses, type Assertion, type Status } from '../../../contract/records.ts';
import { conceptsOf, spanText, type Document, type Span } from '../../text/document.ts';
import type { Writing } from '../writer.ts';
import { evidenceOf, isAffirmed } from '../output/entities.ts';
import type { Cell, Sheet } from './sheet.ts';

const MOST_EVIDENCE = 20;
const MOST_HEADINGS = 50;
const MOST_CONCEPTS = 200;

const spaced = (text: string): string => text.replace(/[\s\u0085]+/g, ' ');

function evidenceLine({ id, date, text }: Document, span: Span): string {
  const status = span.status === 'active' ? undefined : span.status;
  const facts = [
    id,
    date,
    span.assertion,
    status,
    span.historical && 'historical',
    span.doubtful && 'doubtful',
  ].filter(Boolean);
  // The words around it may name other drugs, of which these facts do not hold.
  return `${facts.join(', ')}: ${evidenceOf(text, span)} [${spaced(spanText(text, span))}]`;
}

class Patient {
  notes = 0;
  entities = 0;
  affirmed = 0;
  historical = 0;
  doubtful = 0;
  first: string | undefined;
  last: string | undefined;
  readonly evidence: string[] = [];
  readonly headings: string[] = [];
  readonly assertions: Assertion[] = [];
  readonly statuses: Status[] = [];
  /** The names of those that are present and active, with their mentions. */
  readonly concepts = new Map<string, number>();

  add(document: Document, spans: Span[]): void {
    const { date } = document;
    this.notes++;
    this.entities += spans.length;
    if (date && (!this.first || date < this.first)) this.first = date;
    if (date && (!this.last || date > this.last)) this.last = date;
    for (const span of spans) {
      if (isAffirmed(span)) this.affirmed++;
      for (const { name } of isAffirmed(span) ? conceptsOf(span) : [])
        this.concepts.set(name, (this.concepts.get(name) ?? 0) + 1);
      if (span.doubtful) this.doubtful++;
      if (span.historical) this.historical++;
      if (span.assertion && !this.assertions.includes(span.assertion)) this.assertions.push(span.assertion);
      if (span.status && !this.statuses.includes(span.status)) this.statuses.push(span.status);
      // A slice would keep its whole note in memory.
      const heading = spaced(span.heading ?? '');
      if (heading && this.headings.length <= MOST_HEADINGS && !this.headings.includes(heading))
        this.headings.push(structuredClone(heading));
      if (this.evidence.length < MOST_EVIDENCE)
        this.evidence.push(structuredClone(evidenceLine(document, span)));
    }
  }
}

const COLUMNS: Record<string, (own: Patient) => Cell> = {
  notes: (own) => own.notes,
  entities: (own) => own.entities,
  first_date: (own) => own.first,
  last_date: (own) => own.last,
  evidence: (own) => own.evidence.join('\n'),
  status: (own) => statuses.filter((status) => own.statuses.includes(status)).join('; '),
  historical: (own) => own.historical,
  heading: (own) => own.headings.map((heading, at) => (at < MOST_HEADINGS ? heading : '…')).join('; '),
  assertion: (own) => assertions.filter((assertion) => own.assertions.includes(assertion)).join('; '),
  affirmed: (own) => own.affirmed,
  doubtful: (own) => own.doubtful,
  affirmed_concepts: (own) =>
    [...own.concepts]
      .sort((a, b) => b[1] - a[1])
      .slice(0, MOST_CONCEPTS + 1)
      .map(([name], at) => (at < MOST_CONCEPTS ? spaced(name) : '…'))
      .join('; '),
};

export const patientColumns = ['patient', ...Object.keys(COLUMNS)];

/** `isAlone` where no sheet of evidence goes with it. */
export function patientSheet({ report }: Writing, isAlone: boolean): Sheet {
  const patients = new Map<string, Patient>();
  return {
    name: 'Patients',
    columns: patientColumns,
    add(document) {
      const { patient, spans } = document;
      if (!spans?.length) return [];
      if (!patient) report.lose('Left out of the patients: {document} with no patient id.');
      else {
        patients.getOrInsertComputed(patient, () => new Patient()).add(document, spans);
        if (isAlone) report.spans += spans.length;
      }
      return [];
    },
    end: () =>
      [...patients]
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([patient, own]) => {
          if (isAlone && own.entities > own.evidence.length)
            report.lose(
              'Only the first 20 pieces of evidence are given for {patient}. XLSX, or a row for each entity, has them all.',
            );
          if (own.affirmed === 0)
            report.lose(
              'The column "affirmed" is 0 for {patient}, with no mention that is both present and active.',
            );
          return [patient, ...Object.values(COLUMNS).map((cell) => cell(own))];
        }),
  };
}
