// OMOP CDM 5.4's NOTE and NOTE_NLP, as CSV for a database to load.
import type { Document, Span } from '../../text/document.ts';
import { csvLines, inert } from '../csv.ts';
import type { Writing } from '../losses.ts';
import type { OutputFile } from '../output.ts';
import { evidenceOf, listedEntities, type Entity } from './entities.ts';
import type { Cell } from './sheet.ts';
import { inertLines } from './spreadsheets.ts';

const COLUMNS = {
  NOTE: 'note_id person_id note_date note_datetime note_type_concept_id note_class_concept_id note_title note_text encoding_concept_id language_concept_id provider_id visit_occurrence_id visit_detail_id note_source_value note_event_id note_event_field_concept_id',
  NOTE_NLP:
    'note_nlp_id note_id section_concept_id snippet offset lexical_variant note_nlp_concept_id note_nlp_source_concept_id nlp_system nlp_date nlp_datetime term_exists term_temporal term_modifiers',
  ID_MAP: 'field number source_value',
};
const CONCEPTS = { healthRecord: 32817, utf8: 32678, english: 4180186, none: 0 };
const NO_DATE = '1900-01-01';
/** An id that is not already a whole number below this gets one from above it. All fit a 32-bit integer. */
const FIRST_OWN_NUMBER = 2_000_000_001;

class Numbers {
  readonly #given = new Map<string, number>();
  #next = FIRST_OWN_NUMBER;

  /** `isNew` where a number was made up just now. */
  of(id: string, mayRepeat: boolean): { number: number; isNew: boolean } {
    const known = this.#given.get(id);
    if (known && mayRepeat) return { number: known, isNew: false };
    const isUsable = !known && /^[1-9]\d*$/.test(id) && Number(id) < FIRST_OWN_NUMBER;
    const number = isUsable ? Number(id) : this.#next++;
    this.#given.set(id, number);
    return { number, isNew: !isUsable };
  }
}

/** The CDM asks whether the patient has or had it. So it holds of a stopped drug, and not of one that was never taken. */
function termExists({ assertion, status = 'active' }: Span): string | undefined {
  if (!assertion) return undefined;
  return assertion === 'present' && ['active', 'stopped', 'held'].includes(status) ? 'Y' : 'N';
}

/** The CDM has no word for what is still to come. */
function termTemporal({ assertion, status, historical }: Span): string | undefined {
  if (historical || status === 'stopped' || status === 'held') return 'past';
  return !assertion || assertion === 'hypothetical' || status === 'planned' ? undefined : 'present';
}

function termModifiers(entity: Entity, shift: number): string {
  const { label, assertion, section, confidence, end, status, historical, isDrug, heading } = entity;
  const modifiers = {
    label,
    assertion,
    section,
    confidence,
    end: end + shift,
    status,
    historical,
    is_drug: isDrug,
    heading,
  };
  return Object.entries(modifiers)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${String(value).replace(/[;=\s]+/g, ' ')}`)
    .join(';');
}

export async function* omopFiles(
  documents: AsyncIterable<Document>,
  { account, system }: Writing,
): AsyncGenerator<OutputFile> {
  const part = (table: keyof typeof COLUMNS, rows: Cell[][]): OutputFile => ({
    name: `${table}.csv`,
    content: inertLines(rows, account),
    isPart: true,
  });
  /** Lengths count characters, with room for the apostrophe that keeps a cell from being a formula. PostgreSQL refuses NUL. */
  function fitted(text: string | undefined, most: number): string | undefined {
    const characters = [...(text ?? '').replaceAll('\0', ' ')];
    const room = inert(text) === text ? most : most - 1;
    if (characters.length > room) account.lose('longValue');
    return characters.slice(0, room).join('') || undefined;
  }

  for (const [table, columns] of Object.entries(COLUMNS))
    yield { name: `${table}.csv`, content: csvLines([columns.split(' ')]), isPart: true };
  const [notes, people, now] = [
    new Numbers(),
    new Numbers(),
    new Date().toISOString().slice(0, 19).replace('T', ' '),
  ];
  let rowId = 0;
  for await (const document of documents) {
    const { id, patient, date = NO_DATE, title, type } = document;
    // A space stands for an empty note, which a database would load as a missing one.
    const text = document.text.replaceAll('\0', ' ') || ' ';
    const shift = inert(text).length - text.length;
    const [note, person] = [
      notes.of(id, false),
      patient === undefined ? undefined : people.of(patient, true),
    ];
    if (!person) account.lose('noPerson');
    if (!document.date) account.lose('noDate');
    if (person?.isNew) account.lose('personId');
    const mapped = [
      ...(note.isNew ? [['note_id', note.number, id]] : []),
      ...(person?.isNew ? [['person_id', person.number, patient]] : []),
    ];
    if (mapped.length > 0) yield part('ID_MAP', mapped);
    yield part('NOTE', [
      [
        note.number,
        person?.number ?? 0,
        date,
        `${date} 00:00:00`,
        CONCEPTS.healthRecord,
        CONCEPTS.none,
        fitted(title ?? type, 250),
        text,
        CONCEPTS.utf8,
        CONCEPTS.english,
        undefined,
        undefined,
        undefined,
        fitted(id, 50),
        undefined,
        undefined,
      ],
    ]);
    const rows = listedEntities(document).map(({ span, entity }) => {
      const evidence = evidenceOf(text, span);
      if (!span.assertion) account.lose('noTermExists');
      return [
        ++rowId,
        note.number,
        undefined,
        fitted(evidence.length < 250 ? evidence : entity.text, 250),
        entity.start + shift,
        fitted(entity.text, 250),
        CONCEPTS.none,
        CONCEPTS.none,
        fitted(system, 250),
        now.slice(0, 10),
        now,
        termExists(span),
        termTemporal(span),
        fitted(termModifiers(entity, shift), 2000),
      ];
    });
    account.spans += rows.length;
    if (rows.length > 0) yield part('NOTE_NLP', rows);
  }
}
