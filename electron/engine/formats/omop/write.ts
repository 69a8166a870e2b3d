// OMOP CDM 5.4's PERSON, NOTE and NOTE_NLP, as CSV for a database to load.
import { clockAndOffset } from '../dates.ts';
import type { Comparator } from '../../../contract/concepts/values.ts';
import type { Span } from '../../text/document.ts';
import { WITHHELD, type Term } from '../coding/coder.ts';
import type { Result } from '../coding/results.ts';
import { csvLines, inert } from '../csv.ts';
import type { ExportReport } from '../output/losses.ts';
import type { Documents, Files, OutputFile, Writing } from '../writer.ts';
import { evidenceOf, listedEntities, type Entity, type Exported } from '../output/entities.ts';
import type { Cell } from '../sheets/sheet.ts';
import { siteIdOf, type Keyed } from '../output/stable-ids.ts';

const COLUMNS = {
  PERSON:
    'person_id gender_concept_id year_of_birth month_of_birth day_of_birth birth_datetime race_concept_id ethnicity_concept_id location_id provider_id care_site_id person_source_value gender_source_value gender_source_concept_id race_source_value race_source_concept_id ethnicity_source_value ethnicity_source_concept_id',
  NOTE: 'note_id person_id note_date note_datetime note_type_concept_id note_class_concept_id note_title note_text encoding_concept_id language_concept_id provider_id visit_occurrence_id visit_detail_id note_source_value note_event_id note_event_field_concept_id',
  NOTE_NLP:
    'note_nlp_id note_id section_concept_id snippet offset lexical_variant note_nlp_concept_id note_nlp_source_concept_id nlp_system nlp_date nlp_datetime term_exists term_temporal term_modifiers',
  ID_MAP: 'field number source_value',
};
const CONCEPTS = { healthRecord: 32817, utf8: 32678, english: 4180186, none: 0 };
const NO_DATE = '1900-01-01';
/** Holds the notes that would break NOTE's key to PERSON. */
const UNMATCHED = 'unmatched/';

type Table = keyof typeof COLUMNS;
type Row = Record<string, Cell>;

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

/** A modifier can hold no "=". */
const COMPARATORS: Record<Comparator, string> = { '<': 'lt', '<=': 'le', '>': 'gt', '>=': 'ge' };

/** A place for each result, as in "120|80". Undefined if all are empty. */
function ofEach(
  results: Result[],
  part: (result: Result) => string | number | undefined,
): string | undefined {
  const parts = results.map(part);
  return parts.some((own) => own !== undefined) ? parts.join('|') : undefined;
}

function termModifiers(entity: Entity, { link, results }: Term): string {
  const { label, assertion, section, confidence, end, status, historical, isDrug, heading } = entity;
  const modifiers = {
    label,
    assertion,
    section,
    confidence,
    end,
    status,
    historical,
    is_drug: isDrug,
    heading,
    doubtful: entity.doubtful,
    concept: link && `${link.vocabulary}:${link.code}`,
    linked_by: link || !entity.concept ? entity.linkedBy : undefined,
    value: ofEach(results, ({ number }) => number),
    value_high: ofEach(results, ({ high }) => high),
    comparator: ofEach(results, ({ comparator }) => comparator && COMPARATORS[comparator]),
    unit: ofEach(results, ({ unit }) => unit),
    value_of: results.some(({ isPart }) => isPart) ? ofEach(results, ({ test }) => test) : undefined,
    specimen: ofEach(results, ({ specimen }) => specimen),
  };
  return Object.entries(modifiers)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${String(value).replace(/[;=\s]+/g, ' ')}`)
    .join(';');
}

/** Lengths count characters. PostgreSQL refuses NUL. */
function fitted(text: string | undefined, most: number, report: ExportReport): string | undefined {
  const characters = [...(text ?? '').replaceAll('\0', ' ')];
  if (characters.length > most) report.lose("Cut to the length of OMOP's column: {value}.");
  return characters.slice(0, most).join('') || undefined;
}

/** A space stands for an empty note, which a database would load as a missing one. */
const textOf = ({ text }: Exported): string => text.replaceAll('\0', ' ') || ' ';

function noteRow(document: Exported, noteId: number, personId: Cell, report: ExportReport): Row {
  const { date = NO_DATE, title, type } = document;
  report.loseDoubtfulWords(document);
  if (!document.date) report.lose('note_date is 1900-01-01 for {document} with no date.');
  const { clock, offset } = clockAndOffset(document.time ?? '00:00');
  if (offset)
    report.lose('note_datetime is the time as written, without its offset from UTC, for {document}.');
  return {
    note_id: noteId,
    person_id: personId,
    note_date: date,
    note_datetime: `${date} ${clock.slice(0, 8)}`,
    note_type_concept_id: CONCEPTS.healthRecord,
    note_class_concept_id: CONCEPTS.none,
    note_title: fitted(title ?? type, 250, report),
    note_text: textOf(document),
    encoding_concept_id: CONCEPTS.utf8,
    language_concept_id: CONCEPTS.english,
    note_source_value: fitted(type, 50, report),
  };
}

/** A mention has a row for each of its standard concepts, as "fever and cough" has two. */
function codedTerms(
  text: string,
  span: Span,
  { coder, report }: Writing,
): { term: Term; conceptId: number }[] {
  const terms = coder.termsOf(text, span);
  if (terms.some(({ isWithheld }) => isWithheld)) report.lose(WITHHELD);
  else if (!span.concept) report.lose('note_nlp_concept_id is 0 for {span} linked to no concept.');
  else if (terms.some(({ omop }) => !omop?.standards.length))
    report.lose(
      coder.knowsOmop
        ? 'note_nlp_concept_id is 0 for {span} whose concept has no one standard concept in the imported Athena vocabularies.'
        : "note_nlp_concept_id is 0 for {span} with a concept. For OMOP's ids, import an Athena download as a vocabulary.",
    );
  return terms.flatMap((term) => {
    const ids = term.omop?.standards.map(({ omop }) => omop!.id) ?? [];
    return (ids.length > 0 ? ids : [CONCEPTS.none]).map((conceptId) => ({ term, conceptId }));
  });
}

function termRows(note: Keyed, noteId: number, writing: Writing, now: string): Row[] {
  const { report, ids, model, system } = writing;
  const text = textOf(note.document);
  const entities = listedEntities(note.document);
  const listed = entities.flatMap((own) =>
    codedTerms(text, own.span, writing).map((coded, part) => ({ ...own, ...coded, part })),
  );
  // A mention's first row keeps its number, whatever its concepts become.
  const numbered = listed.map(({ span, part }) =>
    part === 0 ? span : { ...span, label: `${span.label}\t${part}` },
  );
  const numbers = ids.termNumbers(note, model, numbered);
  report.spans += entities.length;
  return listed.map(({ span, entity, term, conceptId, part }, at) => {
    const evidence = evidenceOf(text, span);
    if (!span.assertion && part === 0)
      report.lose('term_exists is empty for {span} with no assertion, as in a note that is not in English.');
    return {
      note_nlp_id: numbers[at],
      note_id: noteId,
      snippet: fitted(evidence.length < 250 ? evidence : entity.text, 250, report),
      offset: entity.start,
      lexical_variant: fitted(entity.text, 250, report),
      note_nlp_concept_id: conceptId,
      note_nlp_source_concept_id: term.omop?.source.omop?.id ?? CONCEPTS.none,
      nlp_system: fitted(system, 250, report),
      nlp_date: now.slice(0, 10),
      nlp_datetime: now,
      term_exists: termExists(span),
      term_temporal: termTemporal(span),
      term_modifiers: fitted(termModifiers(entity, term), 2000, report),
    };
  });
}

function personRow(personId: number, patient: string | undefined, report: ExportReport): Row {
  return {
    person_id: personId,
    // The CDM requires these four, and no note gives them.
    gender_concept_id: CONCEPTS.none,
    year_of_birth: 0,
    race_concept_id: CONCEPTS.none,
    ethnicity_concept_id: CONCEPTS.none,
    person_source_value: fitted(patient, 50, report),
  };
}

export async function* omopFiles(documents: Documents, writing: Writing): Files {
  const { report, crosswalk, ids } = writing;
  const now = new Date().toISOString().slice(0, 19).replace('T', ' ');
  const begun = new Set<string>();
  const people = new Set<number>();
  const files: OutputFile[] = [];

  function add(table: Table, rows: Row[], folder = ''): void {
    const name = `${folder}${table}.csv`;
    const columns = COLUMNS[table].split(' ');
    const lines = rows.map((row) => columns.map((column) => row[column]));
    files.push({ name, content: csvLines(begun.has(name) ? lines : [columns, ...lines]) });
    begun.add(name);
  }

  /** True if the number was made up. */
  function mapped(field: string, number: number, own: string): boolean {
    if (String(number) === own) return false;
    add('ID_MAP', [{ field, number, source_value: inert(own) }]);
    return true;
  }

  function personIdOf({ person, document: { patient } }: Keyed): Cell {
    if (!person || crosswalk) return siteIdOf(person, crosswalk);
    const number = ids.numberOf('person', person.key, patient);
    if (people.has(number)) return number;
    people.add(number);
    add('PERSON', [personRow(number, patient, report)]);
    if (mapped('person_id', number, patient!))
      report.lose(
        'person_id was made up for {patient}, whose ids are not plain numbers or are already taken. ID_MAP.csv lists them.',
      );
    return number;
  }

  for (const table of Object.keys(COLUMNS)) add(table as Table, []);
  yield* files.splice(0);
  const notes = ids.map(documents, (note) => {
    const { document, key, person } = note;
    const noteId = ids.numberOf('note', key, document.id);
    const personId = personIdOf(note);
    const folder = personId === undefined ? UNMATCHED : '';
    if (folder)
      report.lose(
        person
          ? 'The folder "unmatched" has {document} of patients who are not in the crosswalk.'
          : 'OMOP needs a person for each note, so the folder "unmatched" has {document} with no patient id.',
      );
    mapped('note_id', noteId, document.id);
    add('NOTE', [noteRow(document, noteId, personId, report)], folder);
    add('NOTE_NLP', termRows(note, noteId, writing, now), folder);
    return files.splice(0);
  });
  for await (const own of notes) yield* own;
  // Those of an earlier export must not pass for part of this one.
  for (const name of [`${UNMATCHED}NOTE.csv`, `${UNMATCHED}NOTE_NLP.csv`])
    if (!begun.has(name)) yield { name, content: null };
}
