// The rows of a CSV file or a workbook: one for each entity, each drug, each value or each patient.
import { valuesText, type MeasuredValue } from '../../../contract/concepts/values.ts';
import { fieldKinds, type EntryTexts } from '../../../contract/rules.ts';
import type { ExportRows } from '../../../contract/records.ts';
import type { EntryPart } from '../../../contract/scans.ts';
import { doubtfulPartsOf } from '../../clinical/doubt.ts';
import { entryTexts, isDrug, type KindOf } from '../../clinical/entry-fields.ts';
import { inUsualUnit, nameOfValue } from '../../measurements/naming.ts';
import type { Document, MedicationEntry, Span } from '../../text/document.ts';
import type { Writing } from '../writer.ts';
import { evidenceOf, listedEntities, type Entity } from '../output/entities.ts';
import { patientColumns, patientSheet } from './patient-sheet.ts';
import type { Cell, Sheet } from './sheet.ts';

interface Mention {
  document: Document;
  span: Span;
  entity: Entity;
}

/** Programs read columns by their position, so a new one goes last. */
type Columns<Row> = Record<string, (row: Row) => Cell>;

const oneLine = (text: string | undefined): Cell =>
  text?.replace(/[\s\u0085]+/g, (gap) => (/[\n-\r\u0085\u2028\u2029]/.test(gap) ? ' ' : gap));
const flag = (holds: boolean | undefined): Cell => (holds ? 'true' : undefined);

const PLACE: Columns<Mention> = {
  id: ({ document }) => document.id,
  patient: ({ document }) => document.patient,
  date: ({ document }) => document.date,
  type: ({ document }) => document.type,
  start: ({ entity }) => entity.start,
  end: ({ entity }) => entity.end,
};
const SETTING: Columns<Mention> = {
  section: ({ entity }) => entity.section,
  context: ({ document, span }) => evidenceOf(document.text, span),
  status: ({ entity }) => entity.status,
  historical: ({ entity }) => flag(entity.historical),
  heading: ({ entity }) => oneLine(entity.heading),
};

const CONCEPT: Columns<Mention> = {
  concept_vocabulary: ({ entity }) => entity.concept?.vocabulary,
  concept_code: ({ entity }) => entity.concept?.code,
  concept_name: ({ entity }) => oneLine(entity.concept?.name),
  concept_score: ({ entity }) => entity.concept?.score,
  concept_codes: ({ entity }) =>
    entity.concept?.codes.map(({ system, code }) => `${system}:${code}`).join('; '),
  other_concepts: ({ entity }) => entity.otherConcepts?.map(({ code }) => code).join('; '),
  linked_by: ({ entity }) => entity.linkedBy,
  is_term: ({ entity }) => flag(entity.isTerm),
};

/** The numbers are those of the first value. The sheet of measurements has a row for each. */
const VALUES: Columns<Mention> = {
  values: ({ span }) => valuesText(span.values),
  value_number: ({ span }) => span.values?.[0].number,
  value_unit: ({ span }) => span.values?.[0].unit,
  value_comparator: ({ span }) => span.values?.[0].comparator,
  value_high: ({ span }) => span.values?.[0].high,
  values_by: ({ entity }) => entity.valuesBy,
};

const cellsOf = <Row>(columns: Columns<Row>, row: Row): Cell[] =>
  Object.values(columns).map((cell) => cell(row));

function entityColumns(kindOf: KindOf): Columns<Mention> {
  return {
    ...PLACE,
    text: ({ entity }) => oneLine(entity.text),
    label: ({ entity }) => entity.label,
    confidence: ({ entity }) => entity.confidence,
    fragments: ({ entity }) => entity.fragments?.map((piece) => piece.join(' ')).join(';'),
    assertion: ({ entity }) => entity.assertion,
    asserted_by: ({ entity }) => entity.assertedBy,
    cue: ({ entity }) => oneLine(entity.cue?.text),
    ...SETTING,
    status_by: ({ entity }) => entity.statusBy,
    historical_by: ({ entity }) => entity.historicalBy,
    is_drug: ({ span }) => flag(isDrug(span, kindOf)),
    time: ({ document }) => document.time,
    doubtful: ({ entity }) => flag(entity.doubtful),
    ...CONCEPT,
    ...VALUES,
  };
}

function entitySheet(name: string, { report, kindOf }: Writing): Sheet {
  const columns = entityColumns(kindOf);
  return {
    name,
    columns: Object.keys(columns),
    add(document) {
      const rows = listedEntities(document).map((listed) => cellsOf(columns, { document, ...listed }));
      report.spans += rows.length;
      if (rows.length === 0) report.lose('There is no row for {document} without entities.');
      return rows;
    },
  };
}

type Medication = Mention & { entry: MedicationEntry; texts: EntryTexts; doubtfulParts: EntryPart[] };

const textOf =
  (part: keyof EntryTexts) =>
  ({ texts }: Medication): Cell =>
    oneLine(texts[part]);

const MEDICATION_COLUMNS: Columns<Medication> = {
  ...PLACE,
  drug: ({ entity }) => oneLine(entity.text),
  ...Object.fromEntries(fieldKinds.map((kind) => [kind, textOf(kind)])),
  confidence: ({ entity }) => entity.confidence,
  assertion: ({ entity }) => entity.assertion,
  ...SETTING,
  steps: textOf('steps'),
  other_names: textOf('otherNames'),
  previous: textOf('previous'),
  tied_by: ({ entry }) => entry.tiedBy,
  time: ({ document }) => document.time,
  doubtful: ({ doubtfulParts }) => doubtfulParts.join('; ').replace('otherNames', 'other_names'),
  ...CONCEPT,
};

function medicationSheet({ report, kindOf }: Writing): Sheet {
  return {
    name: 'Medications',
    columns: Object.keys(MEDICATION_COLUMNS),
    add(document) {
      const { text, entries = [] } = document;
      const byDrug = Map.groupBy(entries, ({ drug }) => drug);
      const rows = listedEntities({ text, spans: [...byDrug.keys()] }).flatMap((listed) =>
        byDrug.get(listed.span)!.map((entry) =>
          cellsOf(MEDICATION_COLUMNS, {
            document,
            ...listed,
            entry,
            texts: entryTexts(text, entry, kindOf),
            doubtfulParts: doubtfulPartsOf(entry, kindOf),
          }),
        ),
      );
      report.spans += rows.length;
      if (rows.length === 0)
        report.lose(
          'There is no row for {document} without a drug. Only a model such as starter marks drugs.',
        );
      return rows;
    },
  };
}

type Measurement = Mention & { name: string; value: MeasuredValue; converted?: MeasuredValue };

const MEASUREMENT_COLUMNS: Columns<Measurement> = {
  ...PLACE,
  text: ({ entity }) => oneLine(entity.text),
  test: ({ name }) => oneLine(name),
  test_code: ({ value }) => value.test,
  comparator: ({ value }) => value.comparator,
  number: ({ value }) => value.number,
  high: ({ value }) => value.high,
  unit: ({ value }) => value.unit,
  converted_number: ({ converted }) => converted?.number,
  converted_high: ({ converted }) => converted?.high,
  converted_unit: ({ converted }) => converted?.unit,
  specimen: ({ value }) => value.specimen,
  assertion: ({ entity }) => entity.assertion,
  ...SETTING,
  time: ({ document }) => document.time,
  doubtful: ({ entity }) => flag(entity.doubtful),
  values_by: ({ entity }) => entity.valuesBy,
};

function measurementSheet({ report }: Writing): Sheet {
  return {
    name: 'Measurements',
    columns: Object.keys(MEASUREMENT_COLUMNS),
    add(document) {
      const measured = listedEntities({
        ...document,
        spans: document.spans?.filter(({ values }) => values) ?? [],
      });
      report.spans += measured.length;
      if (measured.length === 0) report.lose('There is no row for {document} without a value.');
      return measured.flatMap(({ span, entity }) =>
        span.values!.map((value, at) => {
          const converted = inUsualUnit(value);
          if (!converted)
            report.lose(
              'The converted number of {value} is left empty, since its unit or its test is not clear.',
            );
          const name = nameOfValue(span, at, entity.text);
          return cellsOf(MEASUREMENT_COLUMNS, { document, span, entity, name, value, converted });
        }),
      );
    },
  };
}

export function columnsFor(rows: ExportRows): string[] {
  if (rows === 'patients') return patientColumns;
  if (rows === 'measurements') return Object.keys(MEASUREMENT_COLUMNS);
  return Object.keys(rows === 'entities' ? entityColumns(() => undefined) : MEDICATION_COLUMNS);
}

/** CSV has room for the first alone. */
export function sheetsFor(writing: Writing, isWorkbook: boolean): Sheet[] {
  const { rows } = writing;
  if (rows === 'entities') return [entitySheet('Entities', writing)];
  if (rows === 'medications') return [medicationSheet(writing)];
  if (rows === 'measurements') return [measurementSheet(writing)];
  return [patientSheet(writing, !isWorkbook), ...(isWorkbook ? [entitySheet('Evidence', writing)] : [])];
}
